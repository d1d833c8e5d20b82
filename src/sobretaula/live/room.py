"""A table in memory, with the people around it."""

import asyncio
import time
from dataclasses import replace
from typing import Any

from pydantic_core import to_json

from sobretaula.core.errors import NotFoundError
from sobretaula.live.fanout import Fanout
from sobretaula.storage import rows
from sobretaula.storage.database import Database
from sobretaula.table import timing
from sobretaula.table.table import Table
from sobretaula.table.terms import Terms
from sobretaula.wire import views


class Room:
    """A copy of what is stored, never ahead of it. Change it only while holding `lock`."""

    def __init__(self, stored: rows.Stored, database: Database, fanout: Fanout) -> None:
        self.stored = stored
        self.lock = asyncio.Lock()
        #: Whether the database is known to hold something newer.
        self.stale = False
        #: Whether other processes have yet to learn who is connected here.
        self.presence_untold = False
        self.used = time.monotonic()
        self._database = database
        self._fanout = fanout
        self._common: bytes | None = None
        self._held: tuple[Terms, dict[str | None, dict[str, Any]]] = (stored.table.terms, {})

    @property
    def table(self) -> Table:
        return self.stored.table

    @property
    def bearers(self) -> list[str | None]:
        """Who is connected to this process."""
        return [follower.bearer for follower in self._fanout.followers(self.table.id)]

    def show(self, table: Table) -> None:
        """Take a change that has been stored."""
        self.stored = replace(self.stored, table=table)
        self.changed()

    def changed(self) -> None:
        self._common = None
        self._fanout.wake(self.table.id)

    def outdate(self) -> None:
        self.stale = True
        self._fanout.wake(self.table.id)

    async def catch_up(self) -> None:
        known, process = self.stored, self._database.process
        self.stale = False  # Before reading, so that a notice during the read is not lost.
        try:
            self.stored = await self._database.read(
                lambda connection: rows.load(connection, known.table.id, process, known)
            )
        except BaseException as error:
            self.stale = True
            if isinstance(error, NotFoundError):
                self.changed()
            raise
        if self.stored is not known:
            self.changed()

    def view(self, bearer: str | None, pause: float) -> bytes:
        """The view as JSON. All but its last two fields is the same for everyone, and made once."""
        if self._common is None:
            self._common = self._common_view()
        deadline = timing.deadline(self.table, pause)
        own = {
            "time_left": deadline and round(max(deadline - time.time(), 0), 1),
            "you": self._you(bearer),
        }
        return b"%b,%b" % (self._common[:-1], to_json(own)[1:])

    def _you(self, bearer: str | None) -> dict[str, Any]:
        """What a bearer holds. For those who hold something, it is kept while the terms stand."""
        terms = self.table.terms
        if self._held[0] is not terms:
            self._held = terms, {}
        you = self._held[1].get(bearer) or views.you(terms, bearer)
        if you["seats"]:
            self._held[1][bearer] = you
        return you

    def _common_view(self) -> bytes:
        held = [self._you(bearer)["seats"] for bearer in (*self.bearers, *self.stored.elsewhere)]
        around = {"watchers": held.count([]), "chat": self.stored.chat}
        return to_json(views.view(self.table, {n for seats in held for n in seats}) | around)
