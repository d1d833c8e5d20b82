"""People in the database, with their devices, link codes and saved house rules."""

import json
import time
from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError
from sobretaula.core.record import numbered
from sobretaula.locales import Message
from sobretaula.parlour.storage import schema
from sobretaula.parlour.storage.schema import device_links, devices, holdings, house_rules, people


class Person(NamedTuple):
    id: str
    #: Empty until they give one.
    name: str

    def check_name(self) -> str:
        if not self.name:
            raise ConflictError(Message("people.unnamed"))
        return self.name


class Device(NamedTuple):
    id: str
    #: What kind it is, such as "iPhone, Safari".
    label: str
    created: float
    seen: float


class SavedRules(NamedTuple):
    game: str
    name: str
    rules: dict[str, Any]


def insert(connection: Connection, person: Person, token: str, label: str) -> None:
    connection.execute(people.insert().values(**person._asdict(), created_at=time.time()))
    add_device(connection, person.id, token, label)


def rename(connection: Connection, person: str, name: str) -> None:
    connection.execute(people.update().where(people.c.id == person).values(name=name))


def delete(connection: Connection, person: str, table_ids: Collection[str]) -> None:
    """With the reviews of these tables, which hold their name and can be made again."""
    for table_id in table_ids:
        connection.execute(schema.reviews.delete().where(schema.reviews.c.table_id == table_id))
    connection.execute(holdings.delete().where(holdings.c.person == person))
    connection.execute(people.delete().where(people.c.id == person))


def merge(connection: Connection, old: str, new: str) -> None:
    """Give `new` the devices, rules and chat of `old`, who ceases to be."""
    for saved in rules_of(connection, old):
        save_rules(connection, new, saved, replace=False)
    connection.execute(devices.update().where(devices.c.person == old).values(person=new))
    connection.execute(schema.chat.update().where(schema.chat.c.author == old).values(author=new))
    delete(connection, old, ())


def by_token(connection: Connection, token: str) -> tuple[Person, str] | None:
    """Whose it is, and the id of their device."""
    query = select(people.c.id, people.c.name, devices.c.id).join_from(devices, people)
    row = connection.execute(query.where(devices.c.token == tokens.hashed(token))).first()
    return None if row is None else (Person(row[0], row[1]), row[2])


def add_device(connection: Connection, person: str, token: str, label: str) -> None:
    now = time.time()
    row = {"id": tokens.new_id(), "person": person, "token": tokens.hashed(token), "label": label}
    connection.execute(devices.insert().values(**row, created_at=now, seen_at=now))


def devices_of(connection: Connection, person: str) -> list[Device]:
    query = select(*devices.c["id", "label", "created_at", "seen_at"])
    found = connection.execute(query.where(devices.c.person == person).order_by("created_at"))
    return [Device(*row) for row in found]


def mark_seen(connection: Connection, device: str) -> None:
    connection.execute(devices.update().where(devices.c.id == device).values(seen_at=time.time()))


def remove_device(connection: Connection, person: str, device: str) -> None:
    """Any link lapses too, since that device may have made it."""
    connection.execute(devices.delete().where(devices.c.id == device, devices.c.person == person))
    connection.execute(device_links.delete().where(device_links.c.person == person))


def set_link(connection: Connection, person: str, code: str, until: float) -> None:
    connection.execute(device_links.delete().where(device_links.c.person == person))
    row = {"person": person, "code": tokens.hashed(code), "until": until}
    connection.execute(device_links.insert().values(row))


def by_link(connection: Connection, code: str) -> Person | None:
    good = (device_links.c.code == tokens.hashed(code)) & (device_links.c.until > time.time())
    query = select(people.c.id, people.c.name).join_from(device_links, people).where(good)
    row = connection.execute(query).first()
    return None if row is None else Person(*row)


def spend_link(connection: Connection, code: str) -> Person | None:
    person = by_link(connection, code)
    spent = device_links.delete().where(device_links.c.code == tokens.hashed(code))
    return person if connection.execute(spent).rowcount else None


def rules_of(connection: Connection, person: str) -> list[SavedRules]:
    query = house_rules.select().where(house_rules.c.person == person).order_by("game", "name")
    return [SavedRules(r.game, r.name, json.loads(r.rules)) for r in connection.execute(query)]


def save_rules(connection: Connection, person: str, saved: SavedRules, *, replace: bool) -> int:
    """Gives how many sets the person now has. Not to `replace` another, a name gets a number."""
    if not replace:
        taken = {(other.game, other.name): other.rules for other in rules_of(connection, person)}
        free = (
            n for n in numbered(saved.name) if taken.get((saved.game, n)) in (None, saved.rules)
        )
        saved = saved._replace(name=next(free))
    forget_rules(connection, person, saved.game, saved.name)
    row = saved._asdict() | {"person": person, "rules": json.dumps(saved.rules)}
    connection.execute(house_rules.insert().values(row))
    return connection.scalar(select(func.count()).where(house_rules.c.person == person)) or 0


def forget_rules(connection: Connection, person: str, game: str, name: str) -> None:
    connection.execute(house_rules.delete().filter_by(person=person, game=game, name=name))


def hide(connection: Connection, person: str, thing: str) -> None:
    connection.execute(holdings.update().filter_by(person=person, thing=thing).values(hidden=True))
