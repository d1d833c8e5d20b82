"""How anything that changes by numbered actions is stored: a table, a planilla, a tournament.

It has one row that says how it now stands, and a journal with a row for each `seq`. The journal's
keys settle every race and every resend.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import sqlalchemy
from sqlalchemy import ColumnElement, Connection, Row, bindparam, select

from sobretaula.core.errors import NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour.storage import bulk
from sobretaula.parlour.storage.database import Statement
from sobretaula.parlour.storage.schema import holdings

_IDS_A_QUERY = 500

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

    __dataclass_fields__: ClassVar[dict[str, Any]]


V = TypeVar("V", bound=Versioned)


class Rows(ABC, Generic[V]):
    """`missing` is the reason given for an id that names nothing."""

    def __init__(self, head: sqlalchemy.Table, journal: sqlalchemy.Table, missing: Message) -> None:
        self.head = head
        self.missing = missing
        self._journal = journal
        self._owner = journal.primary_key.columns[0]
        self._select = head.select().where(head.c.id == bindparam("this"))
        self._delete = head.delete().where(head.c.id == bindparam("this"))
        self._append = bulk.insert(journal)

    @abstractmethod
    def load(self, connection: Connection, thing_id: str, known: V | None) -> V:
        """The value as it is stored; `known` itself if that is not behind."""

    @abstractmethod
    def inserted(self, value: V) -> list[Statement]: ...

    @abstractmethod
    def updated(self, before: V, after: V) -> tuple[dict[str, Any], list[Statement]]:
        """The journal's further columns for a change, and what else stores it."""

    def people(self, value: V) -> Collection[str]:
        """Those who have it among their own."""
        return ()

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

    def statements(self, before: V | None, after: V | None, request: str | None) -> list[Statement]:
        """What stores a change, a new value (no `before`) or a deletion (no `after`)."""
        value = after or before
        assert value is not None
        if after is None:
            stored: list[Statement] = [(self._delete, {"this": value.id})]
        elif before is None:
            stored = self.inserted(after)
        else:
            entry, rest = self.updated(before, after)
            entry |= {self._owner.name: after.id, "seq": after.seq, "request": request}
            stored = [(self._append, entry | {"at": time.time()}), *rest]
        return stored + self._holdings(value.id, before, after)

    def is_done(self, connection: Connection, thing_id: str, request: str) -> bool:
        done = (self._owner == thing_id) & (self._journal.c.request == request)
        return connection.scalar(select(self._journal.c.seq).where(done)) is not None

    def versions(self, connection: Connection, ids: Collection[str]) -> dict[str, int]:
        """Of those of these that exist."""
        listed, found = list(ids), dict[str, int]()
        for start in range(0, len(listed), _IDS_A_QUERY):
            some = self.head.c.id.in_(listed[start : start + _IDS_A_QUERY])
            query = select(self.head.c.id, self.stored_version()).where(some)
            found |= {row[0]: row[1] for row in connection.execute(query).all()}
        return found

    def held_by(self, person: str, *, hidden_too: bool = False) -> sqlalchemy.Select[Any]:
        """The query for a person's rows."""
        theirs = select(holdings.c.thing).where(holdings.c.person == person)
        theirs = theirs if hidden_too else theirs.where(~holdings.c.hidden)
        return self.head.select().where(self.head.c.id.in_(theirs))

    def row(self, connection: Connection, thing_id: str) -> Row[Any]:
        row = connection.execute(self._select, {"this": thing_id}).first()
        if row is None:
            raise NotFoundError(self.missing)
        return row

    def same_people(self, before: V, after: V) -> bool:
        """A quick way to know that `people` has not changed."""
        return False

    def _holdings(self, thing_id: str, before: V | None, after: V | None) -> list[Statement]:
        if before and after and self.same_people(before, after):
            return []
        had, have = (set(self.people(value)) if value else set() for value in (before, after))
        return [
            *((_RELEASE, {"whose": person, "what": thing_id}) for person in had - have),
            *((_HOLD, {"person": person, "thing": thing_id}) for person in have - had),
        ]


class DocumentRows(Rows[V]):
    """For a value that is rewritten whole.

    `head` has `id`, `seq`, `created_at` and `updated_at`, and `encode` gives its other columns.
    """

    def __init__(
        self,
        head: sqlalchemy.Table,
        journal: sqlalchemy.Table,
        missing: Message,
        encode: Callable[[V], Mapping[str, Any]],
        decode: Callable[[Row[Any]], V],
        people: Callable[[V], Collection[str]] = lambda _: (),
    ) -> None:
        super().__init__(head, journal, missing)
        self.decode = decode
        self._encode = encode
        self._people = people
        self._insert = head.insert()
        self._update = head.update().where(head.c.id == bindparam("this"))

    def load(self, connection: Connection, thing_id: str, known: V | None) -> V:
        row = self.row(connection, thing_id)
        return known if known and known.seq == row.seq else self.decode(row)

    def inserted(self, value: V) -> list[Statement]:
        return [(self._insert, {"id": value.id, "created_at": time.time()} | self._columns(value))]

    def updated(self, before: V, after: V) -> tuple[dict[str, Any], list[Statement]]:
        return {}, [(self._update, {"this": after.id} | self._columns(after))]

    def people(self, value: V) -> Collection[str]:
        return self._people(value)

    def _columns(self, value: V) -> dict[str, Any]:
        return {"seq": value.seq, "updated_at": time.time(), **self._encode(value)}
