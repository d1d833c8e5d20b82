import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sobretaula import AmbiguousMoveError, IllegalMoveError, InvalidMoveError, SobretaulaError
from sobretaula.dames import State
from tests.dames.positions import any_state, at, legal

FORK = "B:W14,15,22,23:B10"


@pytest.mark.parametrize("text", ["9-14", " 09 - 14 ", "9 14", "9X14", "9:14", "9–14", "9×14\n"])
def test_a_move_may_be_typed_in_many_ways(text):
    assert str(State.start().parse(text)) == "9-14"


@pytest.mark.parametrize("text", ["", "9", "9-", "a3-b4", "9-33", "0-5", "٩-١٤", "9-" * 9999, None])
def test_what_is_not_a_move_is_refused_as_unreadable(text):
    with pytest.raises(InvalidMoveError):
        State.start().play(text)


def test_the_short_form_is_taken_where_one_move_fits():
    assert str(at("B:W6,15:B1").parse("1x19")) == "1x10x19"


def test_the_short_form_is_ambiguous_where_two_fit():
    assert legal(at(FORK)) == ["10x17x26", "10x19x26"]
    with pytest.raises(AmbiguousMoveError, match="10x17x26 and 10x19x26"):
        at(FORK).play("10x26")


@given(any_state)
def test_every_path_of_every_move_reads_back_as_that_move(state):
    for move in state.moves():
        assert state.parse(str(move)) == move
        for path in move.paths:
            assert len(path) == max(len(move.captured), 1) + 1
            assert state.parse("-".join(map(str, path))) == move


def test_a_move_from_another_position_is_checked_like_any_other():
    with pytest.raises(IllegalMoveError):
        at(FORK).play(State.start().moves()[0])


@given(any_state, st.text("0123 x-:") | st.text())
def test_any_text_is_a_move_or_one_of_our_errors(state, text):
    try:
        assert state.parse(text) in state.moves()
    except SobretaulaError as error:
        assert error.reason.translate("ca")


@given(any_state)
def test_a_fen_reads_back(state):
    assert State.from_fen(state.fen(), state.rules) == state


@pytest.mark.parametrize(
    "text", ["B:B9,K1:W22,K30,21", " b : w 21-22, k30 : b k1, 9 .", "B:W21–22,K30,:BK01,09"]
)
def test_a_fen_may_have_any_order_ranges_spaces_lower_case_and_a_dot(text):
    assert at(text).fen() == "B:W21,22,K30:BK1,9"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("B:W33:B1", "no square 33"),
        ("B:W21-999999999:B1", "no square 999999999"),
        ("B:W0:B1", "no square 0"),
        ("B:W21:B21", "21 is used twice"),
        ("B:W21,K21:B1", "21 is used twice"),
        ("B:W21:B30", "man on 30"),
        ("B:W2:B9", "man on 2"),
        ("B:W22-21:B1", "22-21"),
        ("B:WQ1:B9", "Q1"),
        ("B:W:B", "no pieces"),
        ("B:W21:W22", "not a position"),
        ("W21:B1", "not a position"),
        ("B:W" + "," * 10**6 + ":B1", "not a position"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_fen_is_refused_by_name(text, words):
    with pytest.raises(ValueError, match=words):
        at(text)


@given(st.from_regex(r"[BW]:[BW][0-9K,. -]*:[BW][0-9K,.-]*", fullmatch=True) | st.text())
def test_any_text_is_a_position_or_one_of_our_errors(text):
    with contextlib.suppress(SobretaulaError):
        state = at(text)
        assert at(state.fen()) == state
