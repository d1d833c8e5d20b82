"""What a game's coach knows of one position."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

from sobretaula.core.protocols import Analysis, State
from sobretaula.locales import Message

S_contra = TypeVar("S_contra", bound=State, contravariant=True)


class Coach(Protocol[S_contra]):
    """Judges play for hints and reviews: repeatably, and fast enough for a whole game."""

    def analyse(self, state: S_contra) -> Sequence[Analysis[Any]]:
        """Every legal move with its value, best first."""

    def evaluate(self, state: S_contra) -> tuple[float, ...]:
        """Every seat's value, in the unit of `analyse`, while dice are due and at the end too."""

    def luck(self, state: S_contra, dice: Sequence[int]) -> float:
        """The thrower's value after these dice, less its mean over all throws."""

    def explain(self, state: S_contra, move: Any) -> Message:
        """Why a legal move is good, using only facts of the position."""
