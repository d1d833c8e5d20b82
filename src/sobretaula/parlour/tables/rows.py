"""Tables to rows and back. Their journal holds the events of the record."""

import json
import time
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import to_json
from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select

from sobretaula.core.fair_dice import Dealer
from sobretaula.core.record import Event, Record
from sobretaula.locales import Message
from sobretaula.parlour.storage import bulk, documents
from sobretaula.parlour.storage.database import Statement
from sobretaula.parlour.storage.rows import Rows
from sobretaula.parlour.storage.schema import changes, tables
from sobretaula.parlour.tables import chat_rows
from sobretaula.parlour.tables.duties import next_duty
from sobretaula.parlour.tables.progress import Progress, progress_of
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import SeatNonce, Table, record_of
from sobretaula.parlour.tables.terms import Terms

_AT_ONCE = 500
_EVENT: TypeAdapter[Event] = TypeAdapter(Event)
_NEWS: TypeAdapter[tuple[int, Event, SeatNonce | None, float]] = TypeAdapter(
    tuple[int, Event, SeatNonce | None, float]
)

_OF_PLAY = ("seq", "progress", "nonce", "nonce_seat", "played", "since", "due_at")
_INSERT = tables.insert()
_UPDATE_PLAY = bulk.update(tables, (*_OF_PLAY, "updated_at"))
_UPDATE_ALL = bulk.update(tables, (*_OF_PLAY, "updated_at", "terms"))
#: A finished game keeps its date, whoever comes to hold its seats.
_UPDATE_FINISHED = bulk.update(tables, (*_OF_PLAY, "terms"))
_SET_NONCE = chat_rows.NEW_VERSION.values(nonce=bindparam("value"), nonce_seat=bindparam("seat"))


class Listed(NamedTuple):
    """What a list of tables needs of one."""

    id: str
    terms: Terms
    progress: Progress
    created: float
    updated: float


class TableRows(Rows[Table]):
    def __init__(self, pause: float) -> None:
        super().__init__(tables, changes, Message("table.not_found"))
        self._unattended = Situation(now=0, pause=pause)

    def load(self, connection: Connection, thing_id: str, known: Table | None) -> Table:
        """Only what is newer than `known` is read and replayed."""
        row = self.row(connection, thing_id)
        if known and (known.seq, known.chat_version) == (row.seq, row.chat_version):
            return known
        terms = documents.load(Terms, row.terms)
        # Until the first event the seats may change, and the opening position with them.
        table = (
            known if known and known.recent else Table.opening(row.id, Dealer(row.secret), terms)
        )
        for event in _events(connection, row.id, table.seq, row.seq):
            table = table.after(event)
        if row.chat_version != table.chat_version:
            table = replace(table, chat=chat_rows.latest(connection, row.id))
        nonce = SeatNonce(row.nonce, row.nonce_seat) if row.nonce else None
        return replace(
            table,
            terms=terms,
            seq=row.seq,
            nonce=nonce,
            since=row.since,
            chat_version=row.chat_version,
        )

    def inserted(self, value: Table) -> list[Statement]:
        fixed = {"secret": value.dealer.secret, "chat_version": value.chat_version}
        row = self._columns(value) | fixed | {"terms": _json(value.terms)}
        stored: list[Statement] = [(_INSERT, row | {"created_at": row["updated_at"]})]
        if value.terms.previous:
            stored.append(chat_rows.carry_over(value.terms.previous, value.id))
        return stored

    def updated(self, before: Table, after: Table) -> tuple[dict[str, Any], list[Statement]]:
        event, row = _new_event(before, after), self._columns(after)
        entry = {"event": event and to_json(event, exclude_none=True).decode()}
        if after.terms is before.terms:
            return entry, [(_UPDATE_PLAY, row)]
        update = _UPDATE_FINISHED if before.status == "over" else _UPDATE_ALL
        return entry, [(update, row | {"terms": _json(after.terms)})]

    def people(self, value: Table) -> Collection[str]:
        return value.terms.people

    def same_people(self, before: Table, after: Table) -> bool:
        return before.terms is after.terms

    def side_version(self, value: Table) -> int:
        return value.chat_version

    def stored_version(self) -> ColumnElement[int]:
        return tables.c.seq + tables.c.chat_version

    def news(self, before: Table, after: Table) -> str:
        event = _new_event(before, after)
        if event is None or after.terms is not before.terms:
            return ""
        news = after.seq, event, after.nonce, after.since
        return _NEWS.dump_json(news, exclude_none=True).decode()

    def with_news(self, known: Table, news: str) -> Table | None:
        seq, event, nonce, since = _NEWS.validate_json(news)
        if seq <= known.seq:
            return known
        if seq > known.seq + 1:
            return None
        return replace(known.after(event), seq=seq, nonce=nonce, since=since)

    def record(self, connection: Connection, table_id: str) -> Record:
        row = self.row(connection, table_id)
        terms = documents.load(Terms, row.terms)
        return record_of(terms, _events(connection, table_id, 0, row.seq))

    def listed(self, connection: Connection, ids: Collection[str]) -> list[Listed]:
        """Those of these that exist, the latest first."""
        query = tables.select().where(tables.c.id.in_(ids)).order_by(tables.c.updated_at.desc())
        return [_listed(row) for row in connection.execute(query)]

    def of_person(
        self, connection: Connection, person: str, most: int | None, *, hidden_too: bool = False
    ) -> list[Listed]:
        """The unfinished first, and then the latest first."""
        over = tables.c.progress.like('{"status":"over"%')
        query = self.held_by(person, hidden_too=hidden_too)
        query = query.order_by(over, tables.c.updated_at.desc()).limit(most)
        return [_listed(row) for row in connection.execute(query)]

    def _columns(self, table: Table) -> dict[str, Any]:
        nonce, nonce_seat = table.nonce or (None, None)
        duty = next_duty(table, self._unattended)
        return {
            "id": table.id,
            "seq": table.seq,
            "progress": to_json(progress_of(table)).decode(),
            "nonce": nonce,
            "nonce_seat": nonce_seat,
            "played": table.played,
            "since": table.since,
            "due_at": duty and duty.at,
            "updated_at": time.time(),
        }


def set_nonce(table_id: str, nonce: SeatNonce) -> Statement:
    return _SET_NONCE, {"this": table_id} | nonce._asdict()


def due(connection: Connection, before: float) -> Sequence[str]:
    query = select(tables.c.id).where(tables.c.due_at <= before).order_by(tables.c.due_at)
    return connection.scalars(query.limit(_AT_ONCE)).all()


def first_due(connection: Connection) -> float | None:
    query = select(func.min(tables.c.due_at)).where(tables.c.due_at.is_not(None))
    first: float | None = connection.scalar(query)
    return first


def unplayed(connection: Connection, before: float) -> Sequence[str]:
    """Some of the tables at which nobody has played, untouched since `before`."""
    untouched = (tables.c.created_at < before) & (tables.c.updated_at < before)
    query = select(tables.c.id).where(~tables.c.played, untouched)
    return connection.scalars(query.limit(_AT_ONCE)).all()


def _new_event(before: Table, after: Table) -> Event | None:
    return after.recent[-1].event if after.replay.events > before.replay.events else None


def _json(terms: Terms) -> str:
    return documents.dump(terms)


def _listed(row: Row[Any]) -> Listed:
    terms = documents.load(Terms, row.terms)
    return Listed(row.id, terms, json.loads(row.progress), row.created_at, row.updated_at)


def _events(connection: Connection, table_id: str, after: int, through: int) -> list[Event]:
    query = (
        select(changes.c.event)
        .where(changes.c.table_id == table_id, changes.c.seq.between(after + 1, through))
        .order_by(changes.c.seq)
    )
    return [_EVENT.validate_json(event) for event in connection.scalars(query).all() if event]
