"""A change and all that it causes, written in one transaction or not at all, and then shown."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from sobretaula.core.errors import NotFoundError
from sobretaula.parlour.live.hub import Hub
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.storage.database import Statement, notice
from sobretaula.parlour.storage.rows import V

#: About what a row takes besides its text, with its indexes.
_ROW_BYTES = 100
#: Writing a document again stores nothing more, but is work. This share of it counts.
_REWRITING = 0.01


class Commit:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        #: About how many bytes it adds to the database.
        self.size = 0.0
        self._statements: list[Statement] = []
        #: By id: each room with the value that was read, and each value to store (None: deleted).
        self._read: dict[str, tuple[Store[Any], Room[Any], Any]] = {}
        self._made: dict[str, tuple[Store[Any], Any]] = {}
        self._sizes: dict[str, dict[str, int]] = {}
        self._afterwards: list[Callable[[], object]] = []
        self._has_shared_lock = False

    @property
    def is_empty(self) -> bool:
        return not self._statements

    async def room(self, store: Store[V], thing_id: str) -> Room[V]:
        if thing_id not in self._read:
            if self._made:
                await self.take_shared_lock()
            room = await store.room(thing_id, fresh=self._has_shared_lock)
            self._read[thing_id] = store, room, room.value
        return self._read[thing_id][1]

    async def get(self, store: Store[V], thing_id: str) -> V:
        """The value as this commit has left it so far."""
        if thing_id not in self._made:
            await self.room(store, thing_id)
        value: V | None = (self._made.get(thing_id) or self._read[thing_id])[-1]
        if value is None:
            raise NotFoundError(store.rows.missing)
        return value

    def create(self, store: Store[V], value: V) -> None:
        self._store(store, value.id, None, value)

    def update(self, store: Store[V], before: V, after: V) -> V:
        """Gives `after` with its new `seq`."""
        if after is not before:
            after = store.following(before, after)
            self._store(store, after.id, before, after)
        return after

    def delete(self, store: Store[V], value: V) -> None:
        self._store(store, value.id, value, None)

    async def change(self, store: Store[V], thing_id: str, edit: Callable[[V], V]) -> V:
        before = await self.get(store, thing_id)
        return self.update(store, before, edit(before))

    def add(self, *statements: Statement) -> None:
        self._statements += statements
        for statement, row in statements:
            if getattr(statement, "is_insert", False):
                self.size += _ROW_BYTES + sum(len(v) for v in row.values() if isinstance(v, str))

    def add_beside(self, store: Store[V], thing_id: str, statements: Sequence[Statement]) -> None:
        """Store what changes a thing and leaves its `seq` alone, such as chat."""

        def outdate() -> None:
            if room := store.rooms.get(thing_id):
                room.outdate()

        self.add(*statements, *notice(self.hub.database, thing_id))
        self.afterwards(outdate)

    def afterwards(self, call: Callable[[], object]) -> None:
        """Call this once the commit is on disk and shown."""
        self._afterwards.append(call)

    async def take_shared_lock(self) -> None:
        """Take turns with the other commits that change several things."""
        if not self._has_shared_lock:
            # Whoever holds this lock waits for no other, so there can be no deadlock.
            await self.hub.shared_lock.acquire()
            self._has_shared_lock = True

    async def write(self, order: str) -> None:
        if self._statements:
            await self.hub.database.write(order, self._statements)
        for thing_id, (store, value) in self._made.items():
            if value is None:
                store.drop(thing_id)
            else:
                store.show(value, ours=True).sizes = self._sizes[thing_id]
        for call in self._afterwards:
            call()

    def outdate(self) -> None:
        """Have all that was read be read again from the database, when next it is needed."""
        for _, room, _ in self._read.values():
            room.stale = True

    async def reload(self) -> bool:
        """Bring up to date all that was read. Gives whether any of it was old."""
        self.outdate()
        was_behind = False
        for thing_id, (store, _, value) in self._read.items():
            latest = None
            with suppress(NotFoundError):
                latest = (await store.room(thing_id)).value
            was_behind |= latest is None or latest.seq != value.seq
        return was_behind

    def close(self) -> None:
        if self._has_shared_lock:
            self._has_shared_lock = False
            self.hub.shared_lock.release()

    def _store(self, store: Store[V], thing_id: str, before: V | None, after: V | None) -> None:
        database = self.hub.database
        statements = store.rows.statements(before, after, self.hub.clock.now())
        self.add(*statements)
        self._count_growth(store, thing_id, statements)
        if database.shared and before:
            self.add(*notice(database, thing_id, store.rows.news(before, after) if after else ""))
        self._made[thing_id] = store, after

    def _count_growth(self, store: Store[V], thing_id: str, statements: list[Statement]) -> None:
        if thing_id not in self._sizes:
            self._sizes[thing_id] = dict(room.sizes) if (room := store.rooms.get(thing_id)) else {}
        sizes = self._sizes[thing_id]
        for statement, row in statements:
            for column, text in row.items() if getattr(statement, "is_update", False) else ():
                if isinstance(text, str):
                    self.size += max(len(text) - sizes.get(column, 0), len(text) * _REWRITING)
                    sizes[column] = len(text)
