"""An optional part of a `Game`: tables of solved endings."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, TypeAlias

#: Told how many entries are done, and of how many.
Progress: TypeAlias = Callable[[int, int], object]


class Endgames(Protocol):
    @property
    def game(self) -> str:
        """The name of the game whose endings these are."""

    def build(self, rules: Any, pieces: int, progress: Progress | None = None) -> Path:
        """Put the tables for up to so many pieces in the cache, and give their file."""
