"""All the tables of a server, and what a change at one causes at another."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sobretaula.core import tokens
from sobretaula.core.errors import NotFoundError, UnavailableError
from sobretaula.core.record import Record
from sobretaula.locales import Message
from sobretaula.parlour.live.hub import Hub
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.live.store import Commit, Store
from sobretaula.parlour.tables import rematch
from sobretaula.parlour.tables import rows as table_rows
from sobretaula.parlour.tables.attendance import Attendance
from sobretaula.parlour.tables.rows import Listed, TableRows
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Terms

UNPLAYED_SECONDS = 7 * 24 * 3600


class TableStore(Store[Table]):
    rows: TableRows

    def following(self, before: Table, after: Table) -> Table:
        return after.following(before, self.hub.time.now())


class Parlour:
    def __init__(self, hub: Hub, capacity: int) -> None:
        self.hub = hub
        self.database = hub.database
        self.tables = TableStore(hub, TableRows(hub.pause))
        self.tables.consequences.append(self._keep_rematches_in_step)
        self._capacity = capacity
        hub.time.after_gap.append(self._show_times_again)

    def lay(self, terms: Terms, table_id: str | None = None) -> Table:
        """A new table, which is not yet stored."""
        if len(self.tables.rooms) >= self._capacity:
            raise UnavailableError(Message("table.no_room", limit=self._capacity))
        return Table.lay(terms, self.hub.time.now(), table_id)

    async def create(self, terms: Terms, table_id: str | None = None) -> Table:
        await self.hub.time.catch_up()
        table = self.lay(terms, table_id)
        await self.tables.create(table)
        return table

    async def table(self, table_id: str) -> Table:
        return await self.tables.get(table_id)

    async def change(
        self, table_id: str, edit: Callable[[Table, Situation], Table], request: str | None = None
    ) -> Room[Table]:
        """As `Store.change`, for an edit that depends on the time or on who is there."""
        rooms = self.tables.rooms
        return await self.tables.change(
            table_id, lambda table: edit(table, self.situation(rooms[table_id])), request
        )

    async def record(self, table_id: str) -> Record:
        rows = self.tables.rows
        if not tokens.is_id(table_id):
            raise NotFoundError(rows.missing)
        return await self.database.read(lambda connection: rows.record(connection, table_id))

    async def listed(self, table_ids: Collection[str]) -> list[Listed]:
        return await self.database.read(lambda c: self.tables.rows.listed(c, table_ids))

    def situation(self, room: Room[Table]) -> Situation:
        now = self.hub.time.now()
        return _attendance(room, now).situation(room.value.terms, now, self.hub.pause)

    def saw(self, room: Room[Table], key: str | None) -> None:
        """Someone has asked by HTTP. If they play here, a game that waits for them goes on."""
        if key in room.connected or not key or not room.value.terms.knows(key):
            return
        now = self.hub.time.now()
        if _attendance(room, now).saw(key, now):
            self.tables.changed(room)

    async def expire(self, seconds: float = UNPLAYED_SECONDS) -> None:
        """Delete the old tables at which nobody played. A tournament's wait for their players."""
        cutoff = time.time() - seconds
        for table_id in await self.database.read(lambda c: table_rows.unplayed(c, cutoff)):
            with suppress(NotFoundError):
                table = await self.table(table_id)
                if not table.played and not table.terms.fixture:
                    await self.tables.delete(table_id)

    def _show_times_again(self) -> None:
        for room in self.tables.rooms.values():
            if room.value.clocks or room.value.terms.timer:
                self.tables.changed(room)

    async def _keep_rematches_in_step(
        self, before: Table | None, after: Table | None, commit: Commit
    ) -> None:
        if before is None or (after and after.terms is before.terms):
            return

        async def change(table_id: str | None, edit: Callable[[Table], Table]) -> None:
            if table_id:
                with suppress(NotFoundError):
                    await commit.change(self.tables, table_id, edit)

        terms = before.terms
        if after is None:  # The run closes over the gap.
            await change(terms.previous, lambda t: t.on(replace(t.terms, rematch=terms.rematch)))
            await change(terms.rematch, lambda t: t.on(replace(t.terms, previous=terms.previous)))
        elif after.terms.rematch and not terms.rematch:
            await commit.create(self.tables, rematch.lay(after, self.hub.time.now()))
        elif after.terms.rematch == terms.rematch:
            await change(terms.rematch, partial(rematch.follow_owners, terms, after.terms))


def _attendance(room: Room[Table], now: float) -> Attendance:
    found = room.notes.get(Attendance)
    attendance: Attendance = found or room.notes.setdefault(Attendance, Attendance(now))
    attendance.count(room, now)
    return attendance
