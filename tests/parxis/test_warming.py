import os
import subprocess
import sys
from pathlib import Path

import pytest

PLAY_EVERYTHING = """
from contextlib import suppress
from numba.core.dispatcher import Dispatcher
from sobretaula import IllegalMoveError
from sobretaula.parxis.game import GAME
from tests.parxis.playing import OTHER_TABLES, USUAL_TABLE, random_game

def refuse(dispatcher, signature):
    raise AssertionError(f"{dispatcher.__name__} was not ready for {signature}")

GAME.warm_up()
Dispatcher.compile = refuse  # Loading from the cache goes through it too.
for seed, table in enumerate([USUAL_TABLE, *OTHER_TABLES]):
    states = list(random_game(seed, table))
    GAME.expected_throws(states[0].rules, states[0].players)
    for state in [*states[:: len(states) // 25 | 1], *states[-4:-1]]:
        GAME.board(state), state._repr_svg_(), str(state)
        GAME.encoding(state.rules).observe(state, 0)
        if dice := [6] * state.dice_due:
            GAME.tell_throw(state, dice, state.throw(dice)), GAME.coach().luck(state, dice)
        for move in state.moves()[:1]:
            GAME.tell_move(state, move, state.play(move)), GAME.coach().explain(state, move)
            GAME.bot(5).choose(state)
        for move in [*state.attempts().values(), *(f"{m.origin}-1" for m in state.moves())]:
            with suppress(IllegalMoveError):
                state.play(move)
        for seat in (0, 1):
            with suppress(IllegalMoveError):
                state.resign(seat)
"""


@pytest.mark.slow
def test_after_warming_up_no_table_needs_any_more_compiled_code():
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    run = subprocess.run([sys.executable, "-c", PLAY_EVERYTHING], env=env, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
