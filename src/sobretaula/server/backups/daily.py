"""The day's backup, kept fresh, and its copy in a second folder."""

import os
import threading
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import URL, Engine

from sobretaula.core.errors import SetupError, UnavailableError, quoted
from sobretaula.locales import Message
from sobretaula.parlour.storage import opening
from sobretaula.parlour.storage.sqlite_files import log_of
from sobretaula.server.backups import copying, drafts
from sobretaula.server.backups.folder import Backups, parlour_in
from sobretaula.server.preferences import Preference

REFRESH_EVERY = timedelta(hours=1)


class DailyBackups:
    """Its methods block, and may be called from any thread."""

    def __init__(self, url: URL) -> None:
        self._url, self._backups = url, Backups(url)
        self._chosen = Preference("second-backup-folder", opening.describe(url))
        chosen = self._chosen.get()
        self.second_folder = Path(chosen) if isinstance(chosen, str) else None
        #: Why the second folder lacks the latest backup, if it does.
        self.second_problem: Message | None = None
        self._taken_at: datetime | None = None
        self._written_before: object = None
        self._lock = threading.Lock()

    def refresh(self, engine: Engine, now: datetime, *, stopping: bool = False) -> None:
        """Take a backup on a new day, an hour after the last if anything changed, or to stop."""
        with self._lock:
            written = self._last_written()
            if not (stopping or self._is_due(now, written)):
                return
            with engine.connect() as connection:
                if copying.is_empty(connection):
                    return
            new = self._backups.new_file("daily", now)
            copying.back_up(self._url, new, is_open=True)
            self._backups.drop_dailies_before(new)
            self._taken_at, self._written_before = now, written

    def copy_to_second_folder(self) -> None:
        """A failure is only noted: a disk that is unplugged may come back."""
        with self._lock:
            try:
                if self.second_folder:
                    self._copy_to(self.second_folder)
                self.second_problem = None
            except UnavailableError as error:
                self.second_problem = error.reason

    def choose_second_folder(self, typed: str | None) -> None:
        """Refuses a folder that cannot take a backup now. With none, its copies stay there."""
        folder = self._checked(typed) if typed else None
        with self._lock:
            if folder:
                self._copy_to(folder)
            self.second_folder, self.second_problem = folder, None
            self._chosen.set(str(folder) if folder else None)

    def _is_due(self, now: datetime, written: object) -> bool:
        today = [backup for backup in self._backups.dailies() if backup.day == now.date()]
        if not today:
            return True
        taken_at = self._taken_at or datetime.fromtimestamp(today[0].made_at)
        # The system's clock may have been put back.
        return abs(now - taken_at) >= REFRESH_EVERY and written != self._written_before

    def _last_written(self) -> object:
        """A value that changes with each write. PostgreSQL is taken to be always changing."""
        path = opening.file_of(self._url)
        if path:
            with suppress(OSError):
                files = path.stat(), log_of(path).stat()
                return [(status.st_mtime_ns, status.st_size) for status in files]
        return object()

    def _checked(self, typed: str) -> Path:
        # Windows' "Copy as path" adds quotes. pathlib would raise for a name that cannot be.
        folder = Path(os.path.expanduser(typed.strip().strip('"')))  # noqa: PTH111
        if not (folder.is_absolute() and os.path.isdir(folder)):  # noqa: PTH112
            raise SetupError(Message("parlour.backups.second.no_folder", name=quoted(typed)))
        if folder.resolve().is_relative_to(self._backups.folder.resolve()):
            raise SetupError(Message("parlour.backups.second.same"))
        with opening.explained("database.cannot_copy", str(folder)), drafts.draft_in(folder):
            return folder

    def _copy_to(self, folder: Path) -> None:
        for latest in self._backups.dailies()[:1]:
            # The parlours of two computers may share a disk.
            second = Backups(self._url, folder / f"sobretaula-{parlour_in(latest.file, 'id')}")
            copy = second.folder / latest.file.name
            with opening.explained("database.cannot_copy", str(folder)):
                if not copy.exists():
                    second.folder.mkdir(mode=0o700, exist_ok=True)
                    drafts.publish_copy(latest.file, copy)
                    second.drop_dailies_before(copy)
