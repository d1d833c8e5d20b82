"""The computer player."""

import math
import random
from dataclasses import dataclass

from sobretaula.core import protocols
from sobretaula.core.checks import check_bot, check_can_play
from sobretaula.parxis.board import NEST
from sobretaula.parxis.notation import Move
from sobretaula.parxis.state import State


@dataclass(frozen=True)
class Analysis(protocols.Analysis[Move]):
    """A move and the mover's chance of winning after it."""


class Bot:
    """Plays the move that leaves it furthest ahead in the race."""

    def __init__(self, level: int = 5, seconds: float | None = None, seed: int | None = None):
        check_bot(level, seconds)
        self.level, self.seconds, self._random = level, seconds, random.Random(seed)

    def choose(self, state: State) -> Move:
        check_can_play(state)
        if self._random.random() < (5 - self.level) / 5:
            return self._random.choice(state.moves())
        return self.analyse(state)[0].move

    def analyse(self, state: State) -> list[Analysis]:
        found = [Analysis(m, self.evaluate(state.play(m))[state.turn]) for m in state.moves()]
        return sorted(found, key=lambda analysis: -analysis.value)

    def evaluate(self, state: State) -> tuple[float, ...]:
        if state.outcome:
            return tuple(float(seat in state.outcome.winners) for seat in range(state.players))
        steps = state._position["steps"].tolist()
        odds = [
            math.exp(sum(steps[p] + 10 * (steps[p] != NEST) for p in own) / 50) * bool(own)
            for own in map(state._pieces_of, range(state.players))
        ]
        return tuple(odd / sum(odds) for odd in odds)
