"""Telling everyone, in this process and in others, who is connected."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sobretaula.core.errors import UnavailableError
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.storage import presence_rows
from sobretaula.parlour.storage.database import RaceError, notice

#: Seconds for which other processes believe in this one's sockets, unless it renews them.
_LEASE = 20


async def tell(store: Store[Any], room: Room[Any]) -> None:
    """After a socket has come, gone or said who it is."""
    store.recount(room)
    database, topic = store.hub.database, room.value.id
    if not database.shared:
        return
    async with room.changing:
        room.presence_untold = True
        keys = [follower.key for follower in room.followers]
        row = presence_rows.replace(topic, database.process, keys, time.time() + _LEASE)
        with suppress(UnavailableError, RaceError):  # The next renewal tries again.
            await database.write(topic, [*row, *notice(database, topic)])
            room.presence_untold = False


class Lease:
    """This process's promise that its sockets are still there."""

    def __init__(self, stores: Sequence[Store[Any]]) -> None:
        self._stores = stores
        self._renewed = time.time()

    async def renew(self) -> None:
        hub, now = self._stores[0].hub, time.time()
        database = hub.database
        lost = await database.transact(
            lambda c: presence_rows.renew(c, database.process, now, now + _LEASE)
        )
        await asyncio.gather(*(database.write(topic, notice(database, topic)) for topic in lost))
        # After a long outage, another process may have taken this one for dead.
        lapsed, self._renewed = now - self._renewed > _LEASE, now
        untold = []
        for store in self._stores:
            for topic, room in store.rooms.items():
                if topic in lost:
                    room.outdate()
                if room.presence_untold or (lapsed and room.followers):
                    untold.append(tell(store, room))
        await asyncio.gather(*untold)
