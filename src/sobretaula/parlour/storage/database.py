"""The database as the event loop uses it: reads, and one writer that batches."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import groupby, islice
from typing import Any, NamedTuple, TypeAlias, TypeVar

from sqlalchemy import Connection, Engine, Executable, Text, bindparam, func, select
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, UnavailableError
from sobretaula.locales import Message
from sobretaula.parlour.storage.opening import cause

T = TypeVar("T")
Statement: TypeAlias = tuple[Executable, Mapping[str, Any]]

_DEADLOCK = "40P01"
_IDS_A_QUERY = 500
_NOTIFY = select(func.pg_notify(bindparam("channel", type_=Text), bindparam("payload", type_=Text)))
#: A commit costs as much as several actions, so a busy server waits for this many writes to share
#: one; but no longer than these seconds, and not through a lull.
_FULL_BATCH, _GATHER_SECONDS, _LULL_SECONDS = 50, 0.022, 0.005

log = logging.getLogger(__name__)


class RaceError(ConflictError):
    """A key refused the write: someone else made that change first."""


class _Write(NamedTuple):
    order: str
    statements: Sequence[Statement]
    done: asyncio.Future[None]


class Database:
    def __init__(
        self, engine: Engine, readers: Executor | None = None, writer: Executor | None = None
    ) -> None:
        """`writer` has one thread. With no threads, the SQL runs in the event loop."""
        self.engine = engine
        #: Whether other processes may be serving the same tables.
        self.shared = engine.dialect.name == "postgresql"
        self.process = tokens.new_id()
        #: Called just before and just after every write. Each may raise `UnavailableError`.
        self.checks: list[Callable[[], None]] = []
        self.on_failure: list[Callable[[SQLAlchemyError], None]] = []
        #: While this is set, it is the answer to every write, and to any read that fails.
        self.refusal: Message | None = None
        self._readers, self._writer = readers, writer
        self._waiting: list[_Write] = []
        self._flushing: asyncio.Task[None] | None = None

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._readers, work)

    async def transact(self, work: Callable[[Connection], T]) -> T:
        """Run any writing in a transaction of its own."""
        self._check()
        result = await self._run(self._writer, work)
        self._check()
        return result

    def write(self, order: str, statements: Sequence[Statement]) -> asyncio.Future[None]:
        """Put all of the statements on disk, or none. `order` is the id of what they change.

        Writes that arrive during a commit share the next one. Statements must be constants, since
        that is how like writes are recognised and sent together.
        """
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(order, statements, done))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return done

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        for threads in filter(None, (self._writer, self._readers)):
            threads.shutdown()
        self.engine.dispose()

    def _check(self) -> None:
        for check in self.checks:
            check()
        if self.refusal:
            raise UnavailableError(self.refusal)

    async def _flush(self) -> None:
        while self._waiting:
            # A crowd goes in parts, so that one is being shown while the next is being written.
            size = max(_FULL_BATCH, len(self._waiting) // 2)
            batch, self._waiting = self._waiting[:size], self._waiting[size:]
            # Processes that lock rows in the same order seldom deadlock.
            await self._commit(sorted(batch, key=lambda write: write.order))
            if self._waiting or len(batch) > 1:
                await self._gather()
        self._flushing = None

    async def _gather(self) -> None:
        until, count = time.monotonic() + _GATHER_SECONDS, -1
        while count < len(self._waiting) < _FULL_BATCH and time.monotonic() < until:
            count = len(self._waiting)
            await asyncio.sleep(_LULL_SECONDS)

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

    async def _run(self, threads: Executor | None, work: Callable[[Connection], T]) -> T:
        def in_transaction() -> T:
            with self.engine.begin() as connection:
                return work(connection)

        try:
            if threads is None:
                return in_transaction()
            return await asyncio.get_running_loop().run_in_executor(threads, in_transaction)
        except SQLAlchemyError as error:
            if _lost_a_race(error):
                raise RaceError(Message("table.stale")) from None
            log.warning("The database failed: %s", cause(error))
            for tell in self.on_failure:
                tell(error)
            raise UnavailableError(self.refusal or Message("database.unavailable")) from None


def notice(database: Database, topic: str, news: str = "") -> list[Statement]:
    """What tells other processes, on commit, that the thing with this id has changed."""
    if not database.shared:
        return []
    return [(_NOTIFY, {"channel": topic, "payload": f"{database.process} {news}"})]


def in_parts(ids: Iterable[str]) -> Iterator[list[str]]:
    """Few enough at a time for one query."""
    rest = iter(ids)
    return iter(lambda: list(islice(rest, _IDS_A_QUERY)), [])


def _execute(connection: Connection, batch: list[_Write]) -> None:
    """Writes of one shape go together, with one call for each of their statements."""
    alike: dict[tuple[Any, ...], list[_Write]] = defaultdict(list)
    for write in batch:
        alike[tuple([(statement, *row) for statement, row in write.statements])].append(write)
    for shape, writes in alike.items():
        for (statement, *_), places in groupby(range(len(shape)), shape.__getitem__):
            rows = [write.statements[place][1] for place in places for write in writes]
            connection.execute(statement, rows)


def _lost_a_race(error: SQLAlchemyError) -> bool:
    deadlock = isinstance(error, DBAPIError) and getattr(error.orig, "sqlstate", "") == _DEADLOCK
    return deadlock or isinstance(error, IntegrityError)
