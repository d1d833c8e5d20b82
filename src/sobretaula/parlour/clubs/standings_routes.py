"""A club's results, and the figures that follow from them."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from sobretaula import catalog
from sobretaula.parlour import limits
from sobretaula.parlour.api.requests import CSV, NEEDS_TOKEN, PDN, Calling, as_json, download
from sobretaula.parlour.calls import Call
from sobretaula.parlour.clubs import export
from sobretaula.parlour.clubs import standings_views as wire
from sobretaula.parlour.clubs.access import Visit, reader
from sobretaula.parlour.clubs.fields import Id
from sobretaula.parlour.clubs.pdn import MAX_GAMES, of_club, pdn_of
from sobretaula.parlour.clubs.results import entering, figures
from sobretaula.parlour.clubs.results.figures import Scope, Tally
from sobretaula.parlour.clubs.views import CreatedInClub

router = APIRouter(prefix="/api/clubs/{club_id}")

BEST_SHEETS = 20

#: In hints.
_EXPORT_COST = 100


@router.post("/results", status_code=201, response_model=CreatedInClub, openapi_extra=NEEDS_TOKEN)
async def add(club_id: str, new: wire.NewResult, call: Calling) -> Response:
    """A result from a real board."""
    return as_json(CreatedInClub(id=await entering.add(call, club_id, new)), 201)


@router.patch("/results/{result_id}", response_model=wire.ResultView, openapi_extra=NEEDS_TOKEN)
async def correct(
    club_id: str, result_id: Id, asked: wire.ResultCorrection, call: Calling
) -> Response:
    """Correct a result, void it or restore it. What it was stays in its trace."""
    return as_json(await entering.correct(call, club_id, result_id, asked))


@router.get("/results", response_model=wire.ResultList, openapi_extra=NEEDS_TOKEN)
async def results(
    club_id: str, call: Calling, asked: Annotated[wire.ResultsQuery, Query()]
) -> Response:
    """The latest first, a page at a time."""
    _, scope = await _reading(call, club_id, asked)
    found = await call.parlour.hub.database.read(
        lambda c: figures.listed(c, scope, asked.limit + 1, asked.before, asked.member)
    )
    page, visit = found[: asked.limit], await _visit(call, club_id)
    more = page[-1].number if len(found) > len(page) else None
    return as_json(wire.ResultList(results=wire.result_views(page, visit), next=more))


@router.get("/standings", response_model=wire.ClubStandings, openapi_extra=NEEDS_TOKEN)
async def standings(
    club_id: str, call: Calling, asked: Annotated[wire.Period, Query()]
) -> Response:
    """Of one game or of all, between two times or ever."""
    return as_json(await _standings(call, club_id, asked))


@router.get("/members/{member_id}", response_model=wire.MemberRecord, openapi_extra=NEEDS_TOKEN)
async def record(
    club_id: str, member_id: str, call: Calling, asked: Annotated[wire.Period, Query()]
) -> Response:
    """One member's figures: their rating's chart, head to head, and best sheets."""
    visit, scope = await _reading(call, club_id, asked)
    whose = visit.club.by_id.get(member_id) or visit.club.member(member_id)
    await call.parlour.figures.rated(visit.stored)
    tallies, chart, rivals, sheets = await call.parlour.hub.database.read(
        lambda c: (
            figures.tallies(c, scope, whose.id),
            figures.chart(c, scope, whose.id),
            figures.rivalries(c, scope, whose.id),
            figures.best_sheets(c, scope, BEST_SHEETS // 4, whose.id),
        )
    )
    visit = await _visit(call, club_id)
    answer: wire.MemberRecord = {
        **wire.standing(next(iter(tallies), Tally(whose.id)), whose.name(visit.people)),
        "chart": [{"at": at, "rating": rating} for at, rating in chart],
        "rivals": wire.rivals(rivals, visit),
        "sheets": wire.sheets(sheets, visit),
    }
    return as_json(answer)


@router.get("/sheets", response_model=wire.BestSheets, openapi_extra=NEEDS_TOKEN)
async def sheets(club_id: str, call: Calling, asked: Annotated[wire.Period, Query()]) -> Response:
    """The highest scores, in the games that have them."""
    _, scope = await _reading(call, club_id, asked)
    read = call.parlour.hub.database.read
    found = await read(lambda c: figures.best_sheets(c, scope, BEST_SHEETS))
    return as_json(wire.BestSheets(sheets=wire.sheets(found, await _visit(call, club_id))))


@router.get("/luck", response_model=wire.LuckAndSkill, openapi_extra=NEEDS_TOKEN)
async def luck(club_id: str, call: Calling, asked: Annotated[wire.Period, Query()]) -> Response:
    """Who plays best and who is luckiest, from the reviews of the club's tables."""
    visit, scope = await _reading(call, club_id, asked)
    call.parlour.figures.review(visit.stored)
    games = await call.parlour.hub.database.read(
        lambda c: [wire.game_luck(*each, visit) for each in figures.reviewed(c, scope).items()]
    )
    games.sort(key=lambda each: list(catalog.GAMES).index(each["game"]))
    return as_json(wire.LuckAndSkill(games=games, pending=visit.stored.ledger.reviews_due))


@router.get("/standings/csv", openapi_extra=NEEDS_TOKEN, **CSV)
async def standings_csv(
    club_id: str, call: Calling, asked: Annotated[wire.StandingsExport, Query()]
) -> Response:
    found = (await _standings(call, club_id, asked))["rows"]
    found.sort(key=lambda row: row[asked.order], reverse=True)
    listed = [(row["name"], row["played"], row["won"], row["rating"]) for row in found]
    return download(export.club_standings(listed, asked.language), "standings.csv")


@router.get("/results/csv", openapi_extra=NEEDS_TOKEN, **CSV)
async def results_csv(
    club_id: str, call: Calling, asked: Annotated[wire.ResultsExport, Query()]
) -> Response:
    """A row for each player of each result."""
    _, scope = await _reading(call, club_id, asked)
    call.spend(limits.THINKING, _EXPORT_COST)
    stored = await call.parlour.hub.database.read(lambda c: figures.as_stored(c, scope))
    if asked.order == "latest":
        stored.reverse()
    names = (await _visit(call, club_id)).names
    file = await call.parlour.thinker.run(export.club_results, stored, names, asked.language)
    return download(file, "results.csv")


@router.get("/pdn", openapi_extra=NEEDS_TOKEN, **PDN)
async def pdn(club_id: str, call: Calling, asked: Annotated[wire.ExportQuery, Query()]) -> Response:
    """Every game that has PDN, was played on screens and still has its table."""
    asked = asked.model_copy(update={"game": catalog.pdn().game})
    visit, scope = await _reading(call, club_id, asked)
    games = await call.reading().query(lambda c: of_club(c, scope, MAX_GAMES + 1))
    return await pdn_of(call, visit.club.name, games, asked.language)


async def _visit(call: Call, club_id: str) -> Visit:
    """Asked again after a query, so that it knows every member that the query found."""
    return await reader(call.reading(), club_id, call.caller)


async def _reading(call: Call, club_id: str, asked: wire.Period) -> tuple[Visit, Scope]:
    visit = await _visit(call, club_id)
    game = catalog.game(asked.game).name if asked.game else None
    return visit, Scope(club_id, game, asked.since, asked.until)


async def _standings(call: Call, club_id: str, asked: wire.Period) -> wire.ClubStandings:
    visit, scope = await _reading(call, club_id, asked)
    rated = await call.parlour.figures.rated(visit.stored)
    tallies = await call.parlour.hub.database.read(lambda c: figures.tallies(c, scope))
    return {"rows": wire.standing_rows(tallies, visit), "rating_in_progress": not rated}
