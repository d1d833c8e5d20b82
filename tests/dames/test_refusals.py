import pytest
from hypothesis import given
from hypothesis import strategies as st

from sobretaula import IllegalMoveError
from sobretaula.dames.game import GAME
from tests.dames.positions import any_state, at

RING = "B:W14,15,22,23:BK10"


@pytest.mark.parametrize(
    ("rule", "fen", "move", "options", "words"),
    [
        ("no_piece", "B:W32:B1", "9-13", {}, "on 9"),
        ("not_yours", "B:W32:B1", "32-28", {}, "on 32"),
        ("not_diagonal", "B:W32:B1", "1-2", {}, "diagonals"),
        ("not_diagonal", "B:W32:B11", "11-19", {}, "dark squares"),
        ("occupied", "B:W32:B1,5", "1-5", {}, "Square 5"),
        ("backward", "B:W32:B14", "14-10", {}, "forward"),
        ("backward", "W:W14:B18", "14x23", {}, "forward"),
        ("too_far", "B:W32:B1", "1-10", {}, "one square"),
        ("short_queen", "B:W32:BK1", "1-10", {"queen": "short"}, "one square"),
        ("own_piece", "B:W32:B1,6", "1x10", {}, "your own"),
        ("two_at_once", "B:W11,15:BK4", "4x18", {}, "two pieces"),
        ("stops_behind", "B:W15:BK4", "4x25", {}, "on 18"),
        ("jumped_twice", "B:W15:BK4", "4x18x11", {}, "again"),
        ("step_in_chain", "B:W6:B1", "1x10-15", {}, "every jump"),
        ("crowning_ends", "B:W26,27:B22", "22x31x24", {}, "crowned"),
        ("unfinished", "B:W6,15:B1", "1x10", {}, "from 10"),
        ("unfinished", RING, "10x17x26x19", {}, "from 19"),
        ("must_capture", "B:W18:B1,14,15", "1-5", {}, "14 and 15"),
        ("queen_first", "B:W6,15,27:B1,K32", "1x10", {}, "on 32"),
        ("queen_first", "B:W6,15,27:B1,K32", "1x19", {}, "on 32"),
        ("takes_more", "B:W6,15,25:B1,21", "21x30", {}, "1x10x19, takes 2"),
        ("then_queen", "B:W6,27:B1,K32", "1x10", {"precedence": "most_then_queen"}, "on 32"),
        ("more_queens", "B:WK6,27:B1,K32", "32x23", {"precedence": "most_then_quality"}, "1x10"),
    ],
)
def test_a_refusal_names_its_rule(rule, fen, move, options, words):
    with pytest.raises(IllegalMoveError, match=words) as refusal:
        at(fen, **options).play(move)
    assert refusal.value.reason.key == f"dames.refusal.{rule}"


@pytest.mark.parametrize("typed", ["c3-c4", "c3c4", "de c3 a d3"])
def test_a_typed_move_onto_a_light_square_names_the_rule(typed):
    with pytest.raises(IllegalMoveError, match="diagonals"):
        GAME.from_typing(at("B:W32:B11"), typed)


@given(any_state, st.data())
def test_a_capture_is_blamed_only_when_one_is_due(state, data):
    pieces = [at for at, seat, _ in state.position.pieces(state.rules.board) if seat == state.turn]
    origin = data.draw(st.sampled_from(pieces))
    is_due = all(move.captured for move in state.moves())
    for destination in range(1, 33):
        try:
            state.play(f"{origin}-{destination}")
        except ValueError as error:
            assert is_due or error.reason.key != "dames.refusal.must_capture"
