"""The time by which clocks, timers and bots go. It stands still while nobody could play.

It is kept in the database, and each process adds to it every second. If none has for a while, the
server was asleep or stopped, or its database was down, or the system's clock was changed; and that
gap is left out. So nobody loses time to an outage, and all processes agree.
"""

import asyncio
import math

from sobretaula.parlour.live.clock import Clock
from sobretaula.parlour.storage import parlour_row
from sobretaula.parlour.storage.database import Database

TICK_SECONDS = 1

#: The pauses given back after an outage, in which pages can reconnect.
_GRACE = 2.5


class ParlourTime:
    def __init__(self, database: Database, pause: float, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._grace = _GRACE * pause
        self._time = 0.0
        self._ticked = -math.inf
        self._ticking = asyncio.Lock()
        #: Counts the times that a gap may have been left out.
        self.gaps = 0

    def now(self) -> float:
        passed = self._clock.steady() - self._ticked
        return self._time + (passed if passed <= self._clock.longest_gap else 0)

    @property
    def lapsed(self) -> bool:
        """Whether `now` must wait for a tick before it is believed."""
        return self._clock.steady() - self._ticked > self._clock.longest_gap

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
        longest = -1 if starting else self._clock.longest_gap
        ticked, steady = self._ticked, self._clock.steady
        self._time, self._ticked = await self._database.transact(
            lambda c: (parlour_row.tick(c, steady, longest, self._grace), steady())
        )
        self.gaps += self._ticked - ticked > self._clock.longest_gap
