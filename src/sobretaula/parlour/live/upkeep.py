"""The chores that keep memory in step with the database, and small."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from sobretaula.core.errors import UnavailableError
from sobretaula.parlour.live.store import Store

IDLE_SECONDS = 120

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


async def poll(store: Store[Any]) -> None:
    """Find the changes to followed things whose notices never came."""
    followed = {name: room for name, room in store.rooms.items() if room.waiting}
    stored = await store.hub.database.read(lambda c: store.rows.versions(c, followed))
    for name, room in followed.items():
        known = room.value.seq + store.rows.side_version(room.value)
        if name not in stored or room.stale or stored[name] > known:
            room.outdate()


async def drop_idle(store: Store[Any], idle: float = IDLE_SECONDS) -> None:
    """Forget what nobody is at. It comes back from the database when needed."""
    cutoff = store.hub.clock.steady() - idle
    for name, room in list(store.rooms.items()):
        if (
            room.used <= cutoff
            and not (room.waiting or room.followers)
            and not room.changing.locked()
        ):
            store.drop(name)
