"""A club as a request finds it, for someone who has the role that the request needs."""

from typing import NamedTuple

from sobretaula.parlour.calls import Source
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.clubs.stored import StoredClub
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.people.person import People


class Visit(NamedTuple):
    stored: StoredClub
    #: It has all of the club's.
    people: People
    key: str

    @property
    def club(self) -> Club:
        return self.stored.club

    @property
    def names(self) -> dict[str, str]:
        return self.club.names(self.people)


async def anyone(source: Source, club_id: str, key: str) -> Visit:
    stored = await source.get(source.parlour.clubs, club_id)
    return Visit(stored, await source.people(stored.people), key)


async def reader(source: Source, club_id: str, caller: Caller) -> Visit:
    """A member, or one of the club's screens."""
    visit = await anyone(source, club_id, caller.required_key())
    visit.club.role(visit.key)
    return visit


async def member(source: Source, club_id: str, caller: Caller) -> Visit:
    visit = await reader(source, club_id, caller)
    visit.club.check_member(visit.key)
    return visit


async def organiser(source: Source, club_id: str, caller: Caller) -> Visit:
    visit = await reader(source, club_id, caller)
    visit.club.check_organiser(visit.key)
    return visit
