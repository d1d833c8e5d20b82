"""Tournaments: making one, pairing its rounds, its results, and following it."""

from typing import TYPE_CHECKING, Literal

from fastapi import APIRouter, Response

from sobretaula import catalog
from sobretaula.core.errors import NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.feed import Feed
from sobretaula.parlour.api.feed_routes import add_feed
from sobretaula.parlour.api.fields import Code, Id, Language
from sobretaula.parlour.api.requests import CSV, NEEDS_TOKEN, PDN, Calling, as_json, download
from sobretaula.parlour.calls import Call, Reading
from sobretaula.parlour.clubs import access
from sobretaula.parlour.clubs.pdn import Listed, pdn_of, winners_of
from sobretaula.parlour.clubs.views import CreatedInClub
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.tournaments import export, public_views, running, signing_up, views
from sobretaula.parlour.tournaments.actions import AcceptAction, DeclineAction, TournamentAction
from sobretaula.parlour.tournaments.inputs import GameResult, NewTournament, NextRound
from sobretaula.parlour.tournaments.public_views import PublicTournament
from sobretaula.parlour.tournaments.sign_up_views import NewSignUp, SignUpOffer
from sobretaula.parlour.tournaments.stored import StoredTournament, public_tournament
from sobretaula.parlour.tournaments.views import TournamentView

if TYPE_CHECKING:
    from sobretaula.parlour.context import Parlour

router = APIRouter(prefix="/api")
_one = APIRouter(prefix=router.prefix + "/tournaments/{tournament_id}")


class TournamentFeed(Feed[StoredTournament, TournamentAction]):
    parameter = "tournament_id"
    view_type = TournamentView
    action_type = TournamentAction

    def store(self, parlour: "Parlour") -> Store[StoredTournament]:
        return parlour.tournaments

    async def view(self, reading: Reading, thing_id: str, caller: Caller) -> TournamentView:
        stored, visit = await running.read(reading, thing_id, caller)
        room = await reading.room(reading.parlour.tournaments, thing_id)
        shared = room.cached(views.shared_view, stored.tournament, visit.club, visit.people)
        is_organiser = visit.club.role(visit.key) == "organiser"
        waiting = await signing_up.waiting(reading, thing_id) if is_organiser else []
        history = reading.parlour.hub.identity.history
        return views.tournament_view(stored, shared, visit, waiting, reading.now, history)

    async def act(self, call: Call, thing_id: str, action: TournamentAction) -> None:
        if isinstance(action, AcceptAction | DeclineAction):
            await signing_up.answer(call, thing_id, action)
        else:
            await running.act(call, thing_id, action)

    async def takes_part(self, reading: Reading, thing_id: str, caller: Caller) -> bool:
        """A stranger is sent away by the view."""
        return caller.key() is not None


_FEED = TournamentFeed()
add_feed(_one, _FEED)


@router.post(
    "/clubs/{club_id}/tournaments",
    status_code=201,
    response_model=CreatedInClub,
    openapi_extra=NEEDS_TOKEN,
)
async def create(club_id: str, new: NewTournament, call: Calling) -> Response:
    """Make a tournament. No round is paired yet."""
    return as_json(CreatedInClub(id=await running.create(call, club_id, new)), 201)


@_one.post("/rounds", response_model=TournamentView, openapi_extra=NEEDS_TOKEN)
async def pair(tournament_id: str, call: Calling, asked: NextRound | None = None) -> Response:
    """Pair the next round, and lay its tables. Refused while a game is open, or at the end."""
    await running.pair(call, tournament_id, asked or NextRound())
    return as_json(await _FEED.answer(call, tournament_id))


@_one.put("/games/{game_id}", response_model=TournamentView, openapi_extra=NEEDS_TOKEN)
async def enter(tournament_id: str, game_id: str, result: GameResult, call: Calling) -> Response:
    """An organiser enters or corrects a result. A player's counts once a rival sends the same."""
    number = int(game_id) if game_id.isdecimal() and len(game_id) < 10 else 0
    await running.enter_result(call, tournament_id, number, result)
    return as_json(await _FEED.answer(call, tournament_id))


@_one.delete("", status_code=204, openapi_extra=NEEDS_TOKEN)
async def delete(tournament_id: str, call: Calling) -> None:
    """Delete a tournament. The games that were played still count in the club."""
    await running.delete(call, tournament_id)


@_one.post("/sign-up/preview", response_model=SignUpOffer)
async def preview(tournament_id: str, link: Code, call: Calling) -> Response:
    """What a link for signing up opens onto."""
    return as_json(await signing_up.offer(call, tournament_id, link.code))


@_one.post("/sign-up", response_model=SignUpOffer, openapi_extra=NEEDS_TOKEN)
async def sign_up(tournament_id: str, new: NewSignUp, call: Calling) -> Response:
    """Ask to play. It waits for an organiser to accept it."""
    return as_json(await signing_up.sign_up(call, tournament_id, new))


@_one.delete("/sign-up", status_code=204, openapi_extra=NEEDS_TOKEN)
async def withdraw(tournament_id: str, call: Calling) -> None:
    """Take back a sign-up that has not been answered."""
    await signing_up.withdraw(call, tournament_id)


@router.get("/public/{code}", response_model=PublicTournament)
async def public(code: Id, call: Calling) -> Response:
    """A public tournament, for anyone: names, games and standings."""
    reading = call.reading()
    if (found := await reading.query(lambda c: public_tournament(c, code))) is None:
        raise NotFoundError(Message("tournament.not_public"))
    room = await reading.room(call.parlour.tournaments, found)
    event, visit = room.value.tournament, await access.anyone(reading, room.value.club, "")
    return as_json(room.cached(public_views.public_view, event, visit.club, visit.people))


@_one.get("/csv", openapi_extra=NEEDS_TOKEN, **CSV)
async def csv(
    tournament_id: str,
    call: Calling,
    sheet: Literal["standings", "games", "cross"] = "standings",
    language: Language = "en",
) -> Response:
    stored, visit = await running.read(call.reading(), tournament_id, call.caller)
    call.spend(limits.THINKING)
    asked = sheet, stored.tournament, visit.names, language
    return download(await call.parlour.thinker.run(export.tournament_sheet, *asked), f"{sheet}.csv")


@_one.get("/pdn", openapi_extra=NEEDS_TOKEN, **PDN)
async def pdn(tournament_id: str, call: Calling, language: Language = "en") -> Response:
    """The games that were decided on screens."""
    tournament = (await running.read(call.reading(), tournament_id, call.caller))[0].tournament
    if catalog.game(tournament.plan.game).pdn is None:
        raise NotFoundError(Message("clubs.no_games"))
    games = [
        Listed(game.table, each.started_at, number, winners_of(game.places))
        for number, each in enumerate(tournament.rounds, 1)
        for game in each.games
        if game.table and game.places and not game.voided
    ]
    return await pdn_of(call, tournament.plan.name, games, language)


router.routes += _one.routes
