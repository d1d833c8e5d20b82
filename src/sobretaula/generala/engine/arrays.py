"""The rules as arrays, for compiled code.

An *entry* is one way to end a turn: a box and the points written in it. The last entry, `WIN`,
is a served generala that ends the game. A sheet's *code* is all of it that matters to the future:

    bit    11                                    10       9         …   0
           the double is open and can score      double   generala  …   ones     (1: open)
"""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sobretaula.generala import scoring
from sobretaula.generala.engine.hands import ROLLS
from sobretaula.generala.rules import BOXES, Rules
from sobretaula.generala.sheet import Sheet

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int16]

WIN = -1
CLOSED = -1
FULL = 0

_GENERALA = 1 << BOXES.index("generala")
_DOUBLE = 1 << BOXES.index("double")
_DOUBLE_LIVE = 1 << len(BOXES)
CODES = 2 * _DOUBLE_LIVE


class RuleArrays(NamedTuple):
    #: ``entry[served, roll, box]`` is what those dice write in that box.
    entry: Integers
    #: 1 for each roll that writes something else when served.
    pays_served: Integers
    #: The box of each entry but `WIN`.
    box: Integers
    #: ``gain[code, entry]`` is the points that it adds.
    gain: Integers
    #: ``following[code, entry]`` is the sheet after it, or `CLOSED` if it cannot be written.
    following: Integers
    #: The most points that each sheet can still get.
    most: Integers
    rethrow_all_is_served: bool


def code_of(sheet: Sheet) -> int:
    code = sum(1 << row for row, entry in enumerate(sheet.entries) if entry is None)
    return code | _DOUBLE_LIVE if code & _DOUBLE and sheet.has_generala else code


def codes_by_round(rules: Rules) -> list[NDArray[np.int64]]:
    """The sheets with one open box, those with two, and so on up to the blank one."""
    boxes = np.arange(1 << len(rules.boxes), dtype=np.int64)
    may_be_live = boxes[boxes & (_DOUBLE | _GENERALA) == _DOUBLE]
    codes = np.concatenate([boxes, may_be_live | _DOUBLE_LIVE])
    open_boxes = np.bitwise_count(codes & ~_DOUBLE_LIVE)
    return [codes[open_boxes == count] for count in range(1, len(rules.boxes) + 1)]


def entries(rules: Rules) -> list[tuple[str, int]]:
    """The box and the points of each entry but `WIN`."""
    return [(box, p) for box in rules.boxes for p in scoring.possible_points(box, rules)]


@lru_cache(maxsize=16)
def arrays_for(rules: Rules) -> RuleArrays:
    number = {entry: n for n, entry in enumerate(entries(rules))}

    def written(box: str, roll: tuple[int, ...], served: bool) -> int:
        if scoring.wins_outright(roll, served, rules):
            return len(number)
        return number[box, scoring.points(box, roll, served, rules)]

    entry = np.array(
        [[[written(b, r, s) for b in rules.boxes] for r in ROLLS] for s in (False, True)], np.int16
    )
    pays_served = np.any(entry[0] != entry[1], axis=1).astype(np.int16)
    box = np.array([BOXES.index(box) for box, _ in number], np.int16)
    gain, following = _transitions(box, np.array([p for _, p in number], np.int16), rules)
    most = np.zeros(CODES, np.int16)
    for codes in codes_by_round(rules):
        after = following[codes]
        most[codes] = np.where(after == CLOSED, 0, gain[codes] + most[after]).max(axis=1)
    return RuleArrays(entry, pays_served, box, gain, following, most, rules.rethrow_all_is_served)


def _transitions(box: Integers, points: Integers, rules: Rules) -> tuple[Integers, Integers]:
    """What `Sheet` does, for every code and entry at once."""
    code, bit = np.arange(CODES, dtype=np.int16)[:, None], 1 << box
    fillable = code & -code if rules.in_order else code
    gain = np.where((bit == _DOUBLE) & (code & _DOUBLE_LIVE == 0), 0, points)
    left = code & ~bit & ~_DOUBLE_LIVE
    has_generala = (code & _DOUBLE_LIVE != 0) | ((bit == _GENERALA) & (points > 0))
    following = np.where(has_generala & (left & _DOUBLE != 0), left | _DOUBLE_LIVE, left)
    guarded = rules.double_guards_generala & (bit == _GENERALA) & (code & _DOUBLE != 0)
    allowed = (fillable & bit != 0) & ~(guarded & (points == 0))
    return gain, np.where(allowed, following, CLOSED)
