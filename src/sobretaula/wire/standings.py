"""A club's results and the figures made from them: what is asked, and what is answered."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from sobretaula.clubs.fields import MAX_SIDES, GameName, Note, Places, Resendable, Team, Time
from sobretaula.clubs.luck import Sureness

Sides = Annotated[list[Team], Field(min_length=2, max_length=MAX_SIDES)]
Scores = Annotated[
    list[Annotated[StrictInt, Field(ge=0, le=9999)] | None], Field(max_length=MAX_SIDES)
]


class NewResult(Resendable):
    """A side is a member or a team. Equal places are a tie. `at` is now unless it is given."""

    game: GameName
    sides: Sides
    places: Places
    scores: Scores | None = None
    at: Time | None = None


class ResultCorrection(Resendable):
    """Changes the fields that it has. `note` says why, for the trace."""

    game: GameName | None = None
    sides: Sides | None = None
    places: Places | None = None
    scores: Scores | None = None
    at: Time | None = None
    void: StrictBool | None = None
    note: Note = ""


class ResultPlayer(TypedDict):
    """A member; or a guest, who has only a name; or a computer."""

    member: str | None
    name: str | None
    bot: int | None


class ResultFacts(TypedDict):
    game: str
    at: float
    sides: list[list[ResultPlayer]]
    places: list[int]
    scores: list[int | None] | None
    void: bool


class ResultEdit(TypedDict):
    at: float
    #: The name of the member who made it, or None if it followed from a planilla or a tournament.
    by: str | None
    note: str
    before: ResultFacts


class ResultView(ResultFacts):
    id: str
    #: Counts the club's results from 1.
    number: int
    source: Literal["hand", "table", "planilla", "tournament"]
    #: The table or the planilla, which may since have been deleted.
    played_at: str | None
    tournament: str | None
    #: Why it leaves the ratings alone, if it does.
    unrated: Literal["hints", "stand_in", "unfinished", "no_rival"] | None
    #: Oldest first.
    trace: list[ResultEdit]


class ResultList(TypedDict):
    #: Newest first.
    results: list[ResultView]
    #: The `before` that gives the next page, if there is one.
    next: int | None


class StandingRow(TypedDict):
    member: str
    name: str
    played: int
    won: int
    #: At the end of the period. Everyone starts at 1500.
    rating: int
    provisional: bool


class ClubStandings(TypedDict):
    #: Those who played, by rating.
    rows: list[StandingRow]
    #: The ratings are still being worked out again, after an old result was changed.
    rating_in_progress: bool


class RatingPoint(TypedDict):
    at: float
    rating: int


class HeadToHead(TypedDict):
    """How often the member finished ahead of a rival, level, or behind."""

    member: str
    name: str
    won: int
    drawn: int
    lost: int


class BestSheet(TypedDict):
    member: str
    name: str
    game: str
    score: int
    at: float
    result: str


class BestSheets(TypedDict):
    sheets: list[BestSheet]


class MemberRecord(StandingRow):
    #: After each rated game, thinned to 200 points.
    chart: list[RatingPoint]
    #: The most met first.
    rivals: list[HeadToHead]
    sheets: list[BestSheet]


class LuckRow(TypedDict):
    """Means by the game, in chances of winning: 0.12 is twelve points in a hundred."""

    member: str
    name: str
    games: int
    error: float
    #: None in a game without dice.
    luck: float | None


class LuckLeader(TypedDict):
    member: str | None
    sureness: Sureness


class GameLuck(TypedDict):
    game: str
    #: The best player first.
    rows: list[LuckRow]
    best: LuckLeader
    luckiest: LuckLeader | None


class LuckAndSkill(TypedDict):
    games: list[GameLuck]
    #: How many finished tables are still being reviewed.
    pending: int
