"""The plain application in this process, with a clock of its own. Nothing here sleeps."""

import asyncio
import math
import shutil
import tempfile
import time
from functools import cache
from pathlib import Path

import httpx

from sobretaula.parlour.app import create_app
from sobretaula.parlour.context import Parlour
from sobretaula.parlour.live import presence
from sobretaula.parlour.live.clock import Clock
from sobretaula.parlour.live.room import Follower
from sobretaula.parlour.settings import Settings
from sobretaula.parlour.storage import opening
from sobretaula.parlour.storage.database import Database
from sobretaula.parlour.thinking.thinker import InlineThinker
from sobretaula.server import host_routes
from tests.serving import Device, Reachable

OWNER_KEY = "the owner's key"


class OwnClock(Clock):
    longest_gap = math.inf

    def __init__(self):
        self._began, self.passed = time.time(), 0.0

    def now(self):
        return self._began + self.passed

    def steady(self):
        return self.passed


class Plain(Reachable, httpx.BaseTransport):
    """Each request returns once the computers, reviews and ratings have done all that is due."""

    def __init__(self, database, *, thinker=InlineThinker, **settings):
        self.database, self.clock, self._thinker = str(database), OwnClock(), thinker
        self.settings = Settings(**{"rate_limits": False, "bot_pause": 0} | settings)
        self.http = httpx.Client(transport=self, base_url="http://localhost")
        self.owner = Device(self, OWNER_KEY)
        self._runner = asyncio.Runner()
        if "://" not in self.database and not Path(database).exists():
            shutil.copy(_empty_database()[0], database)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._runner.close()

    def start(self):
        database = Database(opening.open_engine(opening.locate(self.database)))
        self.parlour = Parlour(
            database, self._thinker(), self.settings, clock=self.clock, owner_key=OWNER_KEY
        )
        self._asgi = httpx.ASGITransport(create_app(self.parlour, [host_routes.router]))
        self.run(self.parlour.start())
        self.parlour.computers.start()
        return self

    def stop(self):
        self.run(self.parlour.close())

    def restart(self):
        self.stop()
        return self.start()

    def run(self, work):
        return self._runner.run(work)

    def wait(self, seconds):
        """Let time pass, and what falls due meanwhile be done."""
        self.clock.passed += seconds

        async def catch_up():
            await self.parlour.computers.keep_time()
            for room in list(self.parlour.tables.rooms.values()):
                self.parlour.computers.look_at(room.value, ours=True)
            await self._rest()

        self.run(catch_up())

    def connect(self, guest):
        """Have a guest be at their table as on a socket. Gives what disconnects them."""
        tables = self.parlour.tables
        room, caller = self.run(tables.room(guest.id)), self.run(self.identify(guest.token))
        follower = Follower(caller.key(room.value.terms.run))

        def tell(change):
            change(follower)
            self.run(presence.tell(tables, room))
            self.run(self._rest())

        tell(room.followers.add)
        return lambda: tell(room.followers.discard)

    def identify(self, token):
        return self.parlour.people.identify(token)

    def handle_request(self, request):
        async def answer():
            sent = httpx.Request(
                request.method, request.url, headers=request.headers, content=request.read()
            )
            got = await self._asgi.handle_async_request(sent)
            content = b"".join([piece async for piece in got.stream])
            await self._rest()
            return httpx.Response(got.status_code, headers=got.headers, content=content)

        self.clock.passed += 0.001  # So that what is done later has a later date.
        return self.run(answer())

    async def _rest(self):
        for work in (self.parlour.computers, self.parlour.figures, self.parlour.reviews):
            await work.rest()


@cache
def _empty_database():
    """Copying one is much quicker than migrating another. Gives it with its folder's keeper."""
    folder = tempfile.TemporaryDirectory()
    file = Path(folder.name, "empty.db")
    opening.open_engine(opening.url_of(file)).dispose()
    return file, folder
