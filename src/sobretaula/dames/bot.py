"""The computer player."""

import math
import random

from sobretaula.core.checks import check_bot, check_not_over
from sobretaula.core.protocols import Analysis
from sobretaula.dames.bits import count
from sobretaula.dames.notation import Move
from sobretaula.dames.state import State


class Bot:
    """Counts the pieces that each side has once the captures are over."""

    def __init__(self, level: int = 5, seconds: float | None = None, seed: int | None = None):
        check_bot(level, seconds)
        self._random = random.Random(seed)

    def choose(self, state: State) -> Move:
        check_not_over(state)
        ranked = self.analyse(state)
        return self._random.choice([a.move for a in ranked if a.value == ranked[0].value])

    def analyse(self, state: State) -> list[Analysis[Move]]:
        found = [Analysis(m, self.evaluate(state.play(m))[state.turn]) for m in state.moves()]
        return sorted(found, key=lambda analysis: -analysis.value)

    def evaluate(self, state: State) -> tuple[float, ...]:
        if state.outcome:
            winners = state.outcome.winners
            return tuple(float(seat in winners) if winners else 0.5 for seat in (0, 1))
        own, other, queens, side = state.position
        if state.moves()[-1].captured:
            chance = self.analyse(state)[0].value
        else:
            lead = count(own) + count(own & queens) - count(other) - count(other & queens)
            chance = 1 / (1 + math.exp(-lead))
        return (1 - chance, chance) if side else (chance, 1 - chance)
