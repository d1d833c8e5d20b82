"""What a club adds to laying a table or a planilla, and to clearing a table away."""

from collections.abc import Sequence
from contextlib import suppress

from fastapi import Request

from sobretaula.core.errors import NotAllowedError, NotFoundError, SetupError
from sobretaula.locales import Message
from sobretaula.parlour.clubs import access as club_access
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.context import context
from sobretaula.parlour.tables import rights
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Owner, Seat


async def club_for(
    request: Request, club_id: str | None, members: Sequence[str | None]
) -> Club | None:
    """The club that a new game is to count in. The sender and these must be its members."""
    if club_id is None:
        if any(members):
            raise SetupError(Message("server.field.missing", field="club"))
        return None
    club = (await club_access.member(request, club_id)).club
    club.check_members(filter(None, members))
    return club


def reserved(club: Club, member_id: str, name: str | None, host: Owner) -> Seat:
    """A member's seat is held by their devices. One who has none plays at the host's."""
    member = club.member(member_id)
    owner = host if member.person in (None, host.person) else Owner(person=member.person)
    me = member.person is not None
    return Seat(name=name or member.name, member=member.id, **owner._asdict(), me=me)


async def club_of(request: Request, table: Table) -> Club | None:
    with suppress(NotFoundError):
        if table.terms.club:
            return (await context(request).clubs.store.get(table.terms.club)).club
    return None


def check_can_delete(table: Table, key: str, club: Club | None) -> None:
    """An organiser may clear away any of a club's tables. A host may not, to escape a defeat."""
    if club and (member := club.member_of(key)) and member.organiser:
        return
    rights.check_host(table, key)
    rivals = [
        seat
        for seat in table.terms.seats
        if seat.person and not seat.owner.overlaps(table.terms.host_owner)
    ]
    if club and table.status == "playing" and (table.terms.fixture or (table.played and rivals)):
        raise NotAllowedError(Message("clubs.table_in_play"))
