"""What a person should be told now: their turn, their short clock, or their pairing."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row

from sobretaula.core.errors import NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour.calls import Reading
from sobretaula.parlour.people.directory import STRANGER
from sobretaula.parlour.storage import documents
from sobretaula.parlour.storage.schema import tables
from sobretaula.parlour.tables.rows import IS_OVER
from sobretaula.parlour.tables.terms import Terms
from sobretaula.parlour.tournaments import summonses

#: A clock is short with this share of its time left, or these seconds if they are fewer.
_SHORT_SHARE, _SHORT_SECONDS = 0.2, 2 * 3600


class Reminder(NamedTuple):
    title: Message
    body: Message | str
    #: The page that a tap opens.
    path: str


async def due(
    reading: Reading, person: str, told: Collection[str]
) -> AsyncIterator[tuple[str, Reminder | None]]:
    """A key for each thing that waits, with a reminder unless they were `told` or can see it."""
    parlour = reading.parlour

    def unfinished(connection: Connection) -> Sequence[Row[Any]]:
        query = parlour.tables.rows.of_person(person, hidden_too=False).where(~IS_OVER)
        return connection.execute(query.order_by(tables.c.created_at)).all()

    for row in await reading.query(unfinished):
        terms = documents.load(Terms, row.terms)
        if terms.against_computers or terms.waiting:
            continue
        is_short = _is_short(terms, row.due_at, parlour.hub.time.now())
        key = f"{row.id} {row.since} {'clock' if is_short else 'turn'}"
        with suppress(NotFoundError):
            yield key, None if key in told else await _of_turn(reading, row.id, person, is_short)

    for summons in await summonses.of_person(reading, person):
        if to := summons["to"]:
            key = f"{summons['tournament']} {to['game']}"
            title = Message("summons.call", round=to["round"], number=to["number"])
            path = f"/t/{to['table']}" if to["table"] else f"/tournament/{summons['tournament']}"
            yield key, None if key in told else Reminder(title, summons["name"], path)


def _is_short(terms: Terms, runs_out: float | None, now: float) -> bool:
    if terms.clock is None or runs_out is None:
        return False
    return runs_out - now < min(terms.clock.seconds * _SHORT_SHARE, _SHORT_SECONDS)


async def _of_turn(reading: Reading, table_id: str, person: str, is_short: bool) -> Reminder | None:
    table, visitor = await reading.parlour.tables.visit(reading, table_id, STRANGER)
    turn, seats, mine = table.replay.turn, table.terms.seats, visitor.cast.held_by(person)
    is_mine = turn in mine and table.status == "playing" and not seats[turn].automatic
    rivals = [n for n, seat in enumerate(seats) if seat.person and n not in mine]
    if not (is_mine and rivals) or turn in visitor.situation.connected:
        return None
    names = tuple(visitor.cast.names[n] or "" for n in rivals)
    body = Message("push.game", game=Message(f"{table.terms.game}.name"), names=names)
    title = Message("push.clock") if is_short else Message("page.your_turn")
    return Reminder(title, body, f"/t/{table_id}")
