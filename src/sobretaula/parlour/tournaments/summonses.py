"""Where a player is wanted now, and what has happened to their game. Every screen shows it."""

from contextlib import suppress

from sqlalchemy import Connection
from typing_extensions import TypedDict

from sobretaula.core.errors import NotFoundError
from sobretaula.parlour.calls import Reading
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.clubs.stored import CLUB_ROWS
from sobretaula.parlour.tournaments.model import Mishap, Tournament


class SummonedTo(TypedDict):
    game: int
    round: int
    #: Which table of the room; and on screens, the table's id.
    number: int
    table: str | None


class Told(TypedDict):
    number: int
    what: Mishap


class Summons(TypedDict):
    tournament: str
    name: str
    to: SummonedTo | None
    notice: Told | None


async def of_person(reading: Reading, person: str) -> list[Summons]:
    """From the tournaments under way in their clubs."""
    parlour, found = reading.parlour, []

    def clubs(connection: Connection) -> list[str]:
        return CLUB_ROWS.ids_of_person(connection, person)

    for club_id in await reading.query(clubs):
        with suppress(NotFoundError):  # It has just been deleted, and the view will be made again.
            stored = await reading.get(parlour.clubs, club_id)
            for listed in (each for each in stored.listing.tournaments if not each.over):
                room = await reading.room(parlour.tournaments, listed.id)
                everyone = room.cached(by_person, room.value.id, room.value.tournament, stored.club)
                found += [everyone[person]] if person in everyone else []
    return found


def by_person(tournament_id: str, tournament: Tournament, club: Club) -> dict[str, Summons]:
    games = tournament.rounds[-1].open_games if tournament.rounds else []
    wanted: dict[int, SummonedTo] = {
        entrant: {
            "game": g.id,
            "round": len(tournament.rounds),
            "number": g.number,
            "table": g.table,
        }
        for g in games
        for entrant in g.playing
    }
    told: dict[int, Told] = {
        entrant: {"number": number, "what": what}
        for entrant, (number, what) in tournament.notices.items()
    }
    return {
        member.person: Summons(
            tournament=tournament_id,
            name=tournament.plan.name,
            to=wanted.get(entrant),
            notice=told.get(entrant),
        )
        for entrant in sorted(wanted.keys() | told.keys())
        for member in map(club.by_id.__getitem__, tournament.entrants[entrant].members)
        if not member.removed
    }
