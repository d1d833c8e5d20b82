"""A tournament: what is asked, and what is answered."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt
from typing_extensions import TypedDict

from sobretaula.clubs.club import Role
from sobretaula.clubs.fields import GameName, Number, Options, Places, Resendable, Team, Title
from sobretaula.clubs.tournament.actions import FinalSize, Minutes, RoundCount
from sobretaula.clubs.tournament.model import MAX_ENTRANTS, MAX_TABLE_SIZE, Decider, System, Venue
from sobretaula.clubs.tournament.scoring import TieBreak
from sobretaula.core.record import TimeControl


class NewTournament(Resendable):
    """Entrants are in order of seeding. Without `rules`, the club's house rules hold."""

    name: Title
    game: GameName
    system: System
    entrants: Annotated[list[Team], Field(max_length=MAX_ENTRANTS)]
    on: Venue
    rules: Options | None = None
    rounds: RoundCount | None = None
    table_size: Annotated[StrictInt, Field(ge=2, le=MAX_TABLE_SIZE)] = 2
    clock: TimeControl | None = None
    legs: Literal[1, 2] = 1
    final: FinalSize = 0
    minutes: Minutes | None = None


class NextRound(Resendable):
    """With `round`, it is refused unless that is the one to come."""

    round: Number | None = None


class GameResult(Resendable):
    places: Places


class EntrantView(TypedDict):
    members: list[str]
    names: list[str]
    present: bool
    #: Whether any of its members has a device to play on.
    has_device: bool


class ClaimView(TypedDict):
    entrant: int
    places: Sequence[int]


class TournamentGame(TypedDict):
    id: int
    #: Which table of the room, from 1.
    number: int
    #: The first of them starts.
    entrants: Sequence[int]
    places: Sequence[int] | None
    #: What each entrant scored.
    points: list[float] | None
    on: Venue
    table: str | None
    decided_by: Decider | None
    claim: ClaimView | None
    absent: Sequence[int]
    #: The drawn game that this one plays again.
    replays: int | None


class RoundView(TypedDict):
    games: list[TournamentGame]
    byes: Sequence[int]
    knockout: bool
    started_at: float
    ends_at: float | None


class TournamentStanding(TypedDict):
    entrant: int
    place: int
    points: float
    played: int
    won: int
    tie_breaks: Sequence[float]


class TournamentYou(TypedDict):
    role: Role
    entrant: int | None


class TournamentView(TypedDict):
    id: str
    seq: int
    club: str
    club_name: str
    name: str
    game: str
    system: System
    on: Venue
    rules: dict[str, Any]
    table_size: int
    legs: int
    final: int
    clock: TimeControl | None
    minutes: int | None
    entrants: list[EntrantView]
    rounds: list[RoundView]
    #: How many are still to be paired. A league that is upset may need more.
    rounds_left: int
    over: bool
    #: Best first.
    standings: list[TournamentStanding]
    #: What each of a standing's `tie_breaks` is.
    tie_breaks: Sequence[TieBreak]
    bye_points: float
    #: The server's time, against which to read a round's `ends_at`.
    now: float
    you: TournamentYou
