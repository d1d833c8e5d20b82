"""All the things of one kind, such as tables: those in memory, and loading the others."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Generic

from sqlalchemy import Connection

from sobretaula.core import tokens
from sobretaula.core.errors import NotFoundError
from sobretaula.parlour.live.hub import Hub
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.storage import presence_rows
from sobretaula.parlour.storage.rows import Rows, V


class Store(Generic[V]):
    def __init__(
        self, hub: Hub, rows: Rows[V], on_presence: Callable[[Room[Any]], None] | None = None
    ) -> None:
        """`on_presence` is called when a socket has come to a room, gone or said who it is."""
        self.hub = hub
        self.rows = rows
        self.rooms: dict[str, Room[V]] = {}
        self._on_presence = on_presence
        self._loading: dict[str, asyncio.Task[Room[V]]] = {}

    def following(self, before: V, after: V) -> V:
        """`after`, as the next version of `before`."""
        return replace(after, seq=before.seq + 1)

    async def room(self, thing_id: str, *, fresh: bool = False) -> Room[V]:
        """With `fresh`, it makes sure that no other process is ahead."""
        room = self.rooms.get(thing_id)
        if room is None:
            return await self._load(thing_id)
        room.used = self.hub.clock.steady()
        room.stale |= fresh and self.hub.database.shared
        if room.stale or room.reading.locked():
            await self._catch_up(room)
        return room

    async def get(self, thing_id: str) -> V:
        return (await self.room(thing_id, fresh=True)).value

    def show(self, value: V, *, ours: bool) -> Room[V]:
        """Take a value that this process or another has stored, unless a later one came first."""
        room = self.rooms.get(value.id) or self._admit(value)
        known = room.value
        side, known_side = self.rows.side_version(value), self.rows.side_version(known)
        newer = (value.seq, side) > (known.seq, known_side)
        if newer:
            room.value = value
        # Each of the two may know something that the other does not.
        crossed = side < known_side if newer else side > known_side
        room.stale |= crossed
        if newer or ours or crossed:
            self.changed(room, ours=ours)
        return room

    def changed(self, room: Room[V], *, ours: bool = False) -> None:
        room.wake()

    def recount(self, room: Room[V]) -> None:
        """After a socket has come, gone or said who it is."""
        connected = (*(follower.key for follower in room.followers), *room.elsewhere)
        before, room.connected = room.connected, connected
        self.changed(room)
        if self._on_presence and connected != before:
            self._on_presence(room)

    def drop(self, thing_id: str) -> None:
        """Forget a room. Anyone who still follows it finds out from the database."""
        if room := self.rooms.pop(thing_id, None):
            self.hub.unlisten(thing_id)
            room.outdate()

    async def _catch_up(self, room: Room[V]) -> None:
        async with room.reading:
            if not room.stale:
                return
            room.stale = False  # Before reading, so that a notice during the read is not lost.
            try:
                value, elsewhere = await self._read(room.value.id, room.value)
            except NotFoundError:
                self.drop(room.value.id)
                raise
            except BaseException:
                room.stale = True
                raise
        if self.rooms.get(value.id) is not room:  # It was deleted during the read.
            raise NotFoundError(self.rows.missing)
        self.show(value, ours=False)
        if elsewhere != room.elsewhere:
            room.elsewhere = elsewhere
            self.recount(room)

    async def _read(self, thing_id: str, known: V | None) -> tuple[V, tuple[str | None, ...]]:
        database = self.hub.database

        def read(connection: Connection) -> tuple[V, tuple[str | None, ...]]:
            value = self.rows.load(connection, thing_id, known)
            if not database.shared:
                return value, ()
            return value, presence_rows.elsewhere(connection, thing_id, database.process)

        return await database.read(read)

    async def _load(self, thing_id: str) -> Room[V]:
        async def load() -> Room[V]:
            try:
                value, elsewhere = await self._read(thing_id, None)
                room = self.rooms.get(thing_id) or self._admit(value)
                room.elsewhere = elsewhere
                self.recount(room)
                return room
            finally:
                del self._loading[thing_id]

        if not tokens.is_id(thing_id):
            raise NotFoundError(self.rows.missing)
        if thing_id not in self._loading:
            self._loading[thing_id] = asyncio.create_task(load())
        return await asyncio.shield(self._loading[thing_id])

    def _admit(self, value: V) -> Room[V]:
        room = self.rooms[value.id] = Room(value, self.hub.clock.steady())
        self.hub.listen(value.id, partial(self._hear, room))
        return room

    def _hear(self, room: Room[V], news: str) -> None:
        value = self.rows.with_news(room.value, news) if news else None
        if value is None:
            room.outdate()
        else:
            self.show(value, ours=False)
