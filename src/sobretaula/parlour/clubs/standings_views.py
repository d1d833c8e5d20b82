"""A club's results and the figures made from them: what is asked, and what is answered."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from sobretaula import catalog
from sobretaula.parlour.clubs.access import Visit
from sobretaula.parlour.clubs.fields import (
    MAX_SIDES,
    GameName,
    Id,
    Note,
    Places,
    Resendable,
    Team,
    Time,
)
from sobretaula.parlour.clubs.results import luck
from sobretaula.parlour.clubs.results.figures import Rivalry, Sheet, Tally
from sobretaula.parlour.clubs.results.result import Edit, Facts, Player, Result

Sides = Annotated[list[Team], Field(min_length=2, max_length=MAX_SIDES)]
Scores = Annotated[
    list[Annotated[StrictInt, Field(ge=0, le=9999)] | None], Field(max_length=MAX_SIDES)
]


class Period(BaseModel):
    """One game or all of them, from `since` up to `until`."""

    game: GameName | None = None
    since: Time | None = None
    until: Time | None = None


class ResultsQuery(Period):
    member: Id | None = None
    before: Annotated[int, Field(ge=0, lt=2**31)] | None = None
    limit: Annotated[int, Field(ge=1, le=200)] = 50


class ExportQuery(Period):
    language: Literal["ca", "es", "en"] = "en"


class StandingsExport(ExportQuery):
    order: Literal["rating", "won", "played"] = "rating"


class ResultsExport(ExportQuery):
    order: Literal["oldest", "latest"] = "oldest"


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
    #: The name of the member who made it, or None if it followed from a planilla.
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
    unrated: Literal["hints", "stand_in", "unfinished", "practice", "no_moves", "no_rival"] | None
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
    sureness: luck.Sureness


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


def standing(tally: Tally, name: str) -> StandingRow:
    return {
        "member": tally.member,
        "name": name,
        "played": tally.played,
        "won": tally.won,
        "rating": tally.rating.points,
        "provisional": tally.rating.provisional,
    }


def standing_rows(tallies: Iterable[Tally], visit: Visit) -> list[StandingRow]:
    """Without those who have left the club."""
    names = _present(visit)
    return [standing(t, names[t.member]) for t in tallies if t.played and t.member in names]


def sheets(found: Iterable[Sheet], visit: Visit) -> list[BestSheet]:
    names = visit.names
    return [
        {
            "member": sheet.member,
            "name": names[sheet.member],
            "game": sheet.game,
            "score": sheet.score,
            "at": sheet.at,
            "result": sheet.result,
        }
        for sheet in found
    ]


def rivals(found: Iterable[Rivalry], visit: Visit) -> list[HeadToHead]:
    names = visit.names
    return [
        {"member": member, "name": names[member], "won": won, "drawn": drawn, "lost": lost}
        for member, won, drawn, lost in found
    ]


def game_luck(game: str, reviewed: Iterable[luck.Reviewed], visit: Visit) -> GameLuck:
    names, has_dice = _present(visit), catalog.game(game).has_dice
    table = luck.rows(each for each in reviewed if each.member in names)
    return {
        "game": game,
        "rows": [
            {
                "member": row.member,
                "name": names[row.member],
                "games": row.error.games,
                "error": row.error.value,
                "luck": row.luck.value if has_dice else None,
            }
            for row in table
        ],
        "best": _leader(luck.best(table)),
        "luckiest": _leader(luck.luckiest(table)) if has_dice else None,
    }


def result_views(results: Iterable[Result], visit: Visit) -> list[ResultView]:
    members, names, listed = visit.club.by_id, visit.names, visit.stored.listing.tournament_ids

    def player(who: Player) -> ResultPlayer:
        member = members[who.member] if who.member else None
        return {
            "member": member.id if member else None,
            "name": names.get(who.member or who.guest or "", who.name),
            "bot": who.bot,
        }

    def facts(of: Facts) -> ResultFacts:
        return {
            "game": of.game,
            "at": of.at,
            "sides": [[player(who) for who in side] for side in of.sides],
            "places": list(of.places),
            "scores": None if of.scores is None else list(of.scores),
            "void": of.void,
        }

    def edit(made: Edit) -> ResultEdit:
        by = names[made.by] if made.by else None
        return {"at": made.at, "by": by, "note": made.note, "before": facts(made.before)}

    return [
        {
            **facts(result.facts),
            "id": result.id,
            "number": result.number,
            "source": result.source,
            "played_at": result.played_at,
            "tournament": result.tournament if result.tournament in listed else None,
            "unrated": result.facts.unrated or (None if result.facts.has_rivals else "no_rival"),
            "trace": [edit(made) for made in result.trace],
        }
        for result in results
    ]


def _present(visit: Visit) -> dict[str, str]:
    return {member.id: member.name(visit.people) for member in visit.club.active}


def _leader(leader: luck.Leader) -> LuckLeader:
    return {"member": leader.member, "sureness": leader.sureness}
