"""All the tables of a parlour, with who is at each, and the computers that act there."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from sobretaula.core import tokens
from sobretaula.core.errors import NotFoundError, UnavailableError
from sobretaula.core.record import Record
from sobretaula.locales import Message
from sobretaula.parlour.calls import Source
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.tables.attendance import Attendance
from sobretaula.parlour.tables.cast import cast_at, cast_of
from sobretaula.parlour.tables.rights import Visitor
from sobretaula.parlour.tables.rows import TableRows
from sobretaula.parlour.tables.table import Table, record_of
from sobretaula.parlour.tables.terms import Terms

if TYPE_CHECKING:
    from sobretaula.parlour.context import Parlour


class Visit(NamedTuple):
    """A table, and whoever is asking something of it."""

    table: Table
    visitor: Visitor


class Tables(Store[Table]):
    rows: TableRows

    def __init__(self, parlour: "Parlour", on_presence: Callable[[Room[Any]], None]) -> None:
        super().__init__(parlour.hub, TableRows(parlour.hub.pause), on_presence)
        self._parlour = parlour
        self._attendance: WeakKeyDictionary[Room[Table], Attendance] = WeakKeyDictionary()

    def following(self, before: Table, after: Table) -> Table:
        return after.following(before, self.hub.time.now())

    def changed(self, room: Room[Table], *, ours: bool = False) -> None:
        super().changed(room)
        self._parlour.computers.look_at(room.value, ours=ours)

    def lay(self, terms: Terms, table_id: str | None = None) -> Table:
        """A new table, which is not yet stored. A tournament's take no room until played at."""
        capacity = self._parlour.settings.capacity
        if len(self.rooms) >= capacity:
            tables = (room.value for room in self.rooms.values())
            if sum(table.played or not table.terms.fixture for table in tables) >= capacity:
                raise UnavailableError(Message("table.no_room", limit=capacity))
        return Table.lay(terms, self.hub.time.now(), table_id)

    async def visit(self, source: Source, table_id: str, caller: Caller) -> Visit:
        room, table = await source.room(self, table_id), await source.get(self, table_id)
        terms = table.terms
        roles = await source.roles(terms.club)
        cast = room.cached(cast_of, terms, await source.people(terms.people), roles)
        now = self.hub.time.now()
        situation = self.attendance(room).situation(cast, room.connected, now, self.hub.pause)
        return Visit(table, Visitor(caller.key(terms.run), cast, situation))

    def attendance(self, room: Room[Table]) -> Attendance:
        if (found := self._attendance.get(room)) is None:
            found = self._attendance[room] = Attendance(self.hub.time.now())
        return found

    async def record(self, source: Source, table_id: str) -> Record:
        """With its players under the names that they have now."""
        if not tokens.is_id(table_id):
            raise NotFoundError(self.rows.missing)
        terms, events = await source.query(lambda c: self.rows.game(c, table_id))
        return record_of(terms, (await cast_at(source, terms)).players, events)
