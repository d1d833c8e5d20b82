"""The best play of one turn, given what each entry is worth afterwards.

Every array's last axis is a *column*: a separate question, such as another sheet or another lead
over the opponent. Columns are solved side by side, which lets the processor take several at once.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sobretaula.core.jit import compiled
from sobretaula.generala.engine.arrays import Floats, Integers, RuleArrays
from sobretaula.generala.engine.hands import (
    CHANCE,
    EMPTY,
    FIRST_ROLL,
    HAND_COUNT,
    ROLL_COUNT,
    WITH,
    WITHOUT,
)
from sobretaula.generala.rules import THROWS

#: As many columns as keep the tables within the processor's cache.
COLUMNS = 48
#: The worth of an entry that cannot be written.
NEVER = -np.inf

_MADE, _SERVED = 0, 1
_NO_KEEP = -1


class Tables(NamedTuple):
    #: ``held[throws, hand]``: the worth of keeping that hand after so many throws.
    #: The turn as a whole is worth ``held[0, EMPTY]``.
    held: Floats
    #: ``stop[served, roll]``: the worth of the best box for that roll; served, only if that pays.
    stop: Floats
    #: ``best[hand]``: the worth of the best keep from that hand.
    best: Floats


def new_tables(columns: int) -> Tables:
    return Tables(
        np.empty((THROWS, HAND_COUNT, columns)),
        np.empty((2, ROLL_COUNT, columns)),
        np.empty((HAND_COUNT, columns)),
    )


def solved(arrays: RuleArrays, worth: Floats) -> Floats:
    """`Tables.held` for ``worth[entry, column]``."""
    tables = new_tables(worth.shape[1])
    boxes = np.unique(arrays.box[(worth[:-1] > NEVER).any(axis=1)])
    solve(arrays, boxes, np.ascontiguousarray(worth), tables, worth.shape[1])
    return tables.held


@compiled(_nrt=False)
def solve(arrays: RuleArrays, boxes: Integers, worth: Floats, tables: Tables, columns: int) -> None:
    """Fill the tables' first columns, from the last throw backwards. Only `boxes` may be filled."""
    held, stop, best = tables
    for roll in range(ROLL_COUNT):
        for served in range(arrays.pays_served[roll] + 1):
            _best_box(arrays.entry[served, roll], boxes, worth, stop[served, roll], columns)
        for c in range(columns):
            best[FIRST_ROLL + roll, c] = NEVER
    for throws in range(THROWS - 1, -1, -1):
        if throws > 0:
            _throw_some(stop[_MADE], best, held[throws], columns)
        if throws == 0 or arrays.rethrow_all_is_served:
            _throw_served(arrays, stop, best, held[throws], columns)
        if throws > 0:
            _best_keeps(held[throws], best, columns)


@compiled(inline="always")
def _higher(a: float, b: float) -> float:
    """Unlike `max`, this compiles to one vector instruction."""
    return a if a > b else b


@compiled(_nrt=False)
def _best_box(entry: Integers, boxes: Integers, worth: Floats, row: Floats, n: int) -> None:
    """Takes the boxes three at a time, which saves passes over the row."""
    last = len(boxes) - 1
    for i in range(0, len(boxes), 3):
        x, y = worth[entry[boxes[i]]], worth[entry[boxes[min(i + 1, last)]]]
        z = worth[entry[boxes[min(i + 2, last)]]]
        if i == 0:
            for c in range(n):
                row[c] = _higher(_higher(x[c], y[c]), z[c])
        else:
            for c in range(n):
                row[c] = _higher(_higher(x[c], y[c]), _higher(row[c], z[c]))


@compiled(_nrt=False)
def _throw_some(stop: Floats, best: Floats, held: Floats, n: int) -> None:
    """A roll is worth its best box or keep; a smaller hand, the mean over its next die."""
    for roll in range(ROLL_COUNT):
        row, by_box, by_keep = held[FIRST_ROLL + roll], stop[roll], best[FIRST_ROLL + roll]
        for c in range(n):
            row[c] = _higher(by_box[c], by_keep[c])
    for hand in range(FIRST_ROLL - 1, -1, -1):
        row, to = held[hand], WITH[hand]
        one, two, three = held[to[0]], held[to[1]], held[to[2]]
        four, five, six = held[to[3]], held[to[4]], held[to[5]]
        for c in range(n):
            row[c] = (one[c] + two[c] + three[c] + four[c] + five[c] + six[c]) * (1 / 6)


@compiled(_nrt=False)
def _throw_served(arrays: RuleArrays, stop: Floats, best: Floats, held: Floats, n: int) -> None:
    row = held[EMPTY]
    row[:] = 0
    for roll in range(ROLL_COUNT):
        by_box, by_keep = stop[arrays.pays_served[roll], roll], best[FIRST_ROLL + roll]
        chance = CHANCE[roll]
        for c in range(n):
            row[c] += chance * _higher(by_box[c], by_keep[c])


@compiled(_nrt=False)
def _best_keeps(held: Floats, best: Floats, n: int) -> None:
    """The best keep from a hand is all of it (unless it is five dice), or lies in a smaller one."""
    for c in range(n):
        best[EMPTY, c] = held[EMPTY, c]
    for hand in range(1, HAND_COUNT):
        row, to = best[hand], WITHOUT[hand]
        v, w, x, y = best[to[0]], best[to[1]], best[to[2]], best[to[3]]
        z = held[hand] if hand < FIRST_ROLL else best[to[4]]
        for c in range(n):
            row[c] = _higher(_higher(_higher(v[c], w[c]), _higher(x[c], y[c])), z[c])


@compiled()
def endings(arrays: RuleArrays, worth: Floats, held: Floats, throws: int, kept: int) -> Floats:
    """The chance of each entry under best play, from a kept hand. The arrays are one column."""
    ends = np.zeros(len(worth))
    keeping = np.zeros(HAND_COUNT)
    keeping[kept] = 1.0
    for thrown in range(throws + 1, THROWS + 1):
        landed = _landings(keeping, thrown == 1 or arrays.rethrow_all_is_served)
        keeping = np.zeros(HAND_COUNT)
        choice = _chosen_keeps(held[thrown]) if thrown < THROWS else np.full(HAND_COUNT, _NO_KEEP)
        for served in (_MADE, _SERVED):
            for roll in range(ROLL_COUNT):
                if landed[served, roll] > 0:
                    entry = _chosen_entry(arrays.entry[served, roll], worth)
                    keep = choice[FIRST_ROLL + roll]
                    if keep != _NO_KEEP and held[thrown, keep] > worth[entry]:
                        keeping[keep] += landed[served, roll]
                    else:
                        ends[entry] += landed[served, roll]
    return ends


@compiled()
def _landings(keeping: Floats, all_five_are_served: bool) -> Floats:
    """The chance of each roll, made and served, from that of each keep. Uses up `keeping`."""
    landed = np.zeros((2, ROLL_COUNT))
    served = keeping[EMPTY] if all_five_are_served else 0.0
    keeping[EMPTY] -= served
    for hand in range(FIRST_ROLL):
        if keeping[hand] > 0:
            for larger in WITH[hand]:
                keeping[larger] += keeping[hand] / 6
    for roll in range(ROLL_COUNT):
        landed[_MADE, roll] = keeping[FIRST_ROLL + roll]
        landed[_SERVED, roll] = served * CHANCE[roll]
    return landed


@compiled()
def _chosen_keeps(held: Floats) -> NDArray[np.int64]:
    choice = np.zeros(HAND_COUNT, np.int64)
    for hand in range(1, HAND_COUNT):
        keep = hand if hand < FIRST_ROLL else EMPTY
        for smaller in WITHOUT[hand]:
            if held[choice[smaller]] > held[keep]:
                keep = choice[smaller]
        choice[hand] = keep
    return choice


@compiled(_nrt=False)
def _chosen_entry(entries: Integers, worth: Floats) -> int:
    chosen = entries[0]
    for entry in entries:
        if worth[entry] > worth[chosen]:
            chosen = entry
    return int(chosen)
