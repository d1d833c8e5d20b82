"""One parlour: all that its routes work with, and the work that goes on beside them.

It opens no socket, thread or process. Whoever makes it gives it those, inside its `Database` and
its `Thinker`, or gives it none.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from sobretaula.core.errors import UnavailableError
from sobretaula.locales import Message
from sobretaula.parlour.calls import Call, Transaction
from sobretaula.parlour.clubs.results.background import BackgroundWork
from sobretaula.parlour.clubs.stored import CLUB_ROWS
from sobretaula.parlour.crossings import admissions
from sobretaula.parlour.limits import Limits
from sobretaula.parlour.live.clock import Clock
from sobretaula.parlour.live.hub import Hub, Listener
from sobretaula.parlour.live.parlour_time import TICK_SECONDS
from sobretaula.parlour.live.presence import Lease
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.live.upkeep import drop_idle, every, poll
from sobretaula.parlour.people import rows as people_rows
from sobretaula.parlour.people.directory import Directory
from sobretaula.parlour.people.door import DOOR, Door
from sobretaula.parlour.planillas.stored import PLANILLA_ROWS
from sobretaula.parlour.reviews.reviews import Reviews
from sobretaula.parlour.settings import Settings
from sobretaula.parlour.storage import done, schema
from sobretaula.parlour.storage.database import Database
from sobretaula.parlour.storage.rows import DocumentRows
from sobretaula.parlour.tables import laying
from sobretaula.parlour.tables.computers import Computers
from sobretaula.parlour.tables.store import Tables
from sobretaula.parlour.thinking.thinker import Thinker
from sobretaula.parlour.tournaments.stored import TOURNAMENT_ROWS

_DOOR_ROWS = DocumentRows(Door, schema.doors, schema.door_changes, Message("database.unavailable"))


class Parlour:
    def __init__(
        self,
        database: Database,
        thinker: Thinker,
        settings: Settings,
        *,
        clock: Clock | None = None,
        listener: Listener | None = None,
        owner_key: str | None = None,
    ) -> None:
        self.settings, self.thinker = settings, thinker
        self.hub = hub = Hub(database, settings.bot_pause, clock or Clock(), listener)
        self.limits = Limits(hub.clock, enabled=settings.rate_limits)
        self.people = Directory(database, owner_key)
        self.door = Store(hub, _DOOR_ROWS)
        self.tables = Tables(self, self._show_presence_in_club)
        self.planillas = Store(hub, PLANILLA_ROWS, self._show_presence_in_club)
        self.tournaments = Store(hub, TOURNAMENT_ROWS, self._show_presence_in_club)
        self.clubs = Store(hub, CLUB_ROWS)
        self.computers = Computers(self)
        self.reviews = Reviews(self)
        self.figures = BackgroundWork(self)

    @property
    def stores(self) -> list[Store[Any]]:
        return [self.tables, self.planillas, self.tournaments, self.clubs, self.door]

    async def start(self) -> None:
        """Make it ready for requests. Doing it again does no harm."""

        async def make_door(transaction: Transaction) -> None:
            if await transaction.find(self.door, DOOR) is None:
                transaction.create(self.door, Door())

        await self.hub.start()
        if DOOR not in self.door.rooms:
            await Call(self).commit(DOOR, make_door)

    async def close(self) -> None:
        await self.computers.close()
        await self.figures.close()
        await self.reviews.close()
        await self.thinker.close()
        await self.hub.database.close()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Start it, with its computers and its chores, and close it at the end."""
        with suppress(
            UnavailableError
        ):  # A damaged database is served, so that it can be restored.
            await self.start()
        self.computers.start()
        chores = [
            every(5, self.start),
            every(TICK_SECONDS, self.computers.keep_time),
            every(60, self.limits.forget_rested),
            every(60, self.people.shrink),
            every(3600, self.tidy),
            *(every(30, partial(drop_idle, store)) for store in self.stores),
        ]
        if self.hub.listener:
            chores += [self.hub.listener.run(self.hub.hear), every(1, self.people.poll)]
            chores += [every(5, Lease(self.stores).renew)]
            chores += [every(5, partial(poll, store)) for store in self.stores]
        tasks = [asyncio.create_task(chore) for chore in chores]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self.close()

    async def tidy(self) -> None:
        """Delete what has lapsed."""

        async def delete_unused(transaction: Transaction) -> None:
            if await transaction.query(people_rows.any_unused):
                transaction.delete_unused_people()

        call, now = Call(self), self.hub.clock.now()
        await self.start()
        await laying.expire(call)
        await admissions.expire(call)
        await call.commit(DOOR, delete_unused)
        await self.hub.database.transact(lambda connection: done.expire(connection, now))

    def _show_presence_in_club(self, room: Room[Any]) -> None:
        if club := self.clubs.rooms.get(room.value.club):
            club.wake()
