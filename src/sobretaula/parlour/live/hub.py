"""What all the stores of a process share: the database, the time, and word from other processes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from sobretaula.parlour.live.clock import Clock
from sobretaula.parlour.live.parlour_time import ParlourTime
from sobretaula.parlour.storage import parlour_row
from sobretaula.parlour.storage.database import Database, RaceError


class Listener(Protocol):
    """Hears what other processes store, where a database is shared."""

    def want(self, topic: str, wanted: bool) -> None: ...

    async def run(self, heard: Callable[[str, str], None]) -> None:
        """Call `heard` with each topic and its news. With no news, the database must be read."""


class Hub:
    def __init__(
        self, database: Database, pause: float, clock: Clock, listener: Listener | None
    ) -> None:
        self.database = database
        #: The unit of every wait for people's sake: two seconds, or none in tests.
        self.pause = pause
        self.clock = clock
        self.time = ParlourTime(database, pause, clock)
        self.listener = listener
        #: Held by a commit that changes several things, so that such commits seldom race.
        self.shared_lock = asyncio.Lock()
        #: Until the stored one has been read, one that nothing will have been made with.
        self.identity, self._started = parlour_row.new_identity(), False
        self._hearers: dict[str, Callable[[str], None]] = {}

    async def start(self) -> None:
        """Read who this parlour is, and set its time going, unless that is done."""
        if self._started:
            return
        while not (stored := await self.database.read(parlour_row.identity)):
            with suppress(RaceError):  # Another process is starting too.
                await self.database.transact(parlour_row.insert)
        self.identity, self._started = stored, True
        await self.time.tick()

    def listen(self, topic: str, hear: Callable[[str], None]) -> None:
        """Call `hear` with the news whenever another process changes the thing with this id."""
        self._hearers[topic] = hear
        if self.listener:
            self.listener.want(topic, True)

    def unlisten(self, topic: str) -> None:
        if self._hearers.pop(topic, None) and self.listener:
            self.listener.want(topic, False)

    def hear(self, topic: str, news: str) -> None:
        if hear := self._hearers.get(topic):
            hear(news)
