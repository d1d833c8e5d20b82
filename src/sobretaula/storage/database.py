"""The database as the event loop uses it: reads in a few threads, and one writer that batches."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from sqlalchemy import Connection, Engine, Executable, text
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, UnavailableError
from sobretaula.locales import Message
from sobretaula.storage import bulk
from sobretaula.storage.opening import cause

T = TypeVar("T")
Statement: TypeAlias = tuple[Executable, Mapping[str, Any]]

CHANNEL = "sobretaula"

_NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', :payload)")
_DEADLOCK = "40P01"
_READERS = 3

log = logging.getLogger(__name__)


class RaceError(ConflictError):
    """A key refused the write: someone else made that change first."""


@dataclass
class _Write:
    topic: str
    statements: Sequence[Statement]
    done: asyncio.Future[None]


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        #: Whether other processes may be serving the same tables.
        self.shared = engine.dialect.name == "postgresql"
        self.process = tokens.new_id()
        #: While this is set, every write is refused with it.
        self.refusal: Message | None = None
        #: Called before and after each write. One that raises has it refused.
        self.checks: list[Callable[[], None]] = []
        #: Called with each failure, before it is answered.
        self.on_failure: list[Callable[[SQLAlchemyError], None]] = []
        self._readers = ThreadPoolExecutor(_READERS, "reader")
        self._writer = ThreadPoolExecutor(1, "writer")
        self._waiting: list[_Write] = []
        self._flushing: asyncio.Task[None] | None = None

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._readers, work)

    async def transact(self, work: Callable[[Connection], T]) -> T:
        """Run any writing in a transaction of its own."""
        if self.refusal:
            raise UnavailableError(self.refusal)
        for check in self.checks:
            check()
        result = await self._run(self._writer, work)
        for check in self.checks:
            check()
        return result

    async def write(self, topic: str, *statements: Statement) -> None:
        """Put all of the statements on disk, or none, and tell other processes of `topic`.

        Writes that arrive during a commit share the next one. Statements must be constants, since
        that is how like writes are recognised and sent together.
        """
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(topic, (*statements, *self.notice(topic)), done))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        await done

    def notice(self, topic: str) -> list[Statement]:
        """What tells other processes, on commit, that the thing with this id has changed."""
        return [(_NOTIFY, {"payload": f"{self.process} {topic}"})] if self.shared else []

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        self._writer.shutdown()
        self._readers.shutdown()
        self.engine.dispose()

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            # Processes that lock rows in the same order seldom deadlock.
            await self._commit(sorted(batch, key=lambda write: write.topic))
        self._flushing = None

    async def _commit(self, batch: list[_Write]) -> None:
        failure: Exception | None = None
        try:
            await self.transact(lambda connection: _execute(connection, batch))
        except Exception as error:
            failure = error
        if isinstance(failure, RaceError) and len(batch) > 1:  # Find the losers; store the rest.
            await self._commit(batch[: len(batch) // 2])
            await self._commit(batch[len(batch) // 2 :])
            return
        for write in batch:
            if write.done.cancelled():
                continue
            if failure:
                write.done.set_exception(failure)
            else:
                write.done.set_result(None)

    async def _run(self, threads: Executor, work: Callable[[Connection], T]) -> T:
        def in_transaction() -> T:
            with self.engine.begin() as connection:
                return work(connection)

        try:
            return await asyncio.get_running_loop().run_in_executor(threads, in_transaction)
        except SQLAlchemyError as error:
            if _lost_a_race(error):
                raise RaceError(Message("table.stale")) from None
            log.warning("The database failed: %s", cause(error))
            for hear in self.on_failure:
                hear(error)
            raise UnavailableError(self.refusal or Message("database.unavailable")) from None


def _execute(connection: Connection, batch: list[_Write]) -> None:
    alike: dict[tuple[Executable, ...], list[_Write]] = defaultdict(list)
    for write in batch:
        alike[tuple(statement for statement, _ in write.statements)].append(write)
    for statements, writes in alike.items():
        for place, statement in enumerate(statements):
            bulk.execute(connection, statement, [write.statements[place][1] for write in writes])


def _lost_a_race(error: SQLAlchemyError) -> bool:
    deadlock = isinstance(error, DBAPIError) and getattr(error.orig, "sqlstate", "") == _DEADLOCK
    return deadlock or isinstance(error, IntegrityError)
