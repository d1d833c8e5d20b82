import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sobretaula import catalog
from tests.random_games import random_record


@pytest.fixture(scope="module")
def records():
    return {name: random_record(catalog.game(name)).to_json() for name in catalog.GAMES}


@pytest.fixture
def verdicts(command):
    def verdicts(content, *flags, encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content)
        Path("game").write_bytes(text.encode(encoding))
        ran = command("verify", "game", "--json", *flags)
        games = json.loads(ran.out)["games"]
        assert ran.code == int(any(game["status"] != "ok" for game in games))
        return games

    return verdicts


def nth(record, kind, n):
    """An event, with its number in the record."""
    return [(i, e) for i, e in enumerate(record["events"], 1) if e["type"] == kind][n]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", catalog.GAMES)
def test_a_true_record_holds(verdicts, records, name, encoding):
    (game,) = verdicts(records[name], encoding=encoding)
    assert (game["status"], game["plies"]) == ("ok", records[name].count('"type":"move"'))
    assert (game["fen"] is not None) == (name == "dames")


def test_a_person_is_told_of_the_moves_the_dice_and_the_winner(command, records):
    Path("game.json").write_text(records["generala"], encoding="utf-8")
    told = command("verify", "game.json").out
    assert all(part in told for part in ("all legal", "from its key", " wins. "))
    assert "unprotected" not in told


@pytest.mark.parametrize(
    ("field", "forged", "told"),
    [
        ("dice", lambda dice: [dice[0] % 6 + 1], "The dice of throw 100 do not follow"),
        ("key", lambda key: key[::-1], "The key of throw 100 breaks the chain"),
    ],
)
def test_a_forged_throw_is_found_and_placed(verdicts, records, field, forged, told):
    record = json.loads(records["parxis"])
    number, throw = nth(record, "throw", 99)
    throw[field] = forged(throw[field])
    (game,) = verdicts(record)
    assert game["status"] == "invalid"
    assert game["message"].startswith(f"Event {number}: {told}")


def test_the_seal_of_the_dice_is_printed_to_compare_with_the_page(command, records):
    Path("game.json").write_text(records["generala"], encoding="utf-8")
    anchor = json.loads(records["generala"])["anchor"]
    assert f"seal: {anchor}" in command("verify", "game.json").out
    assert json.loads(command("verify", "game.json", "--json").out)["seal"] == anchor


def test_a_file_name_cannot_send_codes_to_the_terminal(command):
    told = command("verify", "a\x1b]0;title\x07\x9b2J\u202e.pdn").err
    # The sentence round it differs on Windows, which allows no such name.
    assert "a\ufffd]0;title\ufffd\ufffd2J\ufffd.pdn" in told


def test_a_changed_nonce_is_found(verdicts, records):
    record = json.loads(records["generala"])
    record["events"][0]["nonce"] = "lucky"
    assert "throw 1 do not follow" in verdicts(record)[0]["message"]


def test_dice_with_no_proof_are_not_taken_on_trust(verdicts, records):
    record = json.loads(records["generala"])
    del record["anchor"]
    assert verdicts(record)[0]["status"] == "invalid"


def test_an_illegal_move_is_placed_with_its_rule(verdicts, records):
    record = json.loads(records["dames"])
    record["events"][:] = [
        {"type": "move", "seat": n % 2, "move": move}
        for n, move in enumerate(["11-15", "22-18", "9-13"])
    ]
    assert verdicts(record) == [
        {
            "status": "illegal",
            "plies": 2,
            "fen": "B:W18,21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15",
            "message": "Event 3: You must capture: the piece on 15 can.",
        }
    ]


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"game": "chess"}, "unsupported"),
        ({"version": 99}, "unsupported"),
        ({"rules": {"huffing": True}}, "invalid"),
        ({"players": []}, "invalid"),
        ({"format": "other"}, "invalid"),
    ],
)
def test_a_record_that_cannot_begin_says_why(verdicts, records, change, status):
    (game,) = verdicts(json.loads(records["dames"]) | change)
    assert (game["status"], game["plies"], bool(game["message"])) == (status, 0, True)


def test_a_record_cut_short_is_not_mistaken_for_pdn(verdicts, records):
    for length in (1, 5, 10, 500):
        assert "cut short" in verdicts(records["dames"][:length])[0]["message"]


def test_a_record_with_text_before_it_is_faulted_at_that_text(verdicts, records):
    assert "line 1, column 1" in verdicts(f"```json\n{records['dames']}\n```")[0]["message"]


def test_pdn_that_opens_with_a_comment_is_not_mistaken_for_a_record(verdicts):
    assert verdicts('{"Old Faithful"} 1. 11-15 *')[0]["plies"] == 1


def test_pdn_is_judged_game_by_game_and_the_guess_is_told(command, verdicts):
    text = "1. 9-14 22-17 *\n1. 12-17 *"
    assert [game["status"] for game in verdicts(text)] == ["ok", "illegal"]
    assert [game["status"] for game in verdicts(text, "--rules", "Spanish")] == ["illegal"] * 2
    told = command("verify", "game").out
    assert all(part in told for part in ("Game 2, line 2, move 1", "“english”", "1 game of 2"))
    assert command("verify", "game", "--rules", "russian").code == 2


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
) | st.sampled_from(["move", "take_back", "resignation", "agreed_draw", "dames", "parxis", 1, 3])


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(name=st.sampled_from(list(catalog.GAMES)), place=st.integers(0, 200), value=VALUES)
def test_any_damage_to_a_record_gets_a_verdict(verdicts, records, name, place, value):
    record = json.loads(records[name])
    record["start"] |= {"colours": None, "position": None}
    del record["events"][5:]
    choices = list(places(record))
    node, key = choices[place % len(choices)]
    node[key] = value
    (game,) = verdicts(record)
    assert bool(game["message"]) == (game["status"] != "ok")


def test_a_new_seal_is_followed_and_printed(command, records, verdicts):
    record = json.loads(records["generala"])
    seals = [{"from_throw": 0, "anchor": record["anchor"]}]
    assert verdicts(record | {"version": 3, "anchor": "0" * 64, "new_seals": seals}) == verdicts(
        record
    )
    seals[0]["from_throw"] = 2
    [game] = verdicts(record | {"version": 3, "new_seals": seals})
    assert game["status"] == "invalid"
    assert json.loads(command("verify", "game", "--json").out)["new_seals"] == seals
    assert "from throw 3 the seal is" in command("verify", "game").out
