"""Tables to rows and back: the statements that store them, and the queries that read them."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json
from sqlalchemy import Connection, Row, bindparam, not_, select

from sobretaula.core.errors import NotFoundError
from sobretaula.core.fair_dice import Dealer
from sobretaula.core.record import Event, Record
from sobretaula.locales import Message
from sobretaula.storage import bulk
from sobretaula.storage.database import Statement
from sobretaula.storage.schema import changes, chat, presence, tables
from sobretaula.table.table import GivenNonce, Table, first_moment, record_of
from sobretaula.table.terms import Terms
from sobretaula.wire import views

CHAT_LINES = 50

_EVENT: TypeAdapter[Event] = TypeAdapter(Event)
_IDS_A_QUERY = 500

_THIS = tables.c.id == bindparam("this")
_INSERT_TABLE = tables.insert()
_UPDATE_TABLE = bulk.update(tables, {*tables.c.keys()} - {"id", "secret", "stirs", "created_at"})
_STIR = tables.update().where(_THIS).values(stirs=tables.c.stirs + 1)
_SET_NONCE = _STIR.values(nonce=bindparam("value"), nonce_seat=bindparam("seat"))
_DELETE_TABLE = tables.delete().where(_THIS)
_SELECT_TABLE = tables.select().where(_THIS)
_INSERT_CHANGE = bulk.insert(changes)
_INSERT_CHAT = chat.insert()
_INSERT_PRESENCE = presence.insert()
_DELETE_PRESENCE = presence.delete().where(
    presence.c.table_id == bindparam("this"), presence.c.process == bindparam("own")
)


@dataclass(frozen=True, slots=True)
class Stored:
    """All that the database holds of a table."""

    table: Table
    stirs: int = 0
    chat: Sequence[dict[str, Any]] = ()
    #: The bearer on each socket of the other processes; None for one without a token.
    elsewhere: Sequence[str | None] = ()


def insert(table: Table, due_at: float | None, now: float) -> list[Statement]:
    fixed = {"id": table.id, "secret": table.dealer.secret, "stirs": 0, "created_at": now}
    return [(_INSERT_TABLE, fixed | _columns(table, due_at, now))]


def append(
    table: Table, event: Event | None, request: str | None, due_at: float | None, now: float
) -> list[Statement]:
    written = event and event.model_dump_json(exclude_none=True)
    change = {"table_id": table.id, "seq": table.seq, "request": request, "event": written}
    return [
        (_INSERT_CHANGE, change | {"at": now}),
        (_UPDATE_TABLE, {"this": table.id} | _columns(table, due_at, now)),
    ]


def delete(table_id: str) -> list[Statement]:
    return [(_DELETE_TABLE, {"this": table_id})]


def set_nonce(table_id: str, nonce: GivenNonce) -> list[Statement]:
    return [(_SET_NONCE, {"this": table_id} | nonce._asdict())]


def say(
    table_id: str, request: str, seat: int, name: str, text: str, now: float
) -> list[Statement]:
    line = {"request": request, "id": int(now * 1e6), "seat": seat, "name": name, "text": text}
    return [(_STIR, {"this": table_id}), (_INSERT_CHAT, {"table_id": table_id} | line)]


def set_presence(
    table_id: str, process: str, bearers: Sequence[str | None], until: float
) -> list[Statement]:
    row = {"table_id": table_id, "process": process, "bearers": json.dumps(bearers), "until": until}
    gone = [(_STIR, {"this": table_id}), (_DELETE_PRESENCE, {"this": table_id, "own": process})]
    return [*gone, (_INSERT_PRESENCE, row)] if bearers else [*gone]


def load(connection: Connection, table_id: str, process: str, known: Stored | None) -> Stored:
    """The table as it is stored. Only what is newer than `known` is read and replayed."""
    row = _row(connection, table_id)
    if known and (known.table.seq, known.stirs) == (row.seq, row.stirs):
        return known
    terms = Terms.model_validate_json(row.terms)
    if known and known.table.replay.events:
        table = known.table
    else:  # Until the first event the seats may change, and the opening position with them.
        table = Table(table_id, Dealer(row.secret), terms, first_moment(terms))
    for event in _events(connection, table_id, table.seq, row.seq):
        table = table.after(event)
    nonce = GivenNonce(row.nonce, row.nonce_seat) if row.nonce else None
    table = replace(table, terms=terms, seq=row.seq, nonce=nonce, since=row.since)
    if row.stirs == (known.stirs if known else 0):
        return replace(known, table=table) if known else Stored(table)
    return Stored(
        table, row.stirs, _chat(connection, table_id), _elsewhere(connection, table_id, process)
    )


def record(connection: Connection, table_id: str) -> Record:
    row = _row(connection, table_id)
    terms = Terms.model_validate_json(row.terms)
    return record_of(terms, _events(connection, table_id, 0, row.seq))


def is_done(connection: Connection, table_id: str, request: str) -> bool:
    query = select(changes.c.seq).where(
        changes.c.table_id == table_id, changes.c.request == request
    )
    return connection.scalar(query) is not None


def summaries(connection: Connection, bearers: dict[str, str | None]) -> list[dict[str, Any]]:
    """The lobby's lines for these tables, the latest first."""
    query = tables.select().where(tables.c.id.in_(bearers)).order_by(tables.c.updated_at.desc())
    return [
        {"id": row.id, "created": row.created_at, "updated": row.updated_at}
        | views.summary(
            Terms.model_validate_json(row.terms), json.loads(row.standing), bearers[row.id]
        )
        for row in connection.execute(query)
    ]


def versions(connection: Connection, table_ids: Collection[str]) -> dict[str, tuple[int, int]]:
    """The seq and the stirs of those of these tables that exist."""
    ids = list(table_ids)
    found: dict[str, tuple[int, int]] = {}
    for start in range(0, len(ids), _IDS_A_QUERY):
        some = tables.c.id.in_(ids[start : start + _IDS_A_QUERY])
        query = select(tables.c.id, tables.c.seq, tables.c.stirs).where(some)
        found |= {row.id: (row.seq, row.stirs) for row in connection.execute(query).all()}
    return found


def due(connection: Connection, before: float) -> Sequence[str]:
    query = select(tables.c.id).where(tables.c.due_at <= before).order_by(tables.c.due_at)
    return connection.scalars(query.limit(_IDS_A_QUERY)).all()


def expire_unplayed(connection: Connection, before: float) -> None:
    untouched = (tables.c.created_at < before) & (tables.c.updated_at < before)
    connection.execute(tables.delete().where(not_(tables.c.played), untouched))


def renew_presence(connection: Connection, process: str, now: float, until: float) -> None:
    """Vouch for this process's sockets, and forget those of any process that has stopped."""
    connection.execute(presence.update().where(presence.c.process == process).values(until=until))
    lapsed = presence.delete().where(presence.c.until < now).returning(presence.c.table_id)
    for table_id in sorted(connection.scalars(lapsed).all()):
        connection.execute(_STIR, {"this": table_id})


def _columns(table: Table, due_at: float | None, now: float) -> dict[str, Any]:
    nonce, nonce_seat = table.nonce or (None, None)
    return {
        "seq": table.seq,
        "terms": table.terms.model_dump_json(exclude_defaults=True),
        "standing": to_json(views.standing(table)).decode(),
        "nonce": nonce,
        "nonce_seat": nonce_seat,
        "played": table.played,
        "since": table.since,
        "due_at": due_at,
        "updated_at": now,
    }


def _row(connection: Connection, table_id: str) -> Row[Any]:
    row = connection.execute(_SELECT_TABLE, {"this": table_id}).first()
    if row is None:
        raise NotFoundError(Message("table.not_found"))
    return row


def _events(connection: Connection, table_id: str, after: int, through: int) -> list[Event]:
    query = (
        select(changes.c.event)
        .where(changes.c.table_id == table_id, changes.c.seq.between(after + 1, through))
        .order_by(changes.c.seq)
    )
    return [_EVENT.validate_json(event) for event in connection.scalars(query).all() if event]


def _chat(connection: Connection, table_id: str) -> list[dict[str, Any]]:
    query = select(*chat.c["id", "seat", "name", "text"]).where(chat.c.table_id == table_id)
    latest = connection.execute(query.order_by(chat.c.id.desc()).limit(CHAT_LINES)).all()
    return [line._asdict() for line in reversed(latest)]


def _elsewhere(connection: Connection, table_id: str, process: str) -> list[str | None]:
    others = (presence.c.table_id == table_id) & (presence.c.process != process)
    lists = connection.scalars(select(presence.c.bearers).where(others))
    return [bearer for bearers in lists for bearer in json.loads(bearers)]
