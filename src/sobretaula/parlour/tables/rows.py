"""Tables to rows and back. Their journal holds the events of the record."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import to_json
from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select

from sobretaula.core.fair_dice import Dealer, new_secret, resealed
from sobretaula.core.record import Event, Throw
from sobretaula.locales import Message
from sobretaula.parlour.storage import documents
from sobretaula.parlour.storage.database import Statement, in_parts
from sobretaula.parlour.storage.rows import Rows
from sobretaula.parlour.storage.schema import changes, tables
from sobretaula.parlour.tables import chat_rows, secrecy
from sobretaula.parlour.tables.duties import next_duty
from sobretaula.parlour.tables.progress import Progress, progress_of
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import SeatNonce, Table
from sobretaula.parlour.tables.terms import Terms

_AT_ONCE = 500
_ANY_SEQ = 2**31 - 1
_EVENT: TypeAdapter[Event] = TypeAdapter(Event)
_NEWS: TypeAdapter[tuple[int, Event, SeatNonce | None, float]] = TypeAdapter(
    tuple[int, Event, SeatNonce | None, float]
)

IS_OVER = tables.c.progress.like('{"status":"over"%')
_SET_NONCE = chat_rows.NEW_VERSION.values(nonce=bindparam("value"), nonce_seat=bindparam("seat"))
_SET_HINTED = chat_rows.NEW_VERSION.values(hinted=True)


class Listed(NamedTuple):
    """What a list of tables needs of one."""

    id: str
    terms: Terms
    progress: Progress
    created: float
    updated: float
    hinted: bool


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
        dealer = Dealer(row.secret, terms.new_seals)
        table = known if known and known.recent else Table.opening(row.id, dealer, terms)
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
            hinted=row.hinted,
            chat_version=row.chat_version,
        )

    def columns(self, before: Table | None, after: Table, now: float) -> dict[str, Any]:
        nonce, nonce_seat = after.nonce or (None, None)
        duty = next_duty(after, self._unattended)
        row: dict[str, Any] = {
            "progress": to_json(progress_of(after)).decode(),
            "nonce": nonce,
            "nonce_seat": nonce_seat,
            "played": after.played,
            "since": after.since,
            "due_at": duty and duty.at,
            "position": secrecy.fingerprint_of(after),
        }
        if before is None:
            row |= {"secret": after.dealer.secret, "chat_version": after.chat_version}
        if before is None or after.terms is not before.terms:
            row["terms"] = documents.dump(after.terms)
        # A finished game keeps its date, whoever comes to hold its seats.
        return row if before and before.status == "over" else row | {"updated_at": now}

    def journal_columns(self, before: Table, after: Table) -> dict[str, Any]:
        event = _new_event(before, after)
        return {"event": event and to_json(event, exclude_none=True).decode()}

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

    def terms(self, connection: Connection, table_id: str) -> Terms | None:
        text = connection.scalar(select(tables.c.terms).filter_by(id=table_id))
        return None if text is None else documents.load(Terms, text)

    def game(self, connection: Connection, table_id: str) -> tuple[Terms, list[Event]]:
        row = self.row(connection, table_id)
        return documents.load(Terms, row.terms), _events(connection, table_id, 0, row.seq)

    def listed(
        self, connection: Connection, person: str, most: int | None, *, hidden_too: bool = False
    ) -> list[Listed]:
        """Those that point at a person: the unfinished first, and then the latest first."""
        query = self.of_person(person, hidden_too=hidden_too)
        query = query.order_by(IS_OVER, tables.c.updated_at.desc()).limit(most)
        return [_listed(row) for row in connection.execute(query)]


def terms_of(connection: Connection, table_ids: Sequence[str]) -> dict[str, Terms]:
    query = select(tables.c.id, tables.c.terms).where(tables.c.id.in_(table_ids))
    return {row.id: documents.load(Terms, row.terms) for row in connection.execute(query)}


def existing(connection: Connection, table_ids: Sequence[str]) -> list[str]:
    """Those of these tables that have not been deleted, in the same order."""
    queries = (select(tables.c.id).where(tables.c.id.in_(some)) for some in in_parts(table_ids))
    found = {table_id for query in queries for table_id in connection.scalars(query)}
    return [table_id for table_id in table_ids if table_id in found]


def set_hinted(table_id: str) -> Statement:
    return _SET_HINTED, {"this": table_id}


def at_position(connection: Connection, fingerprint: int) -> dict[str, int]:
    """The id and the fingerprint of each table that may have reached a position."""
    found = tables.c.position.in_([fingerprint, secrecy.UNKNOWN])
    rows = connection.execute(select(tables.c.id, tables.c.position).where(found))
    return {row.id: row.position for row in rows}


def set_position(connection: Connection, table: Table) -> None:
    unknown = tables.update().filter_by(id=table.id, position=secrecy.UNKNOWN)
    connection.execute(unknown.values(position=secrecy.fingerprint_of(table)))


def set_nonce(table_id: str, nonce: SeatNonce) -> Statement:
    return _SET_NONCE, {"this": table_id} | nonce._asdict()


def unfinished(connection: Connection) -> dict[str, Terms]:
    found = connection.execute(select(tables.c.id, tables.c.terms).where(~IS_OVER))
    return {row.id: documents.load(Terms, row.terms) for row in found}


def reseal(connection: Connection) -> None:
    """Give each unfinished game with dice a new secret. No table may be in memory."""
    for table_id, terms in unfinished(connection).items():
        if terms.anchor:
            events = _events(connection, table_id, 0, _ANY_SEQ)
            secret, throws = new_secret(), sum(isinstance(event, Throw) for event in events)
            sealed = replace(terms, new_seals=resealed(terms.new_seals, secret, throws))
            # A nonce protects only against keys that were sealed before it was sent.
            row = {"secret": secret, "terms": documents.dump(sealed), "nonce": None}
            connection.execute(tables.update().filter_by(id=table_id).values(row))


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


def _listed(row: Row[Any]) -> Listed:
    terms = documents.load(Terms, row.terms)
    return Listed(
        row.id, terms, json.loads(row.progress), row.created_at, row.updated_at, row.hinted
    )


def _events(connection: Connection, table_id: str, after: int, through: int) -> list[Event]:
    query = (
        select(changes.c.event)
        .where(changes.c.table_id == table_id, changes.c.seq.between(after + 1, through))
        .order_by(changes.c.seq)
    )
    return [_EVENT.validate_json(event) for event in connection.scalars(query).all() if event]
