"""Where each square lies on a 19 × 19 grid, as (column, row) from the top left."""

from sobretaula.parxis.board import COLOURS, CORRIDOR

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
