import random

import pytest

from sobretaula.dames import Rules, State, endgames, probe
from sobretaula.dames.game import GAME
from sobretaula.dames.rules import PRESETS
from tests.dames.positions import at, scattered

proof = GAME.endgames.proof


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules(capture="huff")])
def test_in_the_tables_a_proof_has_their_result_and_a_line_to_the_end(rules, shared_cache):
    endgames.build(rules)
    chance, results = random.Random(5), set()
    for state in (scattered(rules, 4, chance) for _ in range(12)):
        result, line = proof(state)
        assert result == probe(state), state
        results.add(result)
        mover = state.turn
        for move in line:
            state = state.play(move)
        if result:
            assert state.outcome.winners == (mover if result > 0 else 1 - mover,)
        else:
            assert line == ()
    assert results >= {1, -1}


def test_a_search_proves_a_win_with_no_tables():
    assert proof(at("B:W14,22:B1,2,3,10")) == (1, ("10x17x26",))


def test_a_win_that_the_draw_rules_forbid_is_a_draw(shared_cache):
    state = at("B:WK32:BK1,K2", "english", quiet_moves=4)
    endgames.build(state.rules)
    assert proof(state) == (0, ())


def test_the_opening_is_not_proven_and_a_finished_game_is():
    assert proof(State.start(), 0.01) is None
    assert proof(State.start().resign(0)) == (-1, ())
