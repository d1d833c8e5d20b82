"""An optional part of a `Game`: tables of solved endings."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeAlias

#: Told how many entries are done, and of how many.
Progress: TypeAlias = Callable[[int, int], object]


class Proof(NamedTuple):
    #: 1, 0 or -1 for the player to move, under the game's own draw rules.
    result: int
    #: The moves to the end of the game, with the loser resisting. A draw has none.
    line: tuple[str, ...]


class Endgames(Protocol):
    @property
    def game(self) -> str:
        """The name of the game whose endings these are."""

    def build(self, rules: Any, pieces: int, progress: Progress | None = None) -> Path:
        """Put the tables for up to so many pieces in the cache, and give their file."""

    def pieces_built(self, rules: Any) -> int:
        """The pieces of the largest tables in the cache, or 0."""

    def proof(self, state: Any, seconds: float = 0.4) -> Proof | None:
        """How the game must end, if the tables or a search of so many seconds can tell."""
