"""The computer player."""

import random
from typing import NamedTuple

from sobretaula.core.checks import check_bot, check_can_play
from sobretaula.generala.engine import plan
from sobretaula.generala.engine.plan import Analysis
from sobretaula.generala.notation import Move
from sobretaula.generala.state import State

# Below the speed of any machine measured, so that a time limit is met without reading the clock.
_EFFORT_PER_SECOND = 400_000


class _Flaws(NamedTuple):
    """How a lower level misjudges a move."""

    #: How much the rest of the game counts, beside this turn's points.
    foresight: float
    #: The standard deviation of its error, in points.
    noise: float


_FLAWS = {1: _Flaws(0.0, 5.0), 2: _Flaws(0.0, 2.0), 3: _Flaws(0.5, 1.8), 4: _Flaws(1.0, 1.3)}


class Bot:
    """Level 5 plays for the win, or alone for the most points. Lower levels misjudge points.

    >>> state = State.start(players=1).throw([6, 6, 6, 2, 1])
    >>> str(Bot().choose(state))
    'keep 666'
    """

    def __init__(self, level: int = 5, seconds: float | None = None, seed: int | None = None):
        check_bot(level, seconds)
        self.level = level
        self._random = random.Random(None if seed is None else int(seed))
        allowed = plan.FULL_EFFORT if seconds is None else seconds * _EFFORT_PER_SECOND
        self._effort = int(max(plan.LEAST_EFFORT, min(allowed, plan.FULL_EFFORT)))

    def choose(self, state: State) -> Move:
        """The move that this level plays."""
        check_can_play(state)
        if self.level not in _FLAWS:
            return self.analyse(state)[0].move
        foresight, noise = _FLAWS[self.level]
        turn_plan = plan.for_points(state, foresight)
        return max(
            state.moves(), key=lambda m: self._random.gauss(turn_plan.after_move(state, m), noise)
        )

    def analyse(self, state: State) -> list[Analysis]:
        """Every legal move with its expected points and its chance of winning, best first.

        These are the true values at every level.
        """
        return plan.analyse(state, self._effort)

    def evaluate(self, state: State) -> tuple[float, ...]:
        """Every seat's chance of winning, a shared win counting as its share."""
        return plan.win_chances(state, self._effort)
