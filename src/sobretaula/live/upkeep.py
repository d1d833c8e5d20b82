"""The chores that keep a parlour in step with its database, and small."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from sobretaula.core.errors import UnavailableError
from sobretaula.live import company
from sobretaula.live.parlour import Parlour
from sobretaula.storage import rows

IDLE_SECONDS = 120
UNPLAYED_SECONDS = 7 * 24 * 3600

log = logging.getLogger(__name__)


async def every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    """Do a chore now and then again and again, whatever goes wrong with it."""
    while True:
        try:
            await chore()
        except UnavailableError:
            pass  # The database has logged why.
        except Exception:
            log.exception("A chore failed")
        await asyncio.sleep(seconds)


class Upkeep:
    def __init__(self, parlour: Parlour) -> None:
        self._parlour = parlour
        self._renewed = time.time()

    async def poll(self) -> None:
        """Find the changes to followed tables whose notices never came."""
        parlour = self._parlour
        followed = {name: room for name, room in parlour.rooms.items() if room.bearers}
        stored = await parlour.database.read(lambda c: rows.versions(c, followed))
        for table_id, room in followed.items():
            seq, stirs = stored.get(table_id, (None, 0))
            if seq is None or room.stale or seq > room.table.seq or stirs > room.stored.stirs:
                room.outdate()

    async def renew_presence(self) -> None:
        parlour, now = self._parlour, time.time()
        process, until = parlour.database.process, now + company.PRESENCE_LEASE
        await parlour.database.transact(lambda c: rows.renew_presence(c, process, now, until))
        # After a long outage, another process may have taken this one for dead.
        lapsed, self._renewed = now - self._renewed > company.PRESENCE_LEASE, now
        untold = [name for name, room in parlour.rooms.items() if room.presence_untold or lapsed]
        await asyncio.gather(*(company.tell_presence(parlour, name) for name in untold))

    async def drop_idle(self, idle: float = IDLE_SECONDS) -> None:
        """Forget the tables that nobody is at. They come back from the database when needed."""
        rooms, cutoff = self._parlour.rooms, time.monotonic() - idle
        for table_id, room in list(rooms.items()):
            if room.used <= cutoff and not room.bearers and not room.lock.locked():
                del rooms[table_id]

    async def expire(self) -> None:
        cutoff = time.time() - UNPLAYED_SECONDS
        await self._parlour.database.transact(lambda c: rows.expire_unplayed(c, cutoff))
