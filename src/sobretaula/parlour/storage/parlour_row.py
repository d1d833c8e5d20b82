"""The one row that is the parlour's own: its id, its secret, its history and its time."""

import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection, Double, cast, extract, func, select

from sobretaula.core import tokens
from sobretaula.parlour.storage.schema import parlour, tables


class Identity(NamedTuple):
    id: str
    #: Makes the ids and tokens that must come out the same for a resend.
    secret: bytes
    #: Changes when a backup is restored, so that pages drop what they remember.
    history: str


def new_identity() -> Identity:
    return Identity(tokens.new_id(), secrets.token_bytes(32), tokens.new_id())


def identity(connection: Connection) -> Identity | None:
    row = connection.execute(select(parlour)).first()
    return None if row is None else Identity(row.id, bytes(row.secret), row.history)


def insert(connection: Connection) -> None:
    """The time starts when a table last changed, since older tables went by the calendar."""
    made = new_identity()
    start = connection.scalar(select(func.max(tables.c.updated_at))) or time.time()
    row = made._asdict() | {"only": 1, "time": start, "ticked": 0, "people_version": 0}
    connection.execute(parlour.insert().values(row))


def begin_new_history(connection: Connection) -> None:
    connection.execute(parlour.update().values(history=tokens.new_id()))


def tick(
    connection: Connection, steady: Callable[[], float], longest: float, grace: float
) -> float:
    """Add to the time what has passed since any process last did this, and give it.

    A gap of over `longest` seconds was an outage: it is not counted, and `grace` is given back.
    """
    row = connection.execute(select(parlour).with_for_update()).one()
    ticked = steady() if connection.dialect.name == "sqlite" else _server_time(connection)
    passed = ticked - row.ticked
    now: float = row.time + (passed if 0 <= passed <= longest else -grace)
    connection.execute(parlour.update().values(time=now, ticked=ticked))
    return now


def _server_time(connection: Connection) -> float:
    """A clock that all the processes of a database share."""
    return connection.scalar(select(cast(extract("epoch", func.clock_timestamp()), Double))) or 0
