"""Where the pieces stand, and the numbers by which players know the squares."""

from collections.abc import Iterator
from typing import NamedTuple

from sobretaula.dames.bits import BOARD, each, turned

SQUARES = range(1, 33)

_ENGLISH = dict(zip(SQUARES, each(BOARD), strict=True))
#: For each board, the bit of each square.
BIT = {
    "english": _ENGLISH,
    "spanish": {square: _ENGLISH[(square - 1 ^ 3) + 1] for square in SQUARES},
}
#: For each board, the square of each bit.
SQUARE = {board: {bit: square for square, bit in bits.items()} for board, bits in BIT.items()}


class Position(NamedTuple):
    """The pieces of the player to move and of the opponent, all queens, and the mover's seat."""

    own: int
    other: int
    queens: int
    side: int

    def of(self, seat: int) -> int:
        return self.own if seat == self.side else self.other

    @property
    def empty(self) -> int:
        return BOARD ^ (self.own | self.other)

    def pieces(self, board: str) -> Iterator[tuple[int, int, bool]]:
        """The square, the seat and whether it is a queen, for each piece, by rising square."""
        occupied, second = self.own | self.other, self.of(1)
        for square, bit in BIT[board].items():
            if occupied >> bit & 1:
                yield square, second >> bit & 1, self.queens >> bit & 1 == 1


_FIRST_TWELVE = BOARD & (1 << 13) - 1
START = Position(_FIRST_TWELVE, turned(_FIRST_TWELVE), 0, 0)


def squares_of(bits: int, board: str) -> tuple[int, ...]:
    return tuple(sorted(SQUARE[board][bit] for bit in each(bits)))


def cell_of(square: int, board: str) -> tuple[int, int]:
    """The row and the column, from 0, counted from the first player's near left corner."""
    row, place = divmod(square - 1, 4)
    return row, 7 - 2 * place - (row + (board == "english")) % 2
