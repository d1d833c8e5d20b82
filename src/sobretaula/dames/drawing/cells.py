"""What every drawing shows in each cell of the board, and in which colours."""

from collections.abc import Iterator

from sobretaula.dames.position import SQUARES, Position, cell_of
from sobretaula.dames.rules import Rules

LIGHT, DARK, NUMBER = "#ecd9b0", "#a9794a", "#fff6e0"
PAINT = {"black": "#22201e", "red": "#b3261e", "white": "#fbf7ee"}


def rows(position: Position, rules: Rules) -> Iterator[list[tuple[int, str, bool]]]:
    """From the top, each cell's square (0 if light), piece colour ("" if none) and queenship."""
    grid = [[(0, "", False)] * 8 for _ in range(8)]
    pieces = {at: (rules.colours[seat], queen) for at, seat, queen in position.pieces(rules.board)}
    for square in SQUARES:
        row, column = cell_of(square, rules.board)
        grid[row][column] = (square, *pieces.get(square, ("", False)))
    return reversed(grid)
