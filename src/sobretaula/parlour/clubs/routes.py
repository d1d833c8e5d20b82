"""A club: founding it, following it, and its members."""

import time

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from sobretaula.core import tokens
from sobretaula.parlour import limits
from sobretaula.parlour.api.feed import Feed
from sobretaula.parlour.api.feed_routes import add_feed
from sobretaula.parlour.clubs import actions, membership
from sobretaula.parlour.clubs import views as wire
from sobretaula.parlour.clubs.access import organiser
from sobretaula.parlour.clubs.actions import ClubAction
from sobretaula.parlour.clubs.club import Club, Member
from sobretaula.parlour.clubs.fields import Resendable
from sobretaula.parlour.clubs.roster import routes as roster_routes
from sobretaula.parlour.clubs.stored import StoredClub
from sobretaula.parlour.context import (
    NEEDS_TOKEN,
    Context,
    as_json,
    caller,
    context,
    key_of,
    person,
)
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.live.store import Store

router = APIRouter(prefix="/api/clubs")
_one = APIRouter(prefix=router.prefix + "/{club_id}")


class ClubFeed(Feed[StoredClub, ClubAction]):
    parameter = "club_id"
    view_type = wire.ClubView
    action_type = ClubAction

    def store(self, parts: Context) -> Store[StoredClub]:
        return parts.clubs.store

    def view(self, parts: Context, room: Room[StoredClub], key: str | None) -> bytes:
        return to_json(wire.club_view(room.value, key, parts.clubs.connected(room)))

    async def answer(self, parts: Context, room: Room[StoredClub], key: str) -> bytes:
        """Whoever has just left sees no more."""
        return self.view(parts, room, key) if room.value.club.member_of(key) else b"null"

    async def act(
        self, connection: HTTPConnection, thing_id: str, action: ClubAction, key: str
    ) -> Room[StoredClub]:
        return await context(connection).clubs.change(
            thing_id,
            lambda club: actions.apply(club, action, key, time.time()),
            action.id and tokens.request_key(key, action.id),
        )

    def takes_part(self, value: StoredClub, key: str | None) -> bool:
        return bool(value.club.member_of(key) or value.club.screen_of(key))


add_feed(_one, ClubFeed())


@router.post("", status_code=201, response_model=wire.CreatedInClub, openapi_extra=NEEDS_TOKEN)
async def found(new: wire.NewClub, request: Request) -> Response:
    """Found a club. The bearer is its first member and organiser."""
    parts, me = context(request), await person(request)
    parts.limits.spend(limits.NEW_TABLES, request)
    club_id, _ = parts.for_request(f"club {new.name}", me.id, new.id)
    founder = Member(id=tokens.new_id(), name=me.check_name(), person=me.id, organiser=True)
    club = Club(name=new.name, invite=tokens.new_id(), members=(founder,))
    await parts.clubs.store.create(StoredClub(club_id, club))
    return as_json(wire.CreatedInClub(id=club_id), 201)


@_one.delete("", status_code=204, openapi_extra=NEEDS_TOKEN)
async def delete(club_id: str, request: Request) -> None:
    """Delete a club, with its results and its tournaments."""
    await context(request).clubs.delete(club_id, await key_of(request))


@_one.post(
    "/members", status_code=201, response_model=wire.CreatedInClub, openapi_extra=NEEDS_TOKEN
)
async def add_member(club_id: str, new: wire.NewMember, request: Request) -> Response:
    """A member needs no device."""
    parts, visit = context(request), await organiser(request, club_id)
    member_id, _ = parts.for_request(f"member {club_id}", visit.key, new.id)
    added = Member(id=member_id, name=new.name)
    await parts.clubs.change(club_id, lambda c: c.with_new_members([added]), visit.once(new.id))
    return as_json(wire.CreatedInClub(id=member_id), 201)


@_one.post("/members/{member_id}/link", response_model=wire.MemberLink, openapi_extra=NEEDS_TOKEN)
async def link(
    club_id: str, member_id: str, request: Request, asked: Resendable | None = None
) -> Response:
    """A code that gives this member's place to whoever joins with it, once, within a week."""
    parts, visit = context(request), await organiser(request, club_id)
    request_id = asked.id if asked else None
    _, code = parts.for_request(f"place {member_id}", visit.key, request_id)
    await parts.clubs.change(
        club_id,
        lambda c: membership.with_link(c, member_id, code, time.time()),
        visit.once(request_id),
    )
    return as_json(wire.MemberLink(code=code))


@_one.post("/join/preview", response_model=wire.ClubInvitation)
async def preview(club_id: str, asked: wire.ClubLink, request: Request) -> Response:
    """What a code opens onto, and how the bearer stands. The code is not spent."""
    key, club = (await caller(request)).key, (await context(request).clubs.store.get(club_id)).club
    place = None if club.member_of(key) else membership.linked_member(club, asked.code, time.time())
    return as_json(wire.invitation(club, place, key))


@_one.post("/join", response_model=wire.ClubInvitation, openapi_extra=NEEDS_TOKEN)
async def join(club_id: str, asked: wire.JoinClub, request: Request) -> Response:
    """Join as a new member, ask to be one on the roster, or take the place that a code gives."""
    parts, me = context(request), await person(request)

    def joined(club: Club) -> Club:
        if place := membership.linked_member(club, asked.code, time.time()):
            return membership.give_place(club, place, me.id)
        if asked.member:
            return membership.ask(club, me.id, me.name, asked.member)
        return membership.join(club, me.id, asked.name or me.check_name())

    room = await parts.clubs.change(
        club_id, joined, asked.id and tokens.request_key(me.id, asked.id)
    )
    club = room.value.club
    if not club.member_of(me.id):  # An old request, sent again, must not show today's roster.
        membership.linked_member(club, asked.code, time.time())
    return as_json(wire.invitation(club, None, me.id))


router.routes += _one.routes + roster_routes.router.routes
