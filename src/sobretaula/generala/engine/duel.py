"""The end of a game for two, solved exactly: each plays for the win and knows the other does.

A position is the mover's sheet, the other's sheet and the mover's lead. Turns are solved from the
last one backwards, for every pair of sheets that can arise and every lead that can matter.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sobretaula.core.jit import compiled
from sobretaula.generala.engine import turn
from sobretaula.generala.engine.arrays import CLOSED, CODES, FULL, WIN, Floats, RuleArrays
from sobretaula.generala.engine.hands import EMPTY

# The compiled loops take columns in groups of this many; a ragged end costs more than padding.
_GROUP = 16


class Layer(NamedTuple):
    """The positions after a given number of turns, by mover's sheet and other's sheet."""

    movers: NDArray[np.int64]
    others: NDArray[np.int64]
    #: The lowest and highest lead solved. Any other cannot arise, or is as decisive as these.
    low: NDArray[np.int64]
    high: NDArray[np.int64]

    @property
    def work(self) -> int:
        return int(((self.high - self.low) // _GROUP + 1).sum()) * _GROUP


def layers_within(
    arrays: RuleArrays, mover: int, other: int, lead: int, work: int
) -> list[Layer] | None:
    """The layers from this turn to the end, unless they hold more than `work` columns."""
    most = arrays.most.astype(np.int64)
    movers, others = np.array([mover], np.int64), np.array([other], np.int64)
    layers = []
    while True:
        mine, theirs = most[movers][:, None], most[others][None, :]
        low = np.clip(lead - (most[other] - theirs), -mine - 1, theirs + 1)
        high = np.clip(lead + (most[mover] - mine), -mine - 1, theirs + 1)
        layers.append(Layer(movers, others, low, high))
        if movers[0] == FULL:
            return layers
        work -= layers[-1].work
        if work < 0:
            return None
        following = arrays.following[movers]
        movers, others = others, np.unique(following[following != CLOSED]).astype(np.int64)
        mover, other, lead = other, mover, -lead


def entry_chances(arrays: RuleArrays, layers: list[Layer]) -> Floats:
    """The first mover's chance of winning after each entry, a tie counting half."""
    tables = turn.new_tables(turn.COLUMNS)
    worth = np.full((len(arrays.box) + 1, turn.COLUMNS), turn.NEVER)
    worth[WIN] = 1
    last = layers[-1]
    chances = (np.sign(last.low[..., None] + np.arange(3)) + 1) / 2
    for layer, later in zip(layers[-2::-1], layers[:0:-1], strict=True):
        place = np.zeros(CODES, np.int64)
        place[later.others] = np.arange(len(later.others))
        found = np.empty((*layer.low.shape, (layer.high - layer.low).max() + 1))
        _solve_layer(arrays, layer, later, place, chances, found, worth, tables)
        chances = found
    # The first layer is one position, and was the last to be solved.
    return worth[:, 0].copy()


@compiled()
def _solve_layer(
    arrays: RuleArrays,
    layer: Layer,
    later: Layer,
    place: NDArray[np.int64],
    chances: Floats,
    found: Floats,
    worth: Floats,
    tables: turn.Tables,
) -> None:
    """Fill ``found[mover, other, lead - low]`` from `chances`, the same for the later layer."""
    boxes = np.empty(len(arrays.box), np.int16)
    for i, code in enumerate(layer.movers):
        open_boxes = boxes[: _list_boxes(arrays, code, boxes)]
        for entry in range(len(arrays.box)):
            if arrays.following[code, entry] == CLOSED:
                worth[entry] = turn.NEVER
        for j in range(len(layer.others)):
            low, high = layer.low[i, j], layer.high[i, j]
            for first in range(low, high + 1, turn.COLUMNS):
                wanted = min(turn.COLUMNS, high + 1 - first)
                columns = -(-wanted // _GROUP) * _GROUP
                for entry in range(len(arrays.box)):
                    if arrays.following[code, entry] != CLOSED:
                        k = place[arrays.following[code, entry]]
                        lead, their_low = first + arrays.gain[code, entry], later.low[j, k]
                        for c in range(columns):
                            theirs = min(max(-lead - c, their_low), later.high[j, k])
                            worth[entry, c] = 1 - chances[j, k, theirs - their_low]
                turn.solve(arrays, open_boxes, worth, tables, columns)
                for c in range(wanted):
                    found[i, j, first - low + c] = tables.held[0, EMPTY, c]


@compiled(_nrt=False)
def _list_boxes(arrays: RuleArrays, code: int, boxes: NDArray[np.int16]) -> int:
    """Write the boxes that the sheet may fill, and count them."""
    count = 0
    for entry, box in enumerate(arrays.box):
        if arrays.following[code, entry] != CLOSED and (count == 0 or boxes[count - 1] != box):
            boxes[count] = box
            count += 1
    return count
