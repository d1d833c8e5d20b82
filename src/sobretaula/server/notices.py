"""Hearing what other processes have changed, through PostgreSQL's NOTIFY.

Each table, planilla or tournament has a channel of its own, so a process hears only of those that
it has open. A notice may carry the change itself, which saves its hearers a read.
"""

import asyncio
import selectors
import socket
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from queue import SimpleQueue
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

from sobretaula.parlour.storage.database import Database

_RECONNECT_SECONDS = 0.5


class NoticeListener:
    """Calls `heard` with a topic and its news. With no news, the hearer must read the database.

    That is also how it reports each topic that it begins to listen to, at first or after losing
    its connection, since notices from before then are lost.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._wanted: SimpleQueue[tuple[str, bool]] = SimpleQueue()
        self._topics: set[str] = set()
        self._bell, self._ringing = socket.socketpair()
        self._bell.setblocking(False)
        self._stop = threading.Event()

    def want(self, topic: str, wanted: bool) -> None:
        self._wanted.put((topic, wanted))
        self._ring()

    async def run(self, heard: Callable[[str, str], None]) -> None:
        """Listen until cancelled. It takes a thread, as async psycopg fails on Windows' loop."""
        loop = asyncio.get_running_loop()

        def tell(topic: str, news: str) -> None:
            loop.call_soon_threadsafe(heard, topic, news)

        try:
            await asyncio.to_thread(self._keep_listening, tell)
        finally:
            self._stop.set()
            self._ring()

    def _ring(self) -> None:
        with suppress(OSError):  # It is ringing already, or has been closed.
            self._bell.send(b".")

    def _keep_listening(self, tell: Callable[[str, str], object]) -> None:
        import psycopg  # An extra, and so imported only here.

        with self._bell, self._ringing:
            while not self._stop.is_set():
                with suppress(psycopg.Error, SQLAlchemyError, OSError):
                    pooled = self._database.engine.raw_connection()
                    connection: Any = pooled.driver_connection
                    pooled.detach()
                    with closing(connection):
                        self._listen(connection, tell)
                self._stop.wait(_RECONNECT_SECONDS)

    def _listen(self, connection: Any, tell: Callable[[str, str], object]) -> None:
        connection.autocommit = True
        listening: set[str] = set()
        selector, changed = selectors.DefaultSelector(), True
        with selector:
            selector.register(connection, selectors.EVENT_READ)
            bell = selector.register(self._ringing, selectors.EVENT_READ)
            while not self._stop.is_set():
                begun = self._subscribe(connection, listening) if changed else []
                notices = [(topic, "") for topic in begun]
                for each in connection.notifies(timeout=0):
                    process, _, news = each.payload.partition(" ")
                    if process != self._database.process:
                        notices.append((each.channel, news))
                for topic, news in notices:
                    tell(topic, news)
                rung = any(key is bell for key, _ in selector.select())
                changed = rung and bool(self._ringing.recv(4096))

    def _subscribe(self, connection: Any, listening: set[str]) -> list[str]:
        """Listen to the wanted topics and no others. Gives those that have just been asked for."""
        asked = set()
        while not self._wanted.empty():
            topic, wanted = self._wanted.get()
            (self._topics.add if wanted else self._topics.discard)(topic)
            asked.add(topic)
        # A topic is an id of ours, which has only letters, digits, "-" and "_".
        orders = [f'LISTEN "{topic}"' for topic in self._topics - listening]
        orders += [f'UNLISTEN "{topic}"' for topic in listening - self._topics]
        if orders:
            connection.execute(";".join(orders))
        begun = (self._topics - listening) | (self._topics & asked)
        listening.clear()
        listening.update(self._topics)
        return list(begun)
