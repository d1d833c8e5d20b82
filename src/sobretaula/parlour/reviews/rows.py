"""Reviews in the database. Whoever holds a review's lease makes it, and only they can store it."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, or_, select

from sobretaula import __version__
from sobretaula.core.errors import NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour.storage.schema import reviews

#: How many opened files keep their link. The one opened longest ago makes way.
KEPT_FILES = 1000

#: The program and the format that made a result. One from any other is made again.
VERSION = f"{__version__}/3"


class StoredReview(NamedTuple):
    events: int
    progress: float
    leased_until: float
    #: None until this version has made it.
    result: bytes | None


def find(connection: Connection, review_id: str) -> StoredReview | None:
    columns = reviews.c["events", "progress", "leased_until", "result", "version"]
    row = connection.execute(select(*columns).where(reviews.c.id == review_id)).first()
    if row is None:
        return None
    result = bytes(row.result) if row.result is not None and row.version == VERSION else None
    return StoredReview(row.events, float(row.progress), row.leased_until, result)


def record(connection: Connection, review_id: str) -> str | None:
    """The record of an opened file. A table's review has none of its own."""
    row = connection.execute(select(reviews.c.record).where(reviews.c.id == review_id)).first()
    if row is None:
        raise NotFoundError(Message("coach.not_found"))
    return None if row.record is None else str(row.record)


def figures(connection: Connection, review_ids: Collection[str]) -> dict[str, Any]:
    return _written(connection, reviews.c.figures, review_ids)


def mistakes(connection: Connection, table_ids: Collection[str]) -> dict[str, Any]:
    return _written(connection, reviews.c.mistakes, table_ids)


def ask_of_table(connection: Connection, table_id: str, events: int, now: float) -> None:
    """Want the review of a table's first `events`, in place of any of fewer."""
    connection.execute(reviews.delete().where(reviews.c.id == table_id, reviews.c.events < events))
    if find(connection, table_id) is None:
        _insert(connection, id=table_id, table_id=table_id, events=events, created_at=now)


def ask_of_file(connection: Connection, review_id: str, text: str, events: int, now: float) -> None:
    again = reviews.update().where(reviews.c.id == review_id).values(created_at=now)
    if connection.execute(again).rowcount:
        return
    _insert(connection, id=review_id, record=text, events=events, created_at=now)
    files = select(reviews.c.id).where(reviews.c.table_id.is_(None))
    surplus = files.order_by(reviews.c.created_at.desc()).offset(KEPT_FILES)
    connection.execute(reviews.delete().where(reviews.c.id.in_(surplus)))


def take(
    connection: Connection, review_id: str, lease: str, lapsed: float, until: float
) -> int | None:
    """Take a review that needs making, if its lease ends before `lapsed`. Gives its events."""
    needed = or_(reviews.c.result.is_(None), reviews.c.version != VERSION)
    free = reviews.update().where(
        reviews.c.id == review_id, needed, reviews.c.leased_until < lapsed
    )
    taken = free.values(lease=lease, leased_until=until, progress=0)
    events: int | None = connection.scalar(taken.returning(reviews.c.events))
    return events


def update(connection: Connection, review_id: str, lease: str, **columns: Any) -> bool:
    """Whether the lease still held."""
    held = reviews.update().where(reviews.c.id == review_id, reviews.c.lease == lease)
    return connection.execute(held.values(**columns)).rowcount == 1


def _written(connection: Connection, column: Column[str], ids: Collection[str]) -> dict[str, Any]:
    """A column of JSON, for those of these reviews that have been made."""
    query = select(reviews.c.id, column).where(reviews.c.id.in_(ids), column.is_not(None))
    return {review_id: json.loads(text) for review_id, text in connection.execute(query)}


def _insert(connection: Connection, **columns: Any) -> None:
    connection.execute(reviews.insert().values(**columns, progress=0, leased_until=0))
