"""How anything that changes by numbered actions is stored: a table, a planilla, a tournament.

It has one row that says how it now stands, and a journal with a row for each `seq`. The journal's
key settles every race.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Set
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import sqlalchemy
from sqlalchemy import ColumnElement, Connection, Row, bindparam, select

from sobretaula.core.errors import NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour.storage import documents
from sobretaula.parlour.storage.database import Statement, in_parts
from sobretaula.parlour.storage.schema import holdings

_HOLD = holdings.insert().values(hidden=False)
_RELEASE = holdings.delete().where(
    holdings.c.person == bindparam("whose"), holdings.c.thing == bindparam("what")
)


class Versioned(Protocol):
    """An immutable value, whose `seq` rises with each change."""

    @property
    def id(self) -> str: ...

    @property
    def seq(self) -> int: ...

    @property
    def people(self) -> Set[str]:
        """The ids of all the people whom it points at."""

    __dataclass_fields__: ClassVar[dict[str, Any]]


V = TypeVar("V", bound=Versioned)


class Rows(ABC, Generic[V]):
    """`missing` is the reason given for an id that names nothing."""

    def __init__(self, head: sqlalchemy.Table, journal: sqlalchemy.Table, missing: Message) -> None:
        self.head = head
        self.missing = missing
        self._owner = journal.primary_key.columns[0].name
        this = head.c.id == bindparam("this")
        self._select, self._delete = head.select().where(this), head.delete().where(this)
        self._insert, self._update = head.insert(), head.update().where(this)
        self._append = journal.insert()

    @abstractmethod
    def load(self, connection: Connection, thing_id: str, known: V | None) -> V:
        """The value as it is stored; `known` itself if that is not behind."""

    @abstractmethod
    def columns(self, before: V | None, after: V, now: float) -> dict[str, Any]:
        """What to write in the head's row, besides its `id`, `seq` and `created_at`."""

    def journal_columns(self, before: V, after: V) -> dict[str, Any]:
        return {}

    def side_version(self, value: V) -> int:
        """Counts the changes that leave `seq` alone."""
        return 0

    def stored_version(self) -> ColumnElement[int]:
        """The stored `seq` and `side_version`, added."""
        return self.head.c.seq

    def news(self, before: V, after: V) -> str:
        """A change in a few words, from which another process can repeat it; or nothing."""
        return ""

    def with_news(self, known: V, news: str) -> V | None:
        """The value after that change, or None if `known` was not the one before it."""
        return None

    def statements(self, before: V | None, after: V | None, now: float) -> list[Statement]:
        """What stores a change, a new value (no `before`) or a deletion (no `after`)."""
        value, stored = after or before, list[Statement]()
        assert value is not None
        if after is None:
            stored.append((self._delete, {"this": value.id}))
        else:
            row = {"seq": after.seq} | self.columns(before, after, now)
            if before is None:
                stored.append((self._insert, row | {"id": after.id, "created_at": now}))
            else:
                entry = {self._owner: after.id, "seq": after.seq, "at": now}
                stored.append((self._append, entry | self.journal_columns(before, after)))
                stored.append((self._update, row | {"this": after.id}))
        had, has = (each.people if each else frozenset() for each in (before, after))
        if had is not has:
            stored += ((_RELEASE, {"whose": person, "what": value.id}) for person in had - has)
            stored += ((_HOLD, {"person": person, "thing": value.id}) for person in has - had)
        return stored

    def versions(self, connection: Connection, ids: Collection[str]) -> dict[str, int]:
        """Of those of these that exist."""
        query = select(self.head.c.id, self.stored_version())
        found = (connection.execute(query.where(self.head.c.id.in_(s))) for s in in_parts(ids))
        return {row[0]: row[1] for rows in found for row in rows}

    def of_person(self, person: str, *, hidden_too: bool = True) -> sqlalchemy.Select[Any]:
        """The query for the rows that point at a person."""
        theirs = select(holdings.c.thing).where(holdings.c.person == person)
        theirs = theirs if hidden_too else theirs.where(~holdings.c.hidden)
        return self.head.select().where(self.head.c.id.in_(theirs))

    def ids_of_person(self, connection: Connection, person: str) -> list[str]:
        """The oldest first."""
        query = self.of_person(person).with_only_columns(self.head.c.id)
        return list(connection.scalars(query.order_by(self.head.c.created_at)))

    def row(self, connection: Connection, thing_id: str) -> Row[Any]:
        row = connection.execute(self._select, {"this": thing_id}).first()
        if row is None:
            raise NotFoundError(self.missing)
        return row


class DocumentRows(Rows[V]):
    """For a dataclass with a column for each field: text as it is, and anything else as JSON.

    Only the fields that have changed are written again.
    """

    def __init__(
        self, kind: type[V], head: sqlalchemy.Table, journal: sqlalchemy.Table, missing: Message
    ) -> None:
        super().__init__(head, journal, missing)
        self._kind = kind
        fields = kind.__dataclass_fields__
        self._fields = {name: fields[name].type for name in fields if name not in ("id", "seq")}

    def load(self, connection: Connection, thing_id: str, known: V | None) -> V:
        row = self.row(connection, thing_id)
        return known if known and known.seq == row.seq else self.decode(row)

    def decode(self, row: Row[Any]) -> V:
        fields = {"id": row.id, "seq": row.seq}
        for name, kind in self._fields.items():
            text = getattr(row, name)
            fields[name] = text if kind is str else documents.load(kind, text)
        return self._kind(**fields)

    def columns(self, before: V | None, after: V, now: float) -> dict[str, Any]:
        row: dict[str, Any] = {"updated_at": now}
        for name, kind in self._fields.items():
            if (value := getattr(after, name)) is not getattr(before, name, None):
                row[name] = value if kind is str else documents.dump(value)
        return row
