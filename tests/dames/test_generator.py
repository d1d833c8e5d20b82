import pytest
from hypothesis import given

from sobretaula import dames
from sobretaula.dames import bits, generator
from tests.dames.positions import any_state, at

SHALLOW = [1, 7, 49, 302, 1469, 7361]
PERFT = {
    "traditional": [*SHALLOW, 36473, 177532, 828783, 3860843],
    "spanish": [*SHALLOW, 36473, 177532, 828783, 3860866],
    "english": [*SHALLOW, 36768, 179740, 845931, 3963680],
}


@pytest.mark.parametrize("preset", PERFT)
def test_perft_from_the_start(preset):
    state = dames.State.start(dames.Rules.preset(preset))
    assert [dames.perft(state, depth) for depth in range(10)] == PERFT[preset]


@pytest.mark.parametrize("depth", [-1, 1.5, 10**6])
def test_perft_refuses_a_depth_that_is_none(depth):
    with pytest.raises(ValueError, match="depth"):
        dames.perft(dames.State.start(), depth)


@given(any_state)
def test_the_quick_questions_agree_with_the_list_of_moves(state):
    moves, flags = state.moves(), state.rules.flags
    can_capture = generator.capturers(*state.position, flags) != 0
    assert can_capture == any(move.captured for move in moves)
    assert (can_capture or generator.can_step(*state.position)) == bool(moves)


@given(any_state)
def test_both_seats_have_the_same_game(state):
    own, other, queens, side = state.position
    mirrored = (*map(bits.turned, (own, other, queens)), 1 - side)
    theirs = generator.legal_moves(*mirrored, state.rules.flags)
    assert sorted(bits.turned(generator.captured_by(code)) for code in theirs) == sorted(
        generator.captured_by(move.code) for move in state.moves()
    )


@given(any_state)
def test_no_two_moves_lead_to_one_position_by_the_same_piece(state):
    results = {(move.origin, state.play(move).position) for move in state.moves()}
    assert len(results) == len(state.moves())


def test_a_position_composed_for_its_many_captures_lists_each_once():
    crowded = "W:WK4,K5,K12,K28,K29,K32:BK8,K9,K10,K16,K17,K18,K24,K25,K26"
    moves = at(crowded, queen="flying", precedence="free").moves()
    assert len(moves) == len({str(move) for move in moves}) == 83
