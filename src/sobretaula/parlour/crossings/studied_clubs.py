"""A club's games, for a member's collection of them."""

from sobretaula import catalog
from sobretaula.parlour.calls import Source
from sobretaula.parlour.clubs import access, pdn
from sobretaula.parlour.clubs.results.figures import Scope
from sobretaula.parlour.people.directory import Caller


async def name_for_member(source: Source, club_id: str, caller: Caller) -> str:
    """Anyone else is refused."""
    return (await access.member(source, club_id, caller)).club.name


async def games(source: Source, club_id: str, most: int) -> list[pdn.Listed]:
    return await source.query(lambda c: pdn.of_club(c, Scope(club_id, catalog.pdn().game), most))
