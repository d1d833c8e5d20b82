"""The computer player."""

from sobretaula.core.checks import check_bot, check_can_play
from sobretaula.generala.notation import Keep, Move, Score
from sobretaula.generala.rules import NUMBERS, THROWS
from sobretaula.generala.state import State


class Bot:
    """Scores any pattern that it has, and otherwise collects the commonest face."""

    def __init__(self, level: int = 5, seconds: float | None = None, seed: int | None = None):
        check_bot(level, seconds)

    def choose(self, state: State) -> Move:
        check_can_play(state)
        offers, dice = state.offers(), state.dice
        box = max(offers, key=offers.__getitem__)
        if state.throws == THROWS or (offers[box] and box not in NUMBERS):
            return Score(box)
        face = max(dice, key=lambda face: (dice.count(face), face))
        return Keep((face,) * min(4, dice.count(face)))
