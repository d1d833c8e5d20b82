"""All the tables of a server. Every change comes through here: stored first, then shown."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace

from sobretaula.core import tokens
from sobretaula.core.errors import NotFoundError, SobretaulaError, UnavailableError
from sobretaula.core.record import Record
from sobretaula.live.fanout import Fanout
from sobretaula.live.room import Room
from sobretaula.locales import Message
from sobretaula.storage import rows
from sobretaula.storage.database import Database, RaceError
from sobretaula.table import rights, seating, timing
from sobretaula.table.table import Table
from sobretaula.table.terms import Terms

_TRIES = 5


class Parlour:
    def __init__(self, database: Database, *, pause: float, capacity: int) -> None:
        self.database = database
        self.fanout = Fanout()
        self.pause = pause
        self.rooms: dict[str, Room] = {}
        #: Called with each table that this process has just stored.
        self.on_stored: list[Callable[[Table], None]] = []
        self._capacity = capacity
        self._loading: dict[str, asyncio.Task[Room]] = {}

    async def create(self, terms: Terms) -> Table:
        self.check_capacity()
        now = time.time()
        table = Table.lay(terms, now)
        due_at = timing.due_at(table, self.pause)
        await self.database.write(table.id, *rows.insert(table, due_at, now))
        self._admit(rows.Stored(table))
        self._announce(table)
        return table

    def check_capacity(self) -> None:
        if len(self.rooms) >= self._capacity:
            raise UnavailableError(Message("table.no_room", limit=self._capacity))

    async def room(self, table_id: str, *, fresh: bool = False) -> Room:
        """The table's room. `fresh` asks the database, in case another process is ahead."""
        room = self.rooms.get(table_id)
        if room is None:
            return await self._load(_checked(table_id))
        room.used = time.monotonic()
        if fresh or room.stale:
            async with room.lock:
                if fresh or room.stale:
                    await room.catch_up()
        return room

    async def change(
        self, table_id: str, change: Callable[[Table], Table], request: str | None = None
    ) -> Room:
        """Store what `change` makes of the table. One that has a `request` key happens once.

        Memory is trusted until it leads to a refusal. Only then is the database asked whether the
        table has moved on, or the request is a resend.
        """
        room = await self.room(table_id)
        async with room.lock:
            for tries_left in reversed(range(_TRIES)):
                before = room.table
                try:
                    await self._store(room, change(before), request)
                    break
                except UnavailableError:
                    room.stale = True  # A commit whose answer was lost may yet have happened.
                    raise
                except SobretaulaError as error:
                    done = request is not None and await self._is_done(table_id, request)
                    await room.catch_up()
                    if done:
                        break
                    moved_on = room.table.seq != before.seq or isinstance(error, RaceError)
                    if not (moved_on and tries_left):
                        raise
        return room

    async def record(self, table_id: str) -> Record:
        _checked(table_id)
        return await self.database.read(lambda connection: rows.record(connection, table_id))

    async def delete(self, table_id: str, bearer: str) -> None:
        room = await self.room(table_id)
        rights.check_host(room.table, bearer)
        async with room.lock:
            await self.database.write(table_id, *rows.delete(table_id))
            self.rooms.pop(table_id, None)
            room.outdate()

    def hear(self, topic: str) -> None:
        """Another process has changed the thing with this id."""
        if room := self.rooms.get(topic):
            room.stale = True
        self.fanout.wake(topic)

    async def _store(self, room: Room, table: Table, request: str | None) -> None:
        before, now = room.table, time.time()
        if table is before:
            return
        event = table.recent[-1].event if table.replay.events > before.replay.events else None
        since = now if event or _waits_anew(before, table) else before.since
        table = replace(table, seq=before.seq + 1, since=since)
        statements = rows.append(table, event, request, timing.due_at(table, self.pause), now)
        stored = [table]
        if table.terms.rematch != before.terms.rematch:
            stored.append(sequel := seating.sequel(table, now))
            statements += rows.insert(sequel, timing.due_at(sequel, self.pause), now)
        await self.database.write(table.id, *statements)
        room.show(table)
        for each in stored:
            self._announce(each)

    async def _is_done(self, table_id: str, request: str) -> bool:
        return await self.database.read(lambda c: rows.is_done(c, table_id, request))

    async def _load(self, table_id: str) -> Room:
        async def load() -> Room:
            try:
                process = self.database.process
                stored = await self.database.read(lambda c: rows.load(c, table_id, process, None))
                room = self._admit(stored)
                # A notice that came during the read found no room to mark.
                room.stale = self.database.shared
                return room
            finally:
                del self._loading[table_id]

        if table_id not in self._loading:
            self._loading[table_id] = asyncio.create_task(load())
        return await asyncio.shield(self._loading[table_id])

    def _admit(self, stored: rows.Stored) -> Room:
        return self.rooms.setdefault(stored.table.id, Room(stored, self.database, self.fanout))

    def _announce(self, table: Table) -> None:
        for tell in self.on_stored:
            tell(table)


def _checked(table_id: str) -> str:
    if not tokens.is_id(table_id):
        raise NotFoundError(Message("table.not_found"))
    return table_id


def _waits_anew(before: Table, after: Table) -> bool:
    """Whether play has just started, or the seat to act has changed hands."""
    if before.terms.waiting:
        return True
    turn = after.replay.turn
    return before.terms.seats[turn].stand_in != after.terms.seats[turn].stand_in
