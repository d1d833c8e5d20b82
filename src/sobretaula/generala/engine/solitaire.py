"""Generala alone, solved: the most points on average, and how they are distributed."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sobretaula.core.jit import compiled
from sobretaula.generala.engine import turn
from sobretaula.generala.engine.arrays import (
    CLOSED,
    CODES,
    FULL,
    WIN,
    Floats,
    RuleArrays,
    arrays_for,
    code_of,
    codes_by_round,
)
from sobretaula.generala.engine.hands import EMPTY
from sobretaula.generala.rules import Rules
from sobretaula.generala.sheet import Sheet


def expected_score(rules: Rules | None = None) -> float:
    """The mean total of perfect play alone, with a served generala counted as points.

    >>> round(expected_score(Rules()), 6)
    162.455423
    """
    rules = rules or Rules()
    return float(expected_points(for_points(rules))[code_of(Sheet.blank(rules))])


def for_points(rules: Rules) -> Rules:
    """The same rules, but that a served generala is scored."""
    return replace(rules, served_generala_wins=False)


@lru_cache(maxsize=64)
def expected_points(rules: Rules) -> Floats:
    """The points that each sheet will still get on average, under rules that are `for_points`."""
    arrays, expected = arrays_for(rules), np.zeros(CODES)
    for codes in _batches(rules):
        expected[codes] = turn.solved(arrays, entry_points(arrays, expected, codes))[0, EMPTY]
    return expected


def entry_points(arrays: RuleArrays, expected: Floats, codes: NDArray[np.int64]) -> Floats:
    """What each entry is worth to each of these sheets: its points, and those still to come."""
    following = arrays.following[codes]
    worth = np.full((len(arrays.box) + 1, len(codes)), turn.NEVER)
    worth[:WIN] = np.where(
        following == CLOSED, turn.NEVER, arrays.gain[codes] + expected[following]
    ).T
    return worth


@dataclass(frozen=True)
class Prospects:
    """What lies ahead of a player who plays for points."""

    #: ``points[code, n]``: the chance of n more points, if no served generala ends the game.
    points: NDArray[np.float32]
    #: The chance that a turn ends the game with a served generala.
    outright: float


@lru_cache(maxsize=8)
def prospects(rules: Rules) -> Prospects:
    arrays, scored = arrays_for(rules), arrays_for(for_points(rules))
    expected = expected_points(for_points(rules))
    points = np.zeros((CODES, arrays.most.max() + 1), np.float32)
    points[FULL, 0] = 1
    outright = np.zeros(CODES)
    for codes in _batches(rules):
        worth = entry_points(scored, expected, codes)
        held = turn.solved(scored, worth).transpose(2, 0, 1).copy()
        worth[WIN] = np.inf
        _add_turns(arrays, codes, worth.T.copy(), held, points, outright)
    blank = code_of(Sheet.blank(rules))
    return Prospects(points, float(outright[blank]) / len(rules.boxes))


@compiled()
def _add_turns(
    arrays: RuleArrays,
    codes: NDArray[np.int64],
    worth: Floats,
    held: Floats,
    points: NDArray[np.float32],
    outright: Floats,
) -> None:
    """Each sheet's prospects, from those of the sheets one turn later."""
    for column, code in enumerate(codes):
        ends = turn.endings(arrays, worth[column], held[column], 0, EMPTY)
        outright[code] = ends[WIN]
        for entry in range(len(arrays.box)):
            if ends[entry] > 0:
                chance, following = ends[entry] / (1 - ends[WIN]), arrays.following[code, entry]
                outright[code] += chance * outright[following]
                later, shifted = points[following], points[code, arrays.gain[code, entry] :]
                for n in range(arrays.most[following] + 1):
                    shifted[n] += chance * later[n]


def _batches(rules: Rules) -> list[NDArray[np.int64]]:
    """Every sheet, after all those that it can lead to."""
    return [
        codes[start : start + turn.COLUMNS]
        for codes in codes_by_round(rules)
        for start in range(0, len(codes), turn.COLUMNS)
    ]
