"""The owner's routes for giving any table or club a new host."""

from collections.abc import Collection
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from sobretaula.parlour.context import NEEDS_TOKEN, context
from sobretaula.parlour.people.rows import Person
from sobretaula.parlour.tables import owners
from sobretaula.parlour.tables.terms import Owner
from sobretaula.server import hosts
from sobretaula.server.controls import as_owner
from sobretaula.server.owner_views import Candidates, HostedList, NewHost

router = APIRouter(prefix="/api/owner", dependencies=[Depends(as_owner)])

Search = Annotated[str, Query(max_length=200)]


@router.get("/hosted", openapi_extra=NEEDS_TOKEN)
async def hosted(request: Request, search: Search = "") -> HostedList:
    """The latest clubs and tables that fit a name or a link."""
    return await context(request).hub.database.read(
        lambda c: HostedList(clubs=hosts.find_clubs(c, search), tables=hosts.find_tables(c, search))
    )


@router.get("/tables/{table_id}/candidates", openapi_extra=NEEDS_TOKEN)
async def table_candidates(table_id: str, request: Request, search: Search = "") -> Candidates:
    """People who could host a table, its players first."""
    table = await context(request).parlour.table(table_id)
    return await _candidates(request, search, {seat.person for seat in table.terms.seats})


@router.put("/tables/{table_id}/host", status_code=204, openapi_extra=NEEDS_TOKEN)
async def table_host(table_id: str, new: NewHost, request: Request) -> None:
    """Move the host's rights to a person. Every seat stays whose it is."""
    host = Owner(person=(await _person(request, new)).id)
    await context(request).parlour.change(table_id, lambda table, _: owners.with_host(table, host))


@router.get("/clubs/{club_id}/candidates", openapi_extra=NEEDS_TOKEN)
async def club_candidates(club_id: str, request: Request, search: Search = "") -> Candidates:
    """People who could organise a club, its members first."""
    stored = await context(request).clubs.store.get(club_id)
    return await _candidates(request, search, {member.person for member in stored.club.members})


@router.put("/clubs/{club_id}/host", status_code=204, openapi_extra=NEEDS_TOKEN)
async def club_host(club_id: str, new: NewHost, request: Request) -> None:
    """Make a person an organiser, and a member if they are not one."""
    person = await _person(request, new)
    await context(request).clubs.change(club_id, lambda club: hosts.with_organiser(club, person))


async def _candidates(
    request: Request, search: str, belonging: Collection[str | None]
) -> Candidates:
    read = context(request).hub.database.read
    return Candidates(people=await read(lambda c: hosts.find_people(c, search, belonging)))


async def _person(request: Request, new: NewHost) -> Person:
    return await context(request).hub.database.read(lambda c: hosts.person_with(c, new.person))
