"""People in the database."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, exists, select

from sobretaula.parlour.people.person import Person
from sobretaula.parlour.storage.database import Statement, in_parts
from sobretaula.parlour.storage.schema import chat, devices, holdings, parlour, people

#: Goes with every change to a person who was already stored, or to their devices.
NEW_VERSION: Statement = parlour.update().values(people_version=parlour.c.people_version + 1), {}

_THIS = people.c.id == bindparam("this")
_INSERT, _UPDATE = people.insert(), people.update().where(_THIS)
_DELETE = people.delete().where(_THIS)
_HAS_DEVICE = exists().where(devices.c.person == people.c.id, devices.c.reach.is_(None))
_UNUSED = (
    ~_HAS_DEVICE
    & ~exists().where(holdings.c.person == people.c.id)
    & ~exists().where(chat.c.author == people.c.id)
)
_DELETE_UNUSED = people.delete().where(_UNUSED)
_DELETE_IF_UNUSED = _DELETE.where(_UNUSED)
_HIDE = (
    holdings.update()
    .where(holdings.c.person == bindparam("whose"), holdings.c.thing == bindparam("what"))
    .values(hidden=True)
)

#: Every person, as the fields of a `Person`.
EVERYONE = select(people.c.id, people.c.name, _HAS_DEVICE, people.c.face)


def insert(person: Person, now: float) -> Statement:
    return _INSERT, {"id": person.id, "name": person.name, "face": person.face, "created_at": now}


def update(person: Person) -> Statement:
    return _UPDATE, {"this": person.id, "name": person.name, "face": person.face}


def delete(person: str) -> Statement:
    """With their devices, links, rules, puzzles and collections. Anything else makes it fail."""
    return _DELETE, {"this": person}


def delete_unused(among: Collection[str] | None) -> list[Statement]:
    if among is None:
        return [(_DELETE_UNUSED, {})]
    return [(_DELETE_IF_UNUSED, {"this": person}) for person in among]


def hide(person: str, thing: str) -> Statement:
    return _HIDE, {"whose": person, "what": thing}


def find(connection: Connection, ids: Collection[str]) -> dict[str, Person]:
    found = (connection.execute(EVERYONE.where(people.c.id.in_(some))) for some in in_parts(ids))
    return {row.id: Person(*row) for rows in found for row in rows}


def with_devices(connection: Connection) -> list[Person]:
    """The latest to come first."""
    query = EVERYONE.where(_HAS_DEVICE).order_by(people.c.created_at.desc())
    return [Person(*row) for row in connection.execute(query)]


def hidden_by(connection: Connection, person: str) -> list[str]:
    return list(connection.scalars(select(holdings.c.thing).filter_by(person=person, hidden=True)))


def any_unused(connection: Connection) -> bool:
    return connection.scalar(select(people.c.id).where(_UNUSED).limit(1)) is not None


def version(connection: Connection) -> int:
    return connection.scalar(select(parlour.c.people_version)) or 0
