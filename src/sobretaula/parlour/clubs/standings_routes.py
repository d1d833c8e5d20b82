"""A club's results, and the figures that follow from them."""

import time
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from sobretaula import catalog
from sobretaula.core.errors import ConflictError, NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.clubs import export
from sobretaula.parlour.clubs import standings_views as wire
from sobretaula.parlour.clubs.access import CSV, PDN, Visit, download, organiser, reader
from sobretaula.parlour.clubs.fields import Id
from sobretaula.parlour.clubs.pdn import MAX_GAMES, pdn_of
from sobretaula.parlour.clubs.results import by_hand, figures, ledger, rows
from sobretaula.parlour.clubs.results.figures import Scope, Tally
from sobretaula.parlour.clubs.results.result import Result
from sobretaula.parlour.clubs.views import CreatedInClub
from sobretaula.parlour.context import NEEDS_TOKEN, as_json, context
from sobretaula.parlour.live.store import Commit

router = APIRouter(prefix="/api/clubs/{club_id}")

BEST_SHEETS = 20

#: In hints.
_EXPORT_COST = 100


@router.post("/results", status_code=201, response_model=CreatedInClub, openapi_extra=NEEDS_TOKEN)
async def add(club_id: str, new: wire.NewResult, request: Request) -> Response:
    """A result from a real board."""
    parts, visit = context(request), await organiser(request, club_id)
    result_id, _ = parts.for_request(f"result {club_id}", visit.key, new.id)
    given, clubs = new.model_dump(exclude={"id"}, exclude_none=True), parts.clubs.store

    async def fill(commit: Commit) -> None:
        club = (await commit.get(clubs, club_id)).club
        result = by_hand.new(club, result_id, time.time(), **given)
        await ledger.write(commit, clubs, club_id, {result_id: lambda old: old or result})

    await clubs.together(club_id, fill)
    return as_json(CreatedInClub(id=result_id), 201)


@router.patch("/results/{result_id}", response_model=wire.ResultView, openapi_extra=NEEDS_TOKEN)
async def correct(
    club_id: str, result_id: Id, asked: wire.ResultCorrection, request: Request
) -> Response:
    """Correct a result, void it or restore it. What it was stays in its trace."""
    parts, visit = context(request), await organiser(request, club_id)
    given, clubs = asked.model_dump(exclude={"id", "note"}, exclude_none=True), parts.clubs.store
    if "scores" in asked.model_fields_set:
        given["scores"] = asked.scores

    async def fill(commit: Commit) -> None:
        stored = await commit.get(clubs, club_id)
        by = stored.club.check_organiser(visit.key).id

        def corrected(old: Result | None) -> Result:
            if old is None:
                raise NotFoundError(Message("clubs.no_result"))
            if old.tournament in stored.listing.tournament_ids and given.keys() - {
                "void",
                "scores",
            }:
                raise ConflictError(Message("clubs.in_tournament"))
            return by_hand.corrected(stored.club, old, time.time(), by, asked.note, **given)

        await ledger.write(commit, clubs, club_id, {result_id: corrected}, visit.once(asked.id))

    room = await clubs.together(club_id, fill, visit.once(asked.id))
    found = await parts.hub.database.read(lambda c: rows.by_id(c, club_id, [result_id]))
    if not found:  # Another request had the same id.
        raise NotFoundError(Message("clubs.no_result"))
    return as_json(wire.result_views(found.values(), room.value)[0])


@router.get("/results", response_model=wire.ResultList, openapi_extra=NEEDS_TOKEN)
async def results(
    club_id: str, request: Request, asked: Annotated[wire.ResultsQuery, Query()]
) -> Response:
    """The latest first, a page at a time."""
    _, scope = await _reading(request, club_id, asked)
    found = await context(request).hub.database.read(
        lambda c: figures.listed(c, scope, asked.limit + 1, asked.before, asked.member)
    )
    page, stored = found[: asked.limit], (await reader(request, club_id)).stored
    more = page[-1].number if len(found) > len(page) else None
    return as_json(wire.ResultList(results=wire.result_views(page, stored), next=more))


@router.get("/standings", response_model=wire.ClubStandings, openapi_extra=NEEDS_TOKEN)
async def standings(
    club_id: str, request: Request, asked: Annotated[wire.Period, Query()]
) -> Response:
    """Of one game or of all, between two times or ever."""
    return as_json(await _standings(request, club_id, asked))


@router.get("/members/{member_id}", response_model=wire.MemberRecord, openapi_extra=NEEDS_TOKEN)
async def record(
    club_id: str, member_id: str, request: Request, asked: Annotated[wire.Period, Query()]
) -> Response:
    """One member's figures: their rating's chart, head to head, and best sheets."""
    parts, (visit, scope) = context(request), await _reading(request, club_id, asked)
    whose = visit.club.by_id.get(member_id) or visit.club.member(member_id)
    await parts.clubs.background.rated(visit.stored)
    tallies, chart, rivals, sheets = await parts.hub.database.read(
        lambda c: (
            figures.tallies(c, scope, whose.id),
            figures.chart(c, scope, whose.id),
            figures.rivalries(c, scope, whose.id),
            figures.best_sheets(c, scope, BEST_SHEETS // 4, whose.id),
        )
    )
    club = (await reader(request, club_id)).club
    answer: wire.MemberRecord = {
        **wire.standing(next(iter(tallies), Tally(whose.id)), whose.name),
        "chart": [{"at": at, "rating": rating} for at, rating in chart],
        "rivals": wire.rivals(rivals, club),
        "sheets": wire.sheets(sheets, club),
    }
    return as_json(answer)


@router.get("/sheets", response_model=wire.BestSheets, openapi_extra=NEEDS_TOKEN)
async def sheets(
    club_id: str, request: Request, asked: Annotated[wire.Period, Query()]
) -> Response:
    """The highest scores, in the games that have them."""
    _, scope = await _reading(request, club_id, asked)
    read = context(request).hub.database.read
    found = await read(lambda c: figures.best_sheets(c, scope, BEST_SHEETS))
    return as_json(
        wire.BestSheets(sheets=wire.sheets(found, (await reader(request, club_id)).club))
    )


@router.get("/luck", response_model=wire.LuckAndSkill, openapi_extra=NEEDS_TOKEN)
async def luck(club_id: str, request: Request, asked: Annotated[wire.Period, Query()]) -> Response:
    """Who plays best and who is luckiest, from the reviews of the club's tables."""
    parts, (visit, scope) = context(request), await _reading(request, club_id, asked)
    parts.clubs.background.review(visit.stored)
    games = await parts.hub.database.read(
        lambda c: [wire.game_luck(*each, visit.club) for each in figures.reviewed(c, scope).items()]
    )
    games.sort(key=lambda each: list(catalog.GAMES).index(each["game"]))
    return as_json(wire.LuckAndSkill(games=games, pending=visit.stored.ledger.reviews_due))


@router.get("/standings/csv", openapi_extra=NEEDS_TOKEN, **CSV)
async def standings_csv(
    club_id: str, request: Request, asked: Annotated[wire.ExportQuery, Query()]
) -> Response:
    found = (await _standings(request, club_id, asked))["rows"]
    listed = [(row["name"], row["played"], row["won"], row["rating"]) for row in found]
    return download(export.club_standings(listed, asked.language), "standings.csv")


@router.get("/results/csv", openapi_extra=NEEDS_TOKEN, **CSV)
async def results_csv(
    club_id: str, request: Request, asked: Annotated[wire.ExportQuery, Query()]
) -> Response:
    """A row for each player of each result, oldest first."""
    parts, (_, scope) = context(request), await _reading(request, club_id, asked)
    parts.limits.spend(limits.THINKING, request, _EXPORT_COST)
    stored = await parts.hub.database.read(lambda c: figures.as_stored(c, scope))
    names = (await reader(request, club_id)).club.names
    file = await parts.engines.run(export.club_results, stored, names, asked.language)
    return download(file, "results.csv")


@router.get("/pdn", openapi_extra=NEEDS_TOKEN, **PDN)
async def pdn(
    club_id: str, request: Request, asked: Annotated[wire.ExportQuery, Query()]
) -> Response:
    """Every game that has PDN, was played on screens and still has its table."""
    asked = asked.model_copy(update={"game": catalog.pdn().game})
    visit, scope = await _reading(request, club_id, asked)
    read = context(request).hub.database.read
    found = await read(lambda c: figures.with_tables(c, scope, MAX_GAMES + 1))
    games = [(r.played_at or "", r.facts.at, None) for r in reversed(found) if not r.facts.void]
    return await pdn_of(request, visit.club.name, games, asked.language)


async def _reading(request: Request, club_id: str, asked: wire.Period) -> tuple[Visit, Scope]:
    visit = await reader(request, club_id)
    game = catalog.game(asked.game).name if asked.game else None
    return visit, Scope(club_id, game, asked.since, asked.until)


async def _standings(request: Request, club_id: str, asked: wire.Period) -> wire.ClubStandings:
    parts, (visit, scope) = context(request), await _reading(request, club_id, asked)
    rated = await parts.clubs.background.rated(visit.stored)
    tallies = await parts.hub.database.read(lambda c: figures.tallies(c, scope))
    return {"rows": wire.standing_rows(tallies, visit.club), "rating_in_progress": not rated}
