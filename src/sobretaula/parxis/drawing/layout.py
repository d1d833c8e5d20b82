"""Where each square lies on a 19 × 19 grid, as (column, row) from the top left."""

from sobretaula.parxis.board import CORRIDOR, USUAL_BOARD

COLOURS, RING = USUAL_BOARD.colours, USUAL_BOARD.ring
START_SQUARES = tuple(map(USUAL_BOARD.start_square, COLOURS))

Cell = tuple[int, int]

SIDE = 19
# Yellow's quarter: up the bottom arm, out along the right arm, and round its end.
_RING = [(10, 18 - n) for n in range(8)] + [(11 + n, 10) for n in range(8)] + [(18, 9)]
_CORRIDOR = [(9, 17 - n) for n in range(CORRIDOR)]


def turned(cell: Cell, colour: int) -> Cell:
    """The cell that is to this colour as the given one is to yellow."""
    column, row = cell
    for _ in range(colour):
        column, row = row, SIDE - 1 - column
    return column, row


def square_of(colour: int, place: str) -> int:
    """The key in `CELLS` of a place on the ring or in that colour's corridor."""
    return int(place) if place.isdigit() else RING + CORRIDOR * colour + int(place[1:])


#: The cell of each square.
CELLS: dict[int, Cell] = dict(
    enumerate(
        (
            turned(cell, c)
            for part in (_RING, _CORRIDOR)
            for c in range(len(COLOURS))
            for cell in part
        ),
        start=1,
    )
)
GOAL_CELL = (9, 10)
