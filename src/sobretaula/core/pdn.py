"""An optional part of a `Game`: reading and writing its games as PDN files."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Protocol

from sobretaula.core.rules import HouseRules
from sobretaula.locales import Message

if TYPE_CHECKING:
    from sobretaula.core.move_tree import GameTree
    from sobretaula.core.record import Player, Record


class PdnGame(Protocol):
    """One game of a file, replayed up to its first error."""

    @property
    def status(self) -> str:
        """One of "ok", "illegal", "ambiguous", "unsupported" and "invalid"."""

    @property
    def message(self) -> Message | None:
        """What stopped the game, with its place in the file."""

    @property
    def rules(self) -> HouseRules: ...

    @property
    def players(self) -> "tuple[Player, ...]":
        """By seat."""

    @property
    def about(self) -> list[str]:
        """Its event, round and date, those that are known."""

    @property
    def names(self) -> list[str]:
        """By seat, as they are written: "" for one that is not."""

    @property
    def event(self) -> str: ...

    @property
    def date(self) -> str:
        """As it is written."""

    @property
    def result(self) -> str:
        """Such as "1-0", or "*" for a game with none."""

    @property
    def winners(self) -> tuple[int, ...] | None:
        """The seats that the result gives the game to: none for a draw, and None for no result."""

    @property
    def moves(self) -> tuple[str, ...]:
        """The legal moves, up to the first error."""

    @property
    def plies(self) -> int:
        """How many moves are legal: more than `moves`, if a position was set up on the way."""

    @property
    def comments(self) -> Mapping[int, str]:
        """The comments on those moves, by how many moves come before each."""

    @property
    def start_fen(self) -> str | None:
        """The first position, or None if the game could not begin."""

    @property
    def fen(self) -> str | None:
        """The position reached, or None if the game could not begin."""

    def positions(self) -> list[str]:
        """`start_fen`, and the position after each of `moves`."""

    def named(self, names: Sequence[str]) -> "PdnGame":
        """The same game with these players, by seat."""

    def to_record(self) -> "Record":
        """The game up to its first error. Raises `RecordError` if it could not begin."""

    def to_text(self) -> str:
        """The game as a file of its own."""


class PdnFile(Protocol):
    @property
    def games(self) -> Sequence[PdnGame]: ...

    @property
    def preset(self) -> str:
        """The rules used for the games that name none."""

    @property
    def untyped(self) -> int:
        """How many games name no rules."""

    @property
    def notices(self) -> Sequence[Message]:
        """Each place, outside the games, with text that may be a move and was not read."""


class Pdn(Protocol):
    @property
    def game(self) -> str:
        """The name of the game whose files these are."""

    def read(self, data: bytes, preset: str | None = None) -> PdnFile:
        """Every game of a file. Raises `RecordError` if it has none, or is past a limit."""

    def export(
        self,
        record: "Record",
        language: str,
        played_on: date | None = None,
        *,
        event: str | None = None,
        round: int | None = None,
        winners: tuple[int, ...] | None = None,
    ) -> str:
        """A record as the text of a file. `language` is for the computers' names and comments.

        `winners` are the seats that an arbiter declared the winners: none, for a draw.
        """

    def read_tree(self, data: bytes, preset: str | None = None) -> "GameTree":
        """A file's first game, with its variations. Raises `RecordError` if it could not begin."""

    def write_tree(self, tree: "GameTree") -> str:
        """The text of a file. Raises the error of an illegal move that is not marked as one."""
