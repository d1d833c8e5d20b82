"""One player's turn, solved for points and for the win."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from sobretaula.core import protocols
from sobretaula.generala.engine import duel, solitaire
from sobretaula.generala.engine.arrays import arrays_for, code_of
from sobretaula.generala.engine.chances import WinChances
from sobretaula.generala.engine.turn_plan import TurnPlan
from sobretaula.generala.notation import Move
from sobretaula.generala.sheet import Sheet
from sobretaula.generala.state import State

#: How much of a game for two is solved exactly, in columns. The last four rounds always fit.
FULL_EFFORT = 40_000
#: The last two rounds always fit in this.
LEAST_EFFORT = 2_000

# Chances that differ by less are rounding noise, and the points decide.
_DIGITS = 12


@dataclass(frozen=True)
class Analysis(protocols.Analysis[Move]):
    """`value` is `win_chance` in company, and `expected_points` alone."""

    #: The mean final total, playing for points after this move.
    expected_points: float
    #: A shared win counts as its share.
    win_chance: float


def analyse(state: State, effort: int = FULL_EFFORT) -> list[Analysis]:
    """Every legal move, best first. Of two that win as often, the one with more points leads."""
    moves = state.moves()
    if not moves:
        return []
    points = for_points(state)
    win = for_the_win(state, effort) if state.players > 1 else None
    found = []
    for move in moves:
        expected = points.after_move(state, move)
        chance = _tidy(win.after_move(state, move)) if win else 1.0
        found.append(Analysis(move, chance if win else expected, expected, chance))
    return sorted(found, key=lambda one: (one.value, one.expected_points), reverse=True)


def win_chances(state: State, effort: int = FULL_EFFORT) -> tuple[float, ...]:
    """Every seat's chance of winning, if the mover plays this turn at their best."""
    winners = state.outcome.winners if state.outcome else state.playing
    if state.outcome or len(winners) == 1:
        return tuple(1 / len(winners) if s in winners else 0.0 for s in range(state.players))
    win = for_the_win(state, effort)
    best = None if state.dice_due else analyse(state, effort)[0].move
    chances = np.zeros(state.players)
    if len(state.playing) == 2:
        mine = win.after_move(state, best) if best else win.before_throw(state)
        chances[list(state.playing)] = 1 - mine
        chances[state.turn] = mine
    else:
        everyone = WinChances(state)
        chances[everyone.seats] = everyone.chances(win.endings(state, best))
    return tuple(map(_tidy, chances.tolist()))


def for_points(state: State, foresight: float = 1) -> TurnPlan:
    """The turn, valued in final totals. `foresight` weighs the points of later turns."""
    rules = solitaire.for_points(state.rules)
    return _for_points(State(rules, (state.sheets[state.turn],)), foresight)


def for_the_win(state: State, effort: int = FULL_EFFORT) -> TurnPlan:
    """The turn, valued in chances of winning."""
    return _for_the_win(replace(state, dice=(), kept=0, throws=0), effort)


@lru_cache(maxsize=512)
def _for_points(alone: State, foresight: float) -> TurnPlan:
    (sheet,), expected = alone.sheets, foresight * solitaire.expected_points(alone.rules)
    worth = solitaire.entry_points(arrays_for(alone.rules), expected, np.array([code_of(sheet)]))
    return TurnPlan(alone.rules, sheet.total + worth[:, 0])


@lru_cache(maxsize=512)
def _for_the_win(start: State, effort: int) -> TurnPlan:
    if layers := exact_ending(start, effort):
        return TurnPlan(start.rules, duel.entry_chances(arrays_for(start.rules), layers))
    return TurnPlan(start.rules, WinChances(start).entry_chances())


def exact_ending(state: State, effort: int = FULL_EFFORT) -> list[duel.Layer] | None:
    """The rest of a game between two who take turns, if `effort` is enough to solve it."""
    if len(state.playing) != 2:
        return None
    mine = state.sheets[state.turn]
    (theirs,) = (state.sheets[seat] for seat in state.playing if seat != state.turn)
    if len(mine.open_boxes) - len(theirs.open_boxes) not in (0, 1):
        return None
    arrays, lead = arrays_for(state.rules), mine.total - theirs.total
    return duel.layers_within(arrays, code_of(mine), code_of(theirs), lead, effort)


def warm_up() -> None:
    """Reach all the compiled code, by looking at the first turn of a game and at its last round."""
    start = State.start(players=3)
    win_chances(start)
    last = Sheet(start.rules, (None,) + (0,) * (len(start.rules.boxes) - 1))
    win_chances(State(start.rules, (last, last)))


def _tidy(chance: float) -> float:
    return min(1.0, max(0.0, round(chance, _DIGITS)))
