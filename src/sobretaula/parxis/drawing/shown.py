"""What a drawing reads of a state. `State` imports the drawings, so they cannot import it."""

from collections import defaultdict
from typing import Protocol

from sobretaula.core.protocols import Outcome
from sobretaula.parxis.board import Board
from sobretaula.parxis.drawing.geometry import Cell, cell_of


class Shown(Protocol):
    @property
    def board(self) -> Board: ...
    @property
    def colours(self) -> tuple[str, ...]: ...
    @property
    def teams(self) -> tuple[tuple[int, ...], ...]: ...
    @property
    def pieces(self) -> tuple[tuple[str, ...], ...]: ...
    @property
    def resigned(self) -> tuple[int, ...]: ...
    @property
    def outcome(self) -> Outcome | None: ...
    @property
    def turn(self) -> int: ...
    @property
    def moving(self) -> int: ...
    @property
    def dice(self) -> tuple[int, ...]: ...
    @property
    def bonus(self) -> int | None: ...
    @property
    def sixes(self) -> int: ...
    @property
    def doubles(self) -> int: ...


def occupied(state: Shown) -> dict[Cell, list[str]]:
    """The colours of the pieces on each square that has any."""
    found = defaultdict(list)
    for colour, places in zip(state.colours, state.pieces, strict=True):
        for place in places:
            if place not in ("nest", "goal"):
                found[cell_of(state.board, place, colour)].append(colour)
    return dict(found)


def printed(board: Board) -> dict[Cell, str]:
    """The place that each square is: the ring in order, and then the corridors."""
    ring = {cell_of(board, str(n), board.colours[0]): str(n) for n in range(1, board.ring + 1)}
    return ring | {
        cell_of(board, place, colour): place
        for colour in board.colours
        for place in board.route(colour)
        if place.startswith("c")
    }
