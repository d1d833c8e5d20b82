import hashlib
import hmac
from collections import Counter

import pytest

from sobretaula.core.errors import RecordError
from sobretaula.core.fair_dice import CHAIN_LENGTH, Checker, Dealer, faces, resealed

SECRET = bytes(range(32))
OPTIONS = {"seat": 0, "by": "person", "nonce": "n", "nonce_from": 0}


def thrown(count):
    dealer = Dealer(SECRET)
    return Checker(dealer.anchor()), [dealer.throw(n, 5, **OPTIONS) for n in range(count)]


def test_faces_are_the_bytes_under_252_of_an_hmac():
    skipped = 0
    for number in range(200):
        digest = hmac.new(SECRET, f"{number}:abc".encode(), hashlib.sha256).digest()
        skipped += max(digest[:5]) >= 252
        assert list(faces(SECRET, number, "abc", 5)) == [b % 6 + 1 for b in digest if b < 252][:5]
    assert skipped


def test_faces_are_uniform():
    counts = Counter(face for number in range(1000) for face in faces(SECRET, number, None, 60))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 10_000) ** 2 / 10_000 for count in counts.values()) < 15.1  # χ², 1%


def test_honest_throws_check_across_chains_and_never_repeat_a_key():
    checker, throws = thrown(2 * CHAIN_LENGTH + 3)
    anchors = {Dealer(SECRET).anchor(), *(throw.next_anchor for throw in throws)} - {None}
    for throw in throws:
        checker.check(throw)
    assert [n for n, throw in enumerate(throws) if throw.next_anchor] == [0, 256, 512]
    assert len({throw.key for throw in throws} | anchors) == len(throws) + 4


@pytest.mark.parametrize(
    ("place", "forged", "caught_at", "reason"),
    [
        (3, {"dice": (6, 6, 6, 6, 6)}, 4, "wrong_faces"),
        (3, {"nonce": "other"}, 4, "wrong_faces"),
        (3, {"nonce": None}, 4, "wrong_faces"),
        (3, {"key": "0" * 64}, 4, "broken_chain"),
        (0, {"next_anchor": None}, 1, "misplaced_anchor"),
        (255, {"next_anchor": "0" * 64}, 256, "misplaced_anchor"),
        (0, {"next_anchor": "0" * 64}, 257, "broken_chain"),
    ],
)
def test_a_forged_throw_is_named(place, forged, caught_at, reason):
    checker, throws = thrown(CHAIN_LENGTH + 1)
    throws[place] = throws[place].model_copy(update=forged)
    with pytest.raises(RecordError) as caught:
        for throw in throws:
            checker.check(throw)
    assert caught.value.reason.key == f"core.dice.{reason}"
    assert caught.value.reason.params == {"number": caught_at}


@pytest.mark.parametrize("restored_at", [[0], [3], [3, 3], [CHAIN_LENGTH], [1, 300, 301]])
def test_throws_check_across_new_seals_and_never_repeat_a_key(restored_at):
    dealer, seals, throws = Dealer(SECRET), (), []
    for count, number in enumerate(restored_at):
        throws += [dealer.throw(n, 5, **OPTIONS) for n in range(len(throws), number)]
        secret = bytes([count]) * 32
        seals = resealed(seals, secret, number)
        dealer = Dealer(secret, seals)
    throws += [dealer.throw(n, 5, **OPTIONS) for n in range(len(throws), 600)]
    checker = Checker(Dealer(SECRET).anchor(), seals)
    for throw in throws:
        checker.check(throw)
    assert [seal.from_throw for seal in seals] == sorted(set(restored_at))
    assert len({throw.key for throw in throws}) == 600


def test_a_key_of_the_old_seal_is_refused_after_a_new_one():
    checker = Checker(Dealer(SECRET).anchor(), resealed((), bytes(32), 2))
    with pytest.raises(RecordError) as caught:
        for throw in thrown(3)[1]:
            checker.check(throw)
    assert caught.value.reason.key == "core.dice.broken_chain"
    assert caught.value.reason.params == {"number": 3}
