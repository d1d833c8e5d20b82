"""What a player can hope for by spending the rest of a turn on one box."""

from functools import lru_cache

import numpy as np

from sobretaula.generala.engine import solitaire
from sobretaula.generala.engine.arrays import entries
from sobretaula.generala.engine.turn_plan import TurnPlan
from sobretaula.generala.notation import Move, Score
from sobretaula.generala.rules import Rules
from sobretaula.generala.state import State


def odds(state: State) -> dict[str, float]:
    """For each box that the mover may fill, the chance of scoring in it by going for it alone.

    >>> round(odds(State.start())["generala"], 6)
    0.046029
    >>> round(odds(State.start().throw([2, 3, 4, 5, 5]))["straight"], 4)
    0.5556
    """
    if state.outcome:
        return {}
    return {box: _best_chance(state, box) for box in state.sheets[state.turn].fillable}


def chance_after(state: State, move: Move, box: str) -> float:
    """The chance of scoring in a box after a keep, or by filling that box now."""
    can_score = state.sheets[state.turn].can_score(box)
    return _goal(state.rules, box, False).after_move(state, move) if can_score else 0.0


def points_after(state: State, move: Move, box: str) -> float:
    """The mean points in a number box after a keep."""
    return _goal(state.rules, box, True).after_move(state, move)


def _best_chance(state: State, box: str) -> float:
    if not state.sheets[state.turn].can_score(box):
        return 0.0
    if state.dice_due:
        return _goal(state.rules, box, False).before_throw(state)
    moves = [move for move in state.moves() if not isinstance(move, Score) or move.box == box]
    return min(1.0, max((chance_after(state, move, box) for move in moves), default=0.0))


@lru_cache(maxsize=256)
def _goal(rules: Rules, box: str, in_points: bool) -> TurnPlan:
    worth = [(points if in_points else points > 0) * (to == box) for to, points in entries(rules)]
    return TurnPlan(solitaire.for_points(rules), np.array([*worth, 0], np.float64))
