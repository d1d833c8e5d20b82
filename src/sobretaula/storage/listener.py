"""Hearing, through PostgreSQL's LISTEN, what other processes have changed.

A notice is lost while the listener is away, so it only hastens what a slow poll would find.
"""

import asyncio
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

from sobretaula.storage.database import CHANNEL, Database

_BREATH = 0.5  # Seconds between looks at whether to stop, and between tries to reconnect.


async def listen(database: Database, heard: Callable[[str], None]) -> None:
    """Call `heard` with each topic, until cancelled."""
    import psycopg  # An extra, and so imported only here.

    loop, stop = asyncio.get_running_loop(), threading.Event()

    def hear(connection: Any) -> None:
        connection.autocommit = True
        connection.execute(f"LISTEN {CHANNEL}")
        while not stop.is_set():
            for notice in connection.notifies(timeout=_BREATH):
                process, _, topic = notice.payload.partition(" ")
                if process != database.process:
                    loop.call_soon_threadsafe(heard, topic)

    def keep_hearing() -> None:
        while not stop.is_set():
            with suppress(psycopg.Error, SQLAlchemyError):
                pooled = database.engine.raw_connection()
                connection: Any = pooled.driver_connection
                pooled.detach()
                with closing(connection):
                    hear(connection)
            stop.wait(_BREATH)

    # A thread, since async psycopg does not run on Windows' default event loop.
    try:
        await asyncio.to_thread(keep_hearing)
    finally:
        stop.set()
