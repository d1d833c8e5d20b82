"""Who has been shut out, as ids alone, so that restoring an older backup lets none of them back."""

from typing import Literal, NamedTuple

from sqlalchemy import Connection, select

from sobretaula.core import tokens
from sobretaula.parlour.storage.database import Statement
from sobretaula.parlour.storage.schema import removals

_INSERT = removals.insert()


class Removal(NamedTuple):
    """
    - device: `subject` is a device that was removed.
    - place: `subject` is a person whose place in the club `other` went to a new phone.
    - merged: `subject` is a person who became `other`.
    - forgotten: `subject` is a person who was forgotten.
    """

    kind: Literal["device", "place", "merged", "forgotten"]
    subject: str
    other: str | None = None


def insert(removal: Removal, now: float, removal_id: str | None = None) -> Statement:
    return _INSERT, removal._asdict() | {"id": removal_id or tokens.new_id(), "at": now}


def every(connection: Connection) -> dict[str, Removal]:
    """By id."""
    query = select(removals.c.id, *removals.c[Removal._fields]).order_by(removals.c.at)
    return {row[0]: Removal(*row[1:]) for row in connection.execute(query)}
