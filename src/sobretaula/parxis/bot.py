"""The computer player, at five levels."""

import math
import random

from sobretaula.core.checks import check_bot, check_can_play
from sobretaula.parxis.engine import judging
from sobretaula.parxis.engine.judging import Analysis
from sobretaula.parxis.notation import Move
from sobretaula.parxis.state import State

_GENTLEST, _STRONGEST = 1, 5
#: How far each level between misjudges a move: the spread of the error in its log-odds.
_BLUR = {2: 0.6, 3: 0.2, 4: 0.07}


class Bot:
    """Level 5 searches with a network that learned by playing itself. Levels 2 to 4 ask the same
    network and misjudge its answers. Level 1 moves at random, and captures only when it must.

    >>> state = State.start(position="10,30,nest,nest/13,nest,nest,nest").throw([3])
    >>> str(Bot().choose(state)), str(Bot(level=1).choose(state))
    ('10-13', '30-33')
    """

    def __init__(self, level: int = 5, seconds: float | None = None, seed: int | None = None):
        check_bot(level, seconds)
        self.level, self.seconds = level, seconds
        self._random = random.Random(seed)

    def choose(self, state: State) -> Move:
        """The move that it plays."""
        check_can_play(state)
        moves = state.moves()
        if len(moves) == 1:
            return moves[0]
        if self.level == _GENTLEST:
            kind = [walk.move for walk in state.walks() if not walk.captures]
            return self._random.choice(kind or moves)
        found = self.analyse(state)
        return (found[0] if self.level == _STRONGEST else max(found, key=self._misjudged)).move

    def analyse(self, state: State) -> list[Analysis]:
        """Every legal move with the mover's chance of winning, best first. No level blurs it."""
        return judging.analyse(state, self._depth(state))

    def evaluate(self, state: State) -> tuple[float, ...]:
        """Every seat's chance of winning, before a throw too. Partners have their team's."""
        return judging.evaluate(state, self._depth(state))

    def _depth(self, state: State) -> int:
        return judging.depth_for(state, self.seconds) if self.level == _STRONGEST else 0

    def _misjudged(self, analysis: Analysis) -> float:
        chance = min(max(analysis.next_home, 1e-9), 1 - 1e-9)
        return math.log(chance / (1 - chance)) + self._random.gauss(0, _BLUR[self.level])
