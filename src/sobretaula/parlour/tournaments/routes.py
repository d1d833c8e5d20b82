"""Tournaments: making one, pairing its rounds, its results, and following it."""

import time
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.errors import NotAllowedError, NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.feed import Feed
from sobretaula.parlour.api.feed_routes import add_feed
from sobretaula.parlour.clubs import export
from sobretaula.parlour.clubs.access import CSV, PDN, Language, download, organiser
from sobretaula.parlour.clubs.club import Club, Member
from sobretaula.parlour.clubs.pdn import pdn_of
from sobretaula.parlour.clubs.stored import StoredTournament
from sobretaula.parlour.clubs.views import CreatedInClub
from sobretaula.parlour.context import NEEDS_TOKEN, Context, as_json, context, key_of
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.live.store import Commit, Store
from sobretaula.parlour.tournaments import actions, planning, results
from sobretaula.parlour.tournaments import views as wire
from sobretaula.parlour.tournaments.actions import EnterAction, TournamentAction
from sobretaula.parlour.tournaments.model import Tournament

router = APIRouter(prefix="/api")
_one = APIRouter(prefix=router.prefix + "/tournaments/{tournament_id}")

#: Five rounds of the largest Swiss at once, and then one every few minutes.
ROUND_TABLES = limits.Rate("server.limit.tables", burst=1000, a_second=1)


class TournamentFeed(Feed[StoredTournament, TournamentAction]):
    parameter = "tournament_id"
    view_type = wire.TournamentView
    action_type = TournamentAction

    def store(self, parts: Context) -> Store[StoredTournament]:
        return parts.clubs.tournaments.store

    async def prepare(self, parts: Context, room: Room[StoredTournament]) -> None:
        room.notes[Club] = (await parts.clubs.store.get(room.value.club)).club

    def view(self, parts: Context, room: Room[StoredTournament], key: str | None) -> bytes:
        stored = room.value
        seq, shared = room.notes.get(wire.SharedView, (None, None))
        if seq != stored.seq:
            shared = wire.shared_view(stored.tournament)
            room.notes[wire.SharedView] = stored.seq, shared
        return to_json(wire.tournament_view(stored, shared, room.notes[Club], key, time.time()))

    async def act(
        self, connection: HTTPConnection, thing_id: str, action: TournamentAction, key: str
    ) -> Room[StoredTournament]:
        def edit(tournament: Tournament, club: Club, _: Member) -> Tournament:
            club.check_organiser(key)
            after = actions.apply(tournament, action, time.time())
            if isinstance(action, EnterAction):
                club.check_members(action.members)
            planning.check_present(after, tournament, club)
            return after

        tournaments = context(connection).clubs.tournaments
        return await tournaments.change(thing_id, key, edit, _once(key, action.id))

    def takes_part(self, value: StoredTournament, key: str | None) -> bool:
        """A stranger is sent away by the view."""
        return key is not None


_FEED = TournamentFeed()
add_feed(_one, _FEED)


@router.post(
    "/clubs/{club_id}/tournaments",
    status_code=201,
    response_model=CreatedInClub,
    openapi_extra=NEEDS_TOKEN,
)
async def create(club_id: str, new: wire.NewTournament, request: Request) -> Response:
    """Make a tournament. No round is paired yet."""
    parts, visit = context(request), await organiser(request, club_id)
    tournament_id, _ = parts.for_request(f"tournament {club_id}", visit.key, new.id)
    tournament = planning.planned(
        visit.club, **{name: value for name, value in new if name != "id"}
    )
    host = visit.club.check_organiser(visit.key).id
    await parts.clubs.tournaments.store.create(
        StoredTournament(tournament_id, club_id, tournament, host)
    )
    return as_json(CreatedInClub(id=tournament_id), 201)


@_one.post("/rounds", response_model=wire.TournamentView, openapi_extra=NEEDS_TOKEN)
async def pair(
    tournament_id: str, request: Request, asked: wire.NextRound | None = None
) -> Response:
    """Pair the next round, and lay its tables. Refused while a game is open, or at the end."""
    parts, key, asked = context(request), await key_of(request), asked or wire.NextRound()

    def charge(tournament: Tournament) -> None:
        entrants, plan = len(tournament.present), tournament.plan
        parts.limits.spend(limits.THINKING, request, 1 + entrants // 4)
        if plan.on == "screens":
            parts.limits.spend(ROUND_TABLES, request, entrants // plan.table_size)

    once = _once(key, asked.id)
    room = await parts.clubs.tournaments.pair(tournament_id, key, asked.round, once, charge)
    return as_json(await _FEED.answer(parts, room, key))


@_one.put("/games/{game_id}", response_model=wire.TournamentView, openapi_extra=NEEDS_TOKEN)
async def enter(
    tournament_id: str, game_id: str, result: wire.GameResult, request: Request
) -> Response:
    """An organiser enters or corrects a result. A player's counts once a rival sends the same."""
    parts, key = context(request), await key_of(request)

    def edit(tournament: Tournament, club: Club, member: Member) -> Tournament:
        number = int(game_id) if game_id.isdecimal() and len(game_id) < 10 else 0
        if member.organiser:
            return results.enter(tournament, number, result.places)
        if (entrant := tournament.entrant_of(club.aliases(member.id))) is None:
            raise NotAllowedError(Message("tournament.not_your_game"))
        return results.claim(tournament, number, result.places, entrant)

    room = await parts.clubs.tournaments.change(tournament_id, key, edit, _once(key, result.id))
    return as_json(await _FEED.answer(parts, room, key))


@_one.delete("", status_code=204, openapi_extra=NEEDS_TOKEN)
async def delete(tournament_id: str, request: Request) -> None:
    """Delete a tournament. The games that were played still count in the club."""
    tournaments, key = context(request).clubs.tournaments, await key_of(request)
    (await tournaments.with_club(tournament_id))[1].check_organiser(key)

    async def fill(commit: Commit) -> None:
        await commit.delete(tournaments.store, tournament_id)

    await tournaments.store.together(tournament_id, fill)


@_one.get("/csv", openapi_extra=NEEDS_TOKEN, **CSV)
async def csv(
    tournament_id: str,
    request: Request,
    sheet: Literal["standings", "games", "cross"] = "standings",
    language: Language = "en",
) -> Response:
    parts, (tournament, club) = context(request), await _reading(request, tournament_id)
    parts.limits.spend(limits.THINKING, request)
    file = await parts.engines.run(export.tournament_sheet, sheet, tournament, club.names, language)
    return download(file, f"{sheet}.csv")


@_one.get("/pdn", openapi_extra=NEEDS_TOKEN, **PDN)
async def pdn(tournament_id: str, request: Request, language: Language = "en") -> Response:
    """The games that were decided on screens."""
    tournament, _ = await _reading(request, tournament_id)
    if catalog.game(tournament.plan.game).pdn is None:
        raise NotFoundError(Message("clubs.no_games"))
    games = [
        (game.table, each.started_at, number)
        for number, each in enumerate(tournament.rounds, 1)
        for game in each.games
        if game.table and game.places
    ]
    return await pdn_of(request, tournament.plan.name, games, language)


async def _reading(request: Request, tournament_id: str) -> tuple[Tournament, Club]:
    key = await key_of(request)
    stored, club = await context(request).clubs.tournaments.with_club(tournament_id)
    club.role(key)
    return stored.tournament, club


def _once(key: str, request_id: str | None) -> str | None:
    return request_id and tokens.request_key(key, request_id)


router.routes += _one.routes
