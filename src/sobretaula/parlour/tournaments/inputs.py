"""The requests that make a tournament, pair it and give its results."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictBool, StrictInt

from sobretaula.core.record import TimeControl
from sobretaula.parlour.clubs.fields import (
    MAX_TEAM,
    GameName,
    Number,
    Options,
    Places,
    Resendable,
    System,
    Team,
    Title,
)
from sobretaula.parlour.tournaments.actions import (
    EntrantLimit,
    FinalSize,
    GroupCount,
    Minutes,
    RoundCount,
)
from sobretaula.parlour.tournaments.model import MAX_ENTRANTS, MAX_TABLE_SIZE, BestOf, Venue
from sobretaula.parlour.tournaments.rounds import Settling

Score: TypeAlias = Annotated[StrictInt, Field(ge=0, le=1_000_000)]


class NewTournament(Resendable):
    """Entrants are in order of seeding. Without `rules`, the club's house rules hold."""

    name: Title
    game: GameName
    system: System
    entrants: Annotated[list[Team], Field(max_length=MAX_ENTRANTS)]
    on: Venue
    team_names: Annotated[list[Title | None], Field(max_length=MAX_ENTRANTS)] | None = None
    team_size: Annotated[StrictInt, Field(ge=1, le=MAX_TEAM)] | None = None
    rules: Options | None = None
    rounds: RoundCount | None = None
    table_size: Annotated[StrictInt, Field(ge=2, le=MAX_TABLE_SIZE)] = 2
    clock: TimeControl | None = None
    legs: Literal[1, 2] = 1
    groups: GroupCount | None = None
    final: FinalSize = 0
    best_of: BestOf = 1
    third_place: StrictBool = False
    minutes: Minutes | None = None
    sign_up: EntrantLimit | None = None
    public: StrictBool = False


class NextRound(Resendable):
    """With `round`, it is refused unless that is the one to come."""

    round: Number | None = None
    #: How to settle a tie for the last places in the knockout.
    ties: Settling = "lots"


class GameResult(Resendable):
    places: Places
    scores: Annotated[list[Score], Field(max_length=MAX_TABLE_SIZE)] | None = None
