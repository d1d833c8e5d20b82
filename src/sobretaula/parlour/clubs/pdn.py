"""Many tables' games as one PDN file."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from fastapi import Response
from sqlalchemy import Connection

from sobretaula.core.errors import ConflictError, NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.requests import download
from sobretaula.parlour.calls import Call
from sobretaula.parlour.clubs import export
from sobretaula.parlour.clubs.places import is_win
from sobretaula.parlour.clubs.results import figures
from sobretaula.parlour.clubs.results.figures import Scope

#: As many as the largest Swiss can have.
MAX_GAMES = 6_000

_GAMES_A_JOB = 100


class Listed(NamedTuple):
    table: str
    at: float
    round: int | None
    #: The seats that count as its winners, which after a correction are not the table's own.
    winners: tuple[int, ...] | None


def winners_of(
    places: Sequence[int], seats: Sequence[int | None] = (0, 1)
) -> tuple[int, ...] | None:
    """From each side's place and seat. None if it has been corrected to other than two sides."""
    if len(places) != 2:
        return None
    first, second = seats
    order = places[::-1] if first == 1 or second == 0 else places
    return tuple(seat for seat, place in enumerate(order) if is_win(place, places))


def of_club(connection: Connection, scope: Scope, most: int) -> list[Listed]:
    """The latest games that were played on screens, in order. None is void."""
    found = figures.with_tables(connection, scope, most)
    return [
        Listed(r.played_at or "", r.facts.at, None, winners_of(r.facts.places, r.facts.first_seats))
        for r in reversed(found)
        if not r.facts.void
    ]


async def pdn_of(call: Call, event: str, games: Sequence[Listed], language: str) -> Response:
    """Deleted tables are passed over."""
    parlour, reading, texts = call.parlour, call.reading(), []
    if len(games) > MAX_GAMES:
        raise ConflictError(Message("clubs.too_many_games", limit=MAX_GAMES))
    call.spend(limits.THINKING, 1 + len(games) // _GAMES_A_JOB)
    for start in range(0, len(games), _GAMES_A_JOB):
        played = []
        for table_id, at, number, winners in games[start : start + _GAMES_A_JOB]:
            with suppress(NotFoundError):
                record = await parlour.tables.record(reading, table_id)
                played.append(export.Played(record, date.fromtimestamp(at), event, number, winners))
        if played:
            texts.append(await parlour.thinker.run(export.pdn, played, language))
    if not texts:
        raise NotFoundError(Message("clubs.no_games"))
    return download("\n".join(texts), "games.pdn")
