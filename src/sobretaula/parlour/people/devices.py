"""Devices in the database, and the codes that link one more. Tokens and codes are hashed."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from sobretaula.core import tokens
from sobretaula.parlour.storage.database import Statement
from sobretaula.parlour.storage.schema import device_links, devices

_THIS = devices.c.id == bindparam("this")
_INSERT, _UPDATE = devices.insert(), devices.update().where(_THIS)
_DELETE = devices.delete().where(_THIS)
_MOVE = devices.update().where(devices.c.person == bindparam("whose"))
#: Who asked for a token was not always noted. Such a one goes with any device of its person.
_UNTRACED = devices.c.made_by.is_(None) & devices.c.reach.is_not(None)
_DELETE_MADE = devices.delete().where(
    (devices.c.made_by == bindparam("this"))
    | (_UNTRACED & (devices.c.person == bindparam("whose")))
)
_DELETE_REACHING = devices.delete().where(devices.c.reach == bindparam("run"))
_LINK = device_links.insert()
_UNLINK = device_links.delete().where(device_links.c.person == bindparam("whose"))


class Device(NamedTuple):
    id: str
    person: str
    #: What kind it is, such as "iPhone, Safari".
    label: str = ""
    #: For the token of a table or a planilla: the id of the first in its run of rematches.
    reach: str | None = None
    #: For such a token: the device that asked for it.
    made_by: str | None = None
    created_at: float = 0
    seen_at: float = 0


def insert(device: Device, token: str, now: float) -> Statement:
    times = {"created_at": now, "seen_at": now}
    return _INSERT, device._asdict() | times | {"token": tokens.hashed(token)}


def mark_seen(device: str, now: float) -> Statement:
    return _UPDATE, {"this": device, "seen_at": now}


def move(old: str, new: str) -> Statement:
    return _MOVE, {"whose": old, "person": new}


def delete(device: str) -> Statement:
    return _DELETE, {"this": device}


def remove(device: Device) -> list[Statement]:
    """The tokens that it asked for go too, and any link, since it may have made that."""
    whose = {"whose": device.person}
    return [delete(device.id), (_DELETE_MADE, whose | {"this": device.id}), (_UNLINK, whose)]


def delete_reaching(run: str) -> Statement:
    return _DELETE_REACHING, {"run": run}


def find(connection: Connection, token_hash: str) -> Device | None:
    row = connection.execute(select(*devices.c[Device._fields]).filter_by(token=token_hash)).first()
    return None if row is None else Device(*row)


def with_id(connection: Connection, device_id: str) -> Device | None:
    row = connection.execute(select(*devices.c[Device._fields]).filter_by(id=device_id)).first()
    return None if row is None else Device(*row)


def of_person(connection: Connection, person: str) -> Sequence[Device]:
    """Without the tokens of tables and planillas."""
    query = select(*devices.c[Device._fields]).filter_by(person=person, reach=None)
    return [Device(*row) for row in connection.execute(query.order_by("created_at"))]


def link(person: str, code: str, until: float) -> list[Statement]:
    """It voids the one before."""
    return [
        unlink(person),
        (_LINK, {"person": person, "code": tokens.hashed(code), "until": until}),
    ]


def unlink(person: str) -> Statement:
    return _UNLINK, {"whose": person}


def linked_person(connection: Connection, code: str, now: float) -> str | None:
    good = (device_links.c.code == tokens.hashed(code)) & (device_links.c.until > now)
    person: str | None = connection.scalar(select(device_links.c.person).where(good))
    return person
