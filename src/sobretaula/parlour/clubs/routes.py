"""A club: founding it, following it, and its members."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fastapi import APIRouter, Response

from sobretaula.core.errors import NotAllowedError
from sobretaula.parlour.api.feed import Feed
from sobretaula.parlour.api.feed_routes import add_feed
from sobretaula.parlour.api.fields import LinkCode, Resendable
from sobretaula.parlour.api.requests import NEEDS_TOKEN, Calling, as_json
from sobretaula.parlour.calls import Call, Reading
from sobretaula.parlour.clubs import access, running, views
from sobretaula.parlour.clubs.actions import ClubAction, JoinAnswerAction
from sobretaula.parlour.clubs.stored import StoredClub
from sobretaula.parlour.clubs.views import ClubInvitation, ClubView, CreatedInClub
from sobretaula.parlour.crossings import admissions
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.people.door import DOOR

if TYPE_CHECKING:
    from sobretaula.parlour.context import Parlour

router = APIRouter(prefix="/api/clubs")
_one = APIRouter(prefix=router.prefix + "/{club_id}")


class ClubFeed(Feed[StoredClub, ClubAction]):
    parameter = "club_id"
    view_type = ClubView
    action_type = ClubAction

    def store(self, parlour: "Parlour") -> Store[StoredClub]:
        return parlour.clubs

    async def view(self, reading: Reading, thing_id: str, caller: Caller) -> ClubView:
        parlour, key = reading.parlour, caller.key()
        room = await reading.room(parlour.clubs, thing_id)
        stored = room.value
        is_organiser = stored.club.role(key) == "organiser"
        requests = (await reading.get(parlour.door, DOOR)).at(thing_id) if is_organiser else []
        named = stored.people | stored.listing.people | {request.asker for request in requests}
        people = await reading.people(named)
        return {
            "history": parlour.hub.identity.history,
            **room.cached(views.roll, stored.club, people),
            "tables": room.cached(views.open_tables, stored.listing, stored.club, people),
            **views.rest(stored, people, key, {*_present(parlour, stored)}, requests),
        }

    async def answer(self, call: Call, thing_id: str) -> ClubView | None:
        try:
            return await self.view(Reading(call.parlour), thing_id, call.caller)
        except NotAllowedError:  # They have just left.
            return None

    async def act(self, call: Call, thing_id: str, action: ClubAction) -> None:
        if isinstance(action, JoinAnswerAction):
            await access.organiser(call.reading(), thing_id, call.caller)
            yes = action.action == "let_in"
            await admissions.answer(call, action.request, action.id, yes=yes, subject=thing_id)
        else:
            await running.act(call, thing_id, action)

    async def takes_part(self, reading: Reading, thing_id: str, caller: Caller) -> bool:
        club = (await reading.get(reading.parlour.clubs, thing_id)).club
        return bool(club.member_of(caller.key()) or club.screen_of(caller.key()))


add_feed(_one, ClubFeed())


@router.post("", status_code=201, response_model=CreatedInClub, openapi_extra=NEEDS_TOKEN)
async def found(new: views.NewClub, call: Calling) -> Response:
    """Found a club. The bearer is its first member and organiser."""
    return as_json(CreatedInClub(id=await running.found(call, new)), 201)


@_one.delete("", status_code=204, openapi_extra=NEEDS_TOKEN)
async def delete(club_id: str, call: Calling) -> None:
    """Delete a club, with its results and its tournaments."""
    await running.delete(call, club_id)


@_one.post("/members", status_code=201, response_model=CreatedInClub, openapi_extra=NEEDS_TOKEN)
async def add_member(club_id: str, new: views.NewMember, call: Calling) -> Response:
    """A member needs no device, and a name that no other has."""
    return as_json(CreatedInClub(id=await running.add_member(call, club_id, new)), 201)


@_one.post("/members/{member_id}/link", response_model=LinkCode, openapi_extra=NEEDS_TOKEN)
async def link(
    club_id: str, member_id: str, call: Calling, asked: Resendable | None = None
) -> Response:
    """A code that gives this member's place to whoever joins with it, once, within a week."""
    return as_json(
        LinkCode(code=await running.link(call, club_id, member_id, asked.id if asked else None))
    )


@_one.post("/join/preview", response_model=ClubInvitation)
async def preview(club_id: str, asked: views.ClubLink, call: Calling) -> Response:
    """What a code opens onto, and how the bearer stands. The code is not spent."""
    return as_json(await running.invitation(call, club_id, asked.code))


@_one.post("/join", response_model=ClubInvitation, openapi_extra=NEEDS_TOKEN)
async def join(club_id: str, asked: views.JoinClub, call: Calling) -> Response:
    """Join as a new member, ask to be one on the roster, or take the place that a code gives."""
    return as_json(await running.join(call, club_id, asked))


def _present(parlour: "Parlour", stored: StoredClub) -> Iterator[str | None]:
    """Who has the club open, or anything that is going on in it."""
    listing = stored.listing
    ids = (stored.id, *(each.id for each in listing.tables), *listing.tournament_ids)
    for store in parlour.stores:
        for thing_id in store.rooms.keys() & ids:
            yield from store.rooms[thing_id].connected


router.routes += _one.routes
