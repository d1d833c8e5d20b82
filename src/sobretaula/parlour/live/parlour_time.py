"""The time by which clocks, timers and bots go. It stands still while nobody could play.

It is kept in the database, and each process adds to it every second. If none has for a while, the
server was asleep or stopped, or its database was down, or the system's clock was changed; and that
gap is left out. So nobody loses time to an outage, and all processes agree.
"""

import asyncio
import math
import time
from collections.abc import Callable

from sobretaula.parlour.storage import parlour_row
from sobretaula.parlour.storage.database import Database

TICK_SECONDS = 1

_LONGEST_GAP = 2.5
#: The pauses given back after an outage, in which pages can reconnect.
_GRACE = 2.5


class ParlourTime:
    def __init__(self, database: Database, pause: float) -> None:
        self._database = database
        self._grace = _GRACE * pause
        self._time = 0.0
        self._ticked = -math.inf
        self._ticking = asyncio.Lock()
        #: Called when a gap may have been left out, so that pages can correct their clocks.
        self.after_gap: list[Callable[[], None]] = []

    def now(self) -> float:
        passed = time.monotonic() - self._ticked
        return self._time + (passed if passed <= _LONGEST_GAP else 0)

    @property
    def lapsed(self) -> bool:
        """Whether `now` must wait for a tick before it is believed."""
        return time.monotonic() - self._ticked > _LONGEST_GAP

    async def catch_up(self) -> None:
        async with self._ticking:
            if self.lapsed:
                await self._tick()

    async def tick(self) -> None:
        async with self._ticking:
            await self._tick()

    async def _tick(self) -> None:
        # With no other process, a start follows an outage, however short.
        starting = self._ticked == -math.inf and not self._database.shared
        longest = -1 if starting else _LONGEST_GAP
        ticked = self._ticked
        self._time, self._ticked = await self._database.transact(
            lambda c: (parlour_row.tick(c, longest, self._grace), time.monotonic())
        )
        if self._ticked - ticked > _LONGEST_GAP:
            for tell in self.after_gap:
                tell()
