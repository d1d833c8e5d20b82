"""What a game is told before it begins, besides its rules and players."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True, slots=True)
class Handicap:
    """A head start for one seat. Its `size` is one of the game's `handicaps`."""

    seat: int
    size: int


@dataclass(frozen=True, slots=True)
class Setup:
    """How a game begins. `position` is in the game's own notation, such as a FEN.

    With `toss`, the players throw for who starts, in place of `first`.
    """

    first: int = 0
    toss: bool = False
    colours: tuple[str, ...] | None = None
    position: str | None = None
    handicap: Handicap | None = None

    @property
    def is_level(self) -> bool:
        """Whether the players begin as the rules have it, with neither ahead."""
        return self.position is None and self.handicap is None

    def with_handicap_moved(self, order: Sequence[int]) -> Self:
        """For a table of just these seats, in this order: it stays with its player."""
        handicap = self.handicap
        if handicap is None or handicap.seat not in order or len(order) == 1:
            return replace(self, handicap=None)
        return replace(self, handicap=replace(handicap, seat=order.index(handicap.seat)))
