"""An optional part of a `Game`: an opening book."""

from typing import Any, NamedTuple, Protocol


class BookMove(NamedTuple):
    """As in an analysis, `score` and `value` are for the mover, and a draw counts half."""

    move: str
    score: int
    value: float


class Book(Protocol):
    def moves(self, state: Any) -> tuple[BookMove, ...]:
        """Every legal move, best first, or none outside the book. It does not search."""
