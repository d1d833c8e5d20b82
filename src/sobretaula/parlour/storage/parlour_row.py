"""The one row that is the parlour's own: its id, its secret and its time."""

import secrets
import time
from typing import NamedTuple

from sqlalchemy import Connection, Double, cast, extract, func, select

from sobretaula.core import tokens
from sobretaula.parlour.storage.schema import parlour, tables


class Identity(NamedTuple):
    id: str
    #: Makes the ids and tokens that must come out the same for a resend.
    secret: bytes


def new_identity() -> Identity:
    return Identity(tokens.new_id(), secrets.token_bytes(32))


def identity(connection: Connection) -> Identity | None:
    row = connection.execute(select(parlour.c.id, parlour.c.secret)).first()
    return None if row is None else Identity(row.id, bytes(row.secret))


def insert(connection: Connection) -> None:
    """The time starts when a table last changed, since older tables went by the calendar."""
    made = new_identity()
    start = connection.scalar(select(func.max(tables.c.updated_at))) or time.time()
    connection.execute(parlour.insert().values(only=1, time=start, ticked=0, **made._asdict()))


def tick(connection: Connection, longest: float, grace: float) -> float:
    """Add to the time what has passed since any process last did this, and give it.

    A gap of over `longest` seconds was an outage: it is not counted, and `grace` is given back.
    """
    row = connection.execute(select(parlour).with_for_update()).one()
    ticked = _reading(connection)
    passed = ticked - row.ticked
    now: float = row.time + (passed if 0 <= passed <= longest else -grace)
    connection.execute(parlour.update().values(time=now, ticked=ticked))
    return now


def _reading(connection: Connection) -> float:
    """A clock that all the processes of a database share."""
    if connection.dialect.name == "sqlite":
        return time.monotonic()
    return connection.scalar(select(cast(extract("epoch", func.clock_timestamp()), Double))) or 0
