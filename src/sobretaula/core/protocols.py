"""What the states and the bots of all games have in common."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

MoveT = TypeVar("MoveT", covariant=True)
StateT = TypeVar("StateT", contravariant=True)


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended.

    `winners` are seats, and none means a draw. `reason` is a fixed word, such as
    ``"resignation"``. `ranking` lists the seats by place, in a game played on for places.
    """

    winners: tuple[int, ...]
    reason: str
    ranking: tuple[int, ...] = ()


@dataclass(frozen=True)
class Analysis(Generic[MoveT]):
    """A move and its value, which unpacks as ``move, value``. Each game adds its own detail.

    The value is the mover's chance of winning, a draw counting half. In a game played alone it
    is the expected final score.
    """

    move: MoveT
    value: float

    def __iter__(self) -> Iterator[Any]:
        return iter((self.move, self.value))


class Moment(Protocol):
    """Who must do what."""

    @property
    def players(self) -> int:
        """How many seats there are, those that resigned included."""

    @property
    def turn(self) -> int:
        """The seat that must throw or play."""

    @property
    def dice_due(self) -> int:
        """How many dice must be thrown now."""

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, if it has."""


class State(Moment, Protocol):
    """A moment of a game: an immutable value that knows nothing of clocks, chance or people."""

    def moves(self) -> Sequence[Any]:
        """The legal moves: none while dice are due or after the end, else at least one."""

    def throw(self, dice: Iterable[int]) -> Self:
        """The state after these faces come up."""

    def play(self, move: Any) -> Self:
        """The state after a move, given as one of `moves` or as its text."""

    def resign(self, seat: int) -> Self:
        """The state after that seat leaves."""


class Bot(Protocol[StateT]):
    """A computer player. It sees a state and nothing more."""

    def choose(self, state: StateT) -> Any:
        """The move that it plays."""

    def analyse(self, state: StateT) -> Sequence[Analysis[Any]]:
        """Every legal move with its value, best first."""

    def evaluate(self, state: StateT) -> tuple[float, ...]:
        """Every seat's chance of winning, a draw counting half."""
