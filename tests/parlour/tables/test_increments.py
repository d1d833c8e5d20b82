"""What a turn adds to a clock, and what a take-back removes."""

import pytest

from sobretaula import catalog
from sobretaula.core.game import Setup
from sobretaula.core.record import Move, TakeBack, TimeControl
from sobretaula.core.replay import Replay, Step
from sobretaula.parlour.tables.clocks import Clocks


def left_after(*script):
    """Each entry is "move", or the seat that takes back. No time is spent."""
    dames = catalog.game("dames")
    game = Replay.begin(dames, dames.rules(), 2, Setup())
    clocks = Clocks.set(TimeControl(seconds=60, increment=10), 2)
    for entry in script:
        move = Move(seat=game.turn, move=game.moves()[0])
        event = move if entry == "move" else TakeBack(seat=entry)
        step = Step(game, event, game.after(event))
        clocks = clocks.after(clocks.timed(step, 0) if event.seat == game.turn else step)
        game = step.after
    return clocks.left


@pytest.mark.parametrize(
    ("script", "left"),
    [
        (["move"] * 4, (70, 70)),
        (["move"] * 2 + ["move", 0] * 3, (60, 60)),
        (["move"] * 4 + [1], (70, 60)),
        (["move"] * 4 + [0], (60, 60)),
        (["move"] * 4 + [0, 0], (60, 60)),
    ],
)
def test_a_move_that_is_taken_back_takes_its_increment_with_it(script, left):
    assert left_after(*script) == left
