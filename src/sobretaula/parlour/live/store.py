"""Things that change by numbered, stored, resendable actions. Stored first, then shown."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeAlias

from sqlalchemy import Connection

from sobretaula.core import tokens
from sobretaula.core.errors import NotFoundError, SobretaulaError, UnavailableError
from sobretaula.parlour.live.hub import Hub
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.storage import presence_rows
from sobretaula.parlour.storage.database import RaceError, Statement
from sobretaula.parlour.storage.notices import notice
from sobretaula.parlour.storage.rows import Rows, V

_TRIES = 10

#: Given a value before and after a change (None: new, or deleted), it adds to the same commit.
Consequence: TypeAlias = Callable[[V | None, V | None, "Commit"], Awaitable[None]]


class Store(Generic[V]):
    def __init__(self, hub: Hub, rows: Rows[V]) -> None:
        self.hub = hub
        self.rows = rows
        self.rooms: dict[str, Room[V]] = {}
        self.consequences: list[Consequence[V]] = []
        #: Called when a room's value or company changes; with True if this process stored it.
        self.watchers: list[Callable[[Room[V], bool], None]] = []
        self._loading: dict[str, asyncio.Task[Room[V]]] = {}

    def following(self, before: V, after: V) -> V:
        """`after`, as the next version of `before`."""
        return replace(after, seq=before.seq + 1)

    async def room(self, thing_id: str, *, fresh: bool = False) -> Room[V]:
        """With `fresh`, it makes sure that no other process is ahead."""
        room = self.rooms.get(thing_id)
        if room is None:
            return await self._load(thing_id)
        room.used = time.monotonic()
        room.stale |= fresh and self.hub.database.shared
        if room.stale or room.reading.locked():
            await self._catch_up(room)
        return room

    async def get(self, thing_id: str) -> V:
        return (await self.room(thing_id, fresh=True)).value

    async def create(self, value: V) -> None:
        """Store something new. If its id is taken, this is a resend and nothing more is done."""

        async def exists() -> bool:
            return bool(await self.hub.database.read(lambda c: self.rows.versions(c, [value.id])))

        await self._commit(lambda commit: commit.create(self, value), exists)

    async def change(
        self, thing_id: str, edit: Callable[[V], V], request: str | None = None
    ) -> Room[V]:
        """Store what `edit` makes of the value. A change with a `request` key happens once."""
        room, is_done = await self.room(thing_id), partial(self._is_done, thing_id, request)
        async with room.changing:
            await self._commit(lambda commit: commit.change(self, thing_id, edit, request), is_done)
        return room

    async def together(
        self, thing_id: str, fill: Callable[["Commit"], Awaitable[Any]], request: str | None = None
    ) -> Room[V]:
        """As `change`, for a commit that reads and changes several things from the start.

        `fill` must give `request` to its change of this thing.
        """

        async def in_turn(commit: Commit) -> None:
            await commit.cross()
            await fill(commit)

        room = await self.room(thing_id, fresh=True)
        await self._commit(in_turn, partial(self._is_done, thing_id, request))
        return room

    async def delete(self, thing_id: str, check: Callable[[V], None] = lambda _: None) -> None:
        """`check` may refuse."""
        room = await self.room(thing_id, fresh=True)
        async with room.changing:
            await self._commit(lambda commit: commit.delete(self, thing_id, check), _never)

    async def write_beside(self, thing_id: str, statements: Sequence[Statement]) -> None:
        """Store what changes a thing's version and leaves its `seq` alone, such as chat."""
        database = self.hub.database
        if statements := [*statements, *notice(database, thing_id)]:
            await database.write(thing_id, statements)
        if room := self.rooms.get(thing_id):
            room.outdate()

    def show(self, value: V, *, ours: bool) -> None:
        """Take a value that has been stored, unless a later one has come first."""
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

    def changed(self, room: Room[V], *, ours: bool = False) -> None:
        for watch in self.watchers:
            watch(room, ours)
        room.wake()

    def recount(self, room: Room[V]) -> None:
        """After a socket has come, gone or said who it is."""
        room.connected = (*(follower.key for follower in room.followers), *room.elsewhere)
        self.changed(room)

    def drop(self, thing_id: str) -> None:
        """Forget a room. Anyone who still follows it finds out from the database."""
        if room := self.rooms.pop(thing_id, None):
            self.hub.unlisten(thing_id)
            room.outdate()

    async def _is_done(self, thing_id: str, request: str | None) -> bool:
        read = self.hub.database.read
        return bool(request and await read(lambda c: self.rows.is_done(c, thing_id, request)))

    async def _commit(
        self, fill: Callable[["Commit"], Awaitable[Any]], is_done: Callable[[], Awaitable[bool]]
    ) -> None:
        """Try with what is in memory. On a refusal, reload that and, if it was old, try again."""
        for tries_left in reversed(range(_TRIES)):
            commit = Commit(self.hub)
            try:
                if self.hub.time.lapsed:
                    await self.hub.time.catch_up()
                await fill(commit)
                return await commit.write()
            except (UnavailableError, asyncio.CancelledError):
                commit.doubt()  # A commit whose answer was lost may yet have happened.
                raise
            except SobretaulaError as error:
                done, was_behind = await is_done(), await commit.reload()
                if done:
                    return None
                if not (tries_left and (was_behind or isinstance(error, RaceError))):
                    raise
            finally:
                commit.close()
        return None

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
        room = self.rooms[value.id] = Room(value)
        self.hub.listen(value.id, partial(self._hear, room))
        return room

    def _hear(self, room: Room[V], news: str) -> None:
        value = self.rows.with_news(room.value, news) if news else None
        if value is None:
            room.outdate()
        else:
            self.show(value, ours=False)


class Commit:
    """A change and all that it causes elsewhere, written in one transaction or not at all."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._statements: list[Statement] = []
        #: By id: each value as it was read, and as it is to be stored (None: deleted).
        self._read: dict[str, tuple[Store[Any], Any]] = {}
        self._made: dict[str, tuple[Store[Any], Any]] = {}
        self._crossing = False

    def add(self, *statements: Statement) -> None:
        self._statements += statements

    async def create(self, store: Store[V], value: V) -> None:
        await self._put(store, value.id, None, value, None)

    async def change(
        self, store: Store[V], thing_id: str, edit: Callable[[V], V], request: str | None = None
    ) -> V:
        before = await self.get(store, thing_id)
        after = edit(before)
        if after is not before:
            after = store.following(before, after)
            await self._put(store, thing_id, before, after, request)
        return after

    async def delete(
        self, store: Store[V], thing_id: str, check: Callable[[V], None] = lambda _: None
    ) -> None:
        before = await self.get(store, thing_id)
        check(before)
        await self._put(store, thing_id, before, None, None)

    async def get(self, store: Store[V], thing_id: str) -> V:
        """The value as this commit has left it so far."""
        if thing_id in self._made:
            made: V | None = self._made[thing_id][1]
            if made is None:
                raise NotFoundError(store.rows.missing)
            return made
        if self._made:
            await self.cross()
        value = (await store.room(thing_id)).value
        self._read[thing_id] = store, value
        return value

    async def cross(self) -> None:
        """Take turns with the other commits that change several things."""
        if not self._crossing:
            # Whoever holds this lock waits for no other, so there can be no deadlock.
            await self._hub.crossing.acquire()
            self._crossing = True

    async def write(self) -> None:
        if not self._statements:
            return
        await self._hub.database.write(next(iter(self._made)), self._statements)
        for thing_id, (store, value) in self._made.items():
            if value is None:
                store.drop(thing_id)
            else:
                store.show(value, ours=True)

    def doubt(self) -> None:
        for thing_id, (store, _) in self._read.items():
            if room := store.rooms.get(thing_id):
                room.stale = True

    async def reload(self) -> bool:
        """Bring up to date all that was read. Gives whether any of it was old."""
        self.doubt()
        was_behind = False
        for thing_id, (store, value) in self._read.items():
            latest = None
            with suppress(NotFoundError):
                latest = (await store.room(thing_id)).value
            was_behind |= latest is None or latest.seq != value.seq
        return was_behind

    def close(self) -> None:
        if self._crossing:
            self._hub.crossing.release()

    async def _put(
        self, store: Store[V], thing_id: str, before: V | None, after: V | None, request: str | None
    ) -> None:
        database = self._hub.database
        self._statements += store.rows.statements(before, after, request)
        if database.shared and before:
            self.add(*notice(database, thing_id, store.rows.news(before, after) if after else ""))
        self._made[thing_id] = store, after
        for consequence in store.consequences:
            await consequence(before, after, self)


async def _never() -> bool:
    return False
