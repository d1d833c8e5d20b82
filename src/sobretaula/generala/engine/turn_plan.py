"""A solved turn, asked about states and moves."""

import numpy as np

from sobretaula.generala.engine import turn
from sobretaula.generala.engine.arrays import Floats, arrays_for
from sobretaula.generala.engine.hands import FIRST_ROLL, hand_of
from sobretaula.generala.notation import Keep, Move
from sobretaula.generala.rules import BOXES, Rules
from sobretaula.generala.state import State


class TurnPlan:
    """The best play of a turn towards one end, which `worth` gives for each entry."""

    def __init__(self, rules: Rules, worth: Floats) -> None:
        self.arrays = arrays_for(rules)
        self._worth = worth
        self._held = turn.solved(self.arrays, worth[:, None])[..., 0]

    def before_throw(self, state: State) -> float:
        return float(self._held[state.throws, hand_of(state.dice)])

    def after_move(self, state: State, move: Move) -> float:
        if isinstance(move, Keep):
            return float(self._held[state.throws, hand_of(move.faces)])
        return float(self._worth[self._entry(state, move.box)])

    def endings(self, state: State, move: Move | None = None) -> Floats:
        """The chance of each entry, after a move or from a throw that is due."""
        if move is None or isinstance(move, Keep):
            kept = hand_of(move.faces if move else state.dice)
            return turn.endings(self.arrays, self._worth, self._held, state.throws, kept)
        ends = np.zeros_like(self._worth)
        ends[self._entry(state, move.box)] = 1
        return ends

    def _entry(self, state: State, box: str) -> int:
        roll = hand_of(state.dice) - FIRST_ROLL
        return int(self.arrays.entry[int(state.served), roll, BOXES.index(box)])
