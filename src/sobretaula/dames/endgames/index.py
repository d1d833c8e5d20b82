"""Where each position is in the endgame tables.

The tables are one sequence of entries, ordered by the number of pieces. Positions are turned so
that the mover is the first player. Within one *material* they are ordered by the men of the side
with more pieces, the other men, the mover's queens and the other queens. So a placement of the men
is in the same part of a material whoever is to move, and a build touches little at a time.
"""

from collections.abc import Iterator
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sobretaula.dames.bits import BOARD, FIRST_ROW, LAST_ROW, count
from sobretaula.dames.generator import facing, inlined

MAX_PIECES = 6
OWN_MEN_SQUARES = BOARD ^ LAST_ROW
OTHER_MEN_SQUARES = BOARD ^ FIRST_ROW

CHOOSE = np.array([[comb(n, k) for k in range(MAX_PIECES)] for n in range(33)], np.int64)


class Material(NamedTuple):
    own_men: int
    own_queens: int
    other_men: int
    other_queens: int

    @property
    def size(self) -> int:
        """Its entries. A few are unused: those with a man of each side on one square."""
        free = 32 - self.own_men - self.other_men
        men = comb(28, self.own_men) * comb(28, self.other_men)
        return men * comb(free, self.own_queens) * comb(free - self.own_queens, self.other_queens)

    @property
    def sides(self) -> tuple[int, int]:
        return self.own_men + self.own_queens, self.other_men + self.other_queens

    @property
    def swapped(self) -> "Material":
        return Material(self.other_men, self.other_queens, self.own_men, self.own_queens)

    @property
    def span(self) -> slice:
        return slice(int(_OFFSETS[self]), int(_OFFSETS[self]) + self.size)


def materials(pieces: int) -> Iterator[Material]:
    """Those of up to so many pieces, each after all that a capture or a crowning can lead to."""
    every = (Material(*counts) for counts in product(range(pieces), repeat=4))
    found = (m for m in every if sum(m) <= pieces and min(m.sides) > 0)
    return iter(sorted(found, key=lambda m: (sum(m), m.own_men + m.other_men)))


def size_of(pieces: int) -> int:
    return sum(material.size for material in materials(pieces))


def _offsets() -> NDArray[np.int64]:
    offsets, start = np.zeros((MAX_PIECES,) * 4, np.int64), 0
    for material in materials(MAX_PIECES):
        offsets[material] = start
        start += material.size
    return offsets


_OFFSETS = _offsets()


@inlined
def rank(pieces: int, squares: int) -> int:
    """The place of these pieces among all the ways to put as many on those squares."""
    total, nth = 0, 0
    while pieces:
        nth += 1
        total += CHOOSE[count(squares & (pieces & -pieces) - 1), nth]
        pieces &= pieces - 1
    return total


@inlined
def extend(index: int, pieces: int, squares: int) -> int:
    """The index with one more digit, which says where these pieces are."""
    ways: int = CHOOSE[count(squares), count(pieces)]
    return index * ways + rank(pieces, squares)


@inlined
def index_of(own: int, other: int, queens: int, side: int) -> int:
    own, other, queens = facing(own, other, queens, side)
    own_men, own_queens = own & ~queens, own & queens
    other_men, other_queens = other & ~queens, other & queens
    free = BOARD ^ own_men ^ other_men
    if count(own) >= count(other):
        index = extend(rank(own_men, OWN_MEN_SQUARES), other_men, OTHER_MEN_SQUARES)
    else:
        index = extend(rank(other_men, OTHER_MEN_SQUARES), own_men, OWN_MEN_SQUARES)
    index = extend(extend(index, own_queens, free), other_queens, free ^ own_queens)
    start: int = _OFFSETS[count(own_men), count(own_queens), count(other_men), count(other_queens)]
    return start + index
