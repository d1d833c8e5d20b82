"""The owner's routes for people: a new host for a table or a club, a profile back, a merge."""

from collections.abc import Collection
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from sobretaula.core.errors import NotAllowedError, UnidentifiedError
from sobretaula.core.text import LONGEST
from sobretaula.locales import Message
from sobretaula.parlour.api.fields import LinkCode
from sobretaula.parlour.api.requests import NEEDS_TOKEN, Calling
from sobretaula.parlour.calls import Call
from sobretaula.parlour.profiles import devices
from sobretaula.server import hosts
from sobretaula.server.owner_views import Candidates, ChosenPerson, HostedList

#: A link that the owner sends may be opened days later.
_LINK_SECONDS = 7 * 24 * 3600

Search = Annotated[str, Query(max_length=LONGEST["search"])]


async def _check_owner(call: Calling) -> None:
    if not call.caller.is_owner:
        refusal = NotAllowedError if call.caller.token else UnidentifiedError
        raise refusal(Message("parlour.not_owner"))


router = APIRouter(prefix="/api/owner", dependencies=[Depends(_check_owner)])


@router.get("/hosted", openapi_extra=NEEDS_TOKEN)
async def hosted(call: Calling, search: Search = "") -> HostedList:
    """The latest clubs and tables that fit a name or a link."""
    reading = call.reading()
    return HostedList(
        clubs=await hosts.find_clubs(reading, search),
        tables=await hosts.find_tables(reading, search),
    )


@router.get("/tables/{table_id}/candidates", openapi_extra=NEEDS_TOKEN)
async def table_candidates(table_id: str, call: Calling, search: Search = "") -> Candidates:
    """People who could host a table, its players first."""
    seats = (await call.parlour.tables.get(table_id)).terms.seats
    return await _candidates(call, search, {seat.holder or seat.person for seat in seats})


@router.put("/tables/{table_id}/host", status_code=204, openapi_extra=NEEDS_TOKEN)
async def table_host(table_id: str, new: ChosenPerson, call: Calling) -> None:
    """Move the host's rights to a person. Every seat stays whose it is."""
    await hosts.give_table(call, table_id, new.person)


@router.get("/clubs/{club_id}/candidates", openapi_extra=NEEDS_TOKEN)
async def club_candidates(club_id: str, call: Calling, search: Search = "") -> Candidates:
    """People who could organise a club, its members first."""
    club = (await call.parlour.clubs.get(club_id)).club
    return await _candidates(call, search, {member.person for member in club.active})


@router.put("/clubs/{club_id}/host", status_code=204, openapi_extra=NEEDS_TOKEN)
async def club_host(club_id: str, new: ChosenPerson, call: Calling) -> None:
    """Make a person an organiser, and a member if they are not one."""
    await hosts.give_club(call, club_id, new.person)


@router.get("/people", openapi_extra=NEEDS_TOKEN)
async def people(call: Calling, search: Search = "") -> Candidates:
    """Those whose name fits, with a device or without."""
    return await _candidates(call, search, (), with_device=False)


@router.post("/people/{person_id}/link", openapi_extra=NEEDS_TOKEN)
async def link(person_id: str, call: Calling) -> LinkCode:
    """A code for `/api/me/claim`: that person, whole, on a new device. It lasts a week."""
    return LinkCode(code=await devices.link(call, person_id, _LINK_SECONDS))


@router.post("/people/{person_id}/merge", status_code=204, openapi_extra=NEEDS_TOKEN)
async def merge(person_id: str, kept: ChosenPerson, call: Calling) -> None:
    """Give the person in the body all that is this one's, devices too. This one ceases to be."""
    await hosts.merge_people(call, person_id, kept.person)


async def _candidates(
    call: Call, search: str, belonging: Collection[str | None], *, with_device: bool = True
) -> Candidates:
    query = call.reading().query
    return Candidates(
        people=await query(
            lambda c: hosts.find_people(c, search, belonging, with_device=with_device)
        )
    )
