"""Looking after the database while the parlour runs: its file, its backups, and restoring one.

To change its database, the parlour closes and opens again within the process. Nothing that it held
in memory can then disagree with the disk.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import date, datetime
from pathlib import Path

from sqlalchemy import URL, Engine
from sqlalchemy.exc import SQLAlchemyError

from sobretaula.core.errors import ConflictError, SetupError, SobretaulaError, UnavailableError
from sobretaula.locales import Message
from sobretaula.parlour import restored
from sobretaula.parlour.storage import opening, sqlite_files
from sobretaula.parlour.storage.database import Database
from sobretaula.parlour.storage.sqlite_files import DamagedError
from sobretaula.server.backups import copying, database_lock, drafts, restoring
from sobretaula.server.backups.daily import DailyBackups
from sobretaula.server.backups.database_lock import DatabaseLock
from sobretaula.server.backups.file_watch import IS_NEEDED, FileWatch
from sobretaula.server.backups.folder import Backups

#: A larger file would delay the start, and is left to the daily backup's check.
_CHECKED_AT_START = 100 * 2**20
_NOTICES_KEPT = 5


class DatabaseSupervisor:
    def __init__(
        self, url: URL, lock: DatabaseLock, tell: Callable[[Message], None], *, daily: bool
    ) -> None:
        self.url, self.name = url, opening.describe(url)
        self.backups = Backups(url)
        self.daily = DailyBackups(url) if daily else None
        self._engine: Engine | None = None
        #: What the owner should know, and when it happened.
        self.notices: deque[tuple[float, Message]] = deque(maxlen=_NOTICES_KEPT)
        #: Why nothing can be stored, if so.
        self.refusal: Message | None = None
        self._lock, self._tell, self._path = lock, tell, opening.file_of(url)
        self._watch: FileWatch | None = None
        self._database: Database | None = None
        self._busy = asyncio.Lock()
        self._to_restore: tuple[Path, ExitStack] | None = None
        self._restores_done: set[str] = set()

    @property
    def needs_reopening(self) -> bool:
        return bool(self._to_restore or (self._watch and self._watch.rescued))

    def open(self, *, even_damaged: bool) -> Engine:
        """The database, checked. One that is damaged may be opened to refuse everything."""
        self.refusal = None
        try:
            with opening.explained("database.cannot_open", self.name):
                if self._path:
                    self._check_at_start(self._path)
                engine = self._engine = opening.open_engine(self.url)
                if self._path and IS_NEEDED:
                    self._watch = FileWatch(self._path, engine)
        except DamagedError as error:
            if not even_damaged:
                raise
            self._refuse_as_damaged(error)
            return opening.engine_for(self.url)
        return engine

    def attach(self, database: Database) -> None:
        self._database, database.refusal = database, self.refusal
        database.checks.append(self._check_file)
        database.on_failure.append(self._on_failure)

    def close(self) -> None:
        """Call once nothing uses the database. Puts back a rescued file, or installs a restore."""
        if self._engine and not self.needs_reopening:
            self._back_up(stopping=True)
            self._engine.dispose()
        watch, self._watch, self._engine = self._watch, None, None
        if watch:
            with opening.explained("database.cannot_rescue", self.name):
                with closing(watch):
                    if not watch.is_intact():
                        self._rescue(watch)
                if watch.rescued:
                    self._lock.acquire()
                    self._notify(watch.put_back(self.backups))
        if self._to_restore:
            (draft, cleanup), self._to_restore = self._to_restore, None
            with cleanup:
                self._install(draft)

    async def watch_file(self) -> None:
        watch = self._watch
        if watch is None or self._is_intact():
            return
        async with self._busy:
            try:
                with opening.explained("database.cannot_rescue", self.name):
                    await asyncio.to_thread(self._rescue, watch)
            except UnavailableError as error:  # It is tried again: a full disk may clear.
                self._notify(error.reason)

    async def back_up_daily(self) -> None:
        """Call it often: it does only what is due."""
        async with self._busy:
            await asyncio.to_thread(self._back_up)

    async def write_copy(self, draft: Path) -> None:
        async with self._busy:
            with self._copying():
                await asyncio.to_thread(copying.write_copy, self.url, draft)

    async def restore(
        self, name: str, fill: Callable[[Path], Awaitable[object]], request_id: str | None
    ) -> None:
        """Check the backup that `fill` writes to a draft, and have the parlour reopen with it."""
        with ExitStack() as cleanup, opening.explained("database.cannot_restore", self.name):
            draft = cleanup.enter_context(drafts.draft_in(restoring.draft_folder(self.url)))
            await fill(draft)
            async with self._busy:
                if request_id in self._restores_done:
                    return
                await asyncio.to_thread(_prepare_given, draft, name)
                if self._database and self._database.shared:
                    await self._database.read(database_lock.check_alone)
                if self._to_restore:
                    raise ConflictError(Message("database.restoring"))
                self._refuse(Message("database.restoring"))
                self._to_restore = draft, cleanup.pop_all()
                if request_id:
                    self._restores_done.add(request_id)

    def _check_at_start(self, path: Path) -> None:
        if sqlite_files.is_missing(path):
            if self.backups.newest_first():
                self._notify(Message("database.begun_again", name=self.name))
            return
        sqlite_files.check_header(path, self.name)
        if sqlite_files.has_foreign_log(path):
            kept = restoring.set_log_aside(path, self.backups)
            self._notify(Message("database.log_set_aside", name=self.name, kept=str(kept)))
        if sqlite_files.is_backup(path):
            restoring.restore_in_place(path, self.url)
        elif path.stat().st_size <= _CHECKED_AT_START:
            sqlite_files.check(path)

    def _is_intact(self) -> bool:
        intact = self._watch is None or self._watch.is_intact()
        if not intact and self.refusal is None:
            self._refuse(Message("database.lost"))
        return intact

    def _check_file(self) -> None:
        if not self._is_intact():
            raise UnavailableError(self.refusal or Message("database.lost"))

    def _on_failure(self, error: SQLAlchemyError) -> None:
        if self._is_intact() and sqlite_files.is_damage(error):
            self._refuse_as_damaged(sqlite_files.damaged(self.name))

    def _back_up(self, *, stopping: bool = False) -> None:
        if self.refusal or self._engine is None or not self._is_intact():
            return
        try:
            with self._copying():
                if self.daily:
                    self.daily.refresh(self._engine, datetime.now(), stopping=stopping)
                    self.daily.copy_to_second_folder()
                self.backups.expire_others(date.today())
        except (ConflictError, DamagedError):
            pass  # Another process has taken it; or the damage has been reported.
        except UnavailableError as error:
            self._notify(Message("database.no_daily", why=error.reason))

    @contextmanager
    def _copying(self) -> Iterator[None]:
        self._check_file()
        try:
            with opening.explained("database.cannot_copy", str(self.backups.folder)):
                yield
        except DamagedError as error:
            self._refuse_as_damaged(error)
            raise

    def _rescue(self, watch: FileWatch) -> None:
        try:
            watch.rescue(self.backups)
        except DamagedError as error:
            self._refuse_as_damaged(error)

    def _install(self, draft: Path) -> None:
        try:
            with opening.explained("database.cannot_restore", self.name):
                self._notify(restoring.tell_restored(restoring.install(draft, self.url)))
        except SobretaulaError as error:
            self._notify(error.reason)

    def _refuse(self, reason: Message) -> None:
        self.refusal = reason
        if self._database:
            self._database.refusal = reason

    def _refuse_as_damaged(self, error: DamagedError) -> None:
        """The owner is told where the file is. A player is not."""
        self._refuse(Message("database.refusing"))
        self._notify(error.reason)

    def _notify(self, notice: Message) -> None:
        if not self.notices or self.notices[-1][1] != notice:
            self._tell(notice)
        else:
            self.notices.pop()
        self.notices.append((time.time(), notice))


def _prepare_given(draft: Path, name: str) -> None:
    """A bad file is a fault of the request. Only a failure of our own disk is worth a retry."""
    try:
        restored.prepare(draft, name)
    except UnavailableError as error:
        if error.reason.key == "database.cannot_open":
            raise
        raise SetupError(error.reason) from None
