"""Noticing that a SQLite file was deleted, replaced or written over under a running server.

SQLite does not notice. It goes on writing to a file that has no name, and that is gone as soon as
it is closed.
"""

import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, event

from sobretaula.locales import Message
from sobretaula.parlour.storage import sqlite_files
from sobretaula.parlour.storage.sqlite_files import index_of, log_of
from sobretaula.server.backups import drafts, restoring
from sobretaula.server.backups.folder import Backups

# Places in the log's index (sqlite.org/walformat.html). SQLite writes to the database itself only
# in a checkpoint, which changes one of these.
_SALT, _COPIED, _TO_COPY = slice(32, 40), slice(96, 100), slice(128, 132)

#: Windows lets no open file be deleted or replaced.
IS_NEEDED = sys.platform != "win32"


class FileWatch:
    def __init__(self, path: Path, engine: Engine) -> None:
        self._path = path
        #: The backup that holds what could be saved.
        self.rescued: Path | None = None
        self._moved = self._written_over = self._beyond_rescue = False
        self._rescuing = threading.Lock()
        # This connection keeps a deleted database readable.
        self._anchor = sqlite3.connect(path, timeout=0, check_same_thread=False)
        try:
            self._anchor.execute("PRAGMA wal_checkpoint")
        except sqlite3.OperationalError:  # On a full disk, games can still be read.
            self._anchor.execute("PRAGMA schema_version")
        self._files = {file: file.stat() for file in (path, log_of(path), index_of(path))}
        self._index = os.open(index_of(path), os.O_RDONLY)
        self._last: tuple[bytes, tuple[int, int]] | None = None
        self.is_intact()

        @event.listens_for(engine, "do_connect")
        def only_to_the_same_file(*_: Any) -> None:
            if not self._are_in_place():
                raise sqlite3.OperationalError("its file has been deleted or replaced")

    def is_intact(self) -> bool:
        """Whether what is stored now will be found by the next server. Once not, never again."""
        if not (self._moved or self._written_over):
            self._moved = not self._are_in_place()
            self._written_over = not self._moved and self._has_changed_by_itself()
        return not (self._moved or self._written_over)

    def rescue(self, backups: Backups) -> None:
        """Save, once, what the server can still read. `DamagedError` if that makes no sense."""
        with self._rescuing:
            # Whatever deleted the database may have gone on to delete the rescue.
            if self._beyond_rescue or (self.rescued and self.rescued.exists()):
                return
            kept = backups.new_file("rescued")
            with drafts.draft_in(kept.parent) as draft:
                try:
                    sqlite_files.copy_pages(self._anchor, draft, str(self._path))
                    sqlite_files.seal(draft, str(self._path))
                except sqlite_files.DamagedError:
                    self._beyond_rescue = True
                    raise
                drafts.publish(draft, kept)
            self.rescued = kept

    def close(self) -> None:
        """After every other connection, since closing a file drops SQLite's locks on it."""
        self._anchor.close()
        os.close(self._index)

    def put_back(self, backups: Backups) -> Message:
        """After `rescue` and `close`, make the rescued games the database, and say so."""
        assert self.rescued
        path, name = self._path, str(self._path)
        told = Message("database.rescued", name=name)
        if self._written_over:
            told = Message("database.written_over", name=name)
        elif not (sqlite_files.is_missing(path) or self._is_in_place(path)):
            found = backups.new_file("found")
            shutil.move(path, found)
            if log_of(path).exists() and not self._is_in_place(log_of(path)):
                shutil.move(log_of(path), log_of(found))
            told = Message("database.rescued_from_another", name=name, found=str(found))
        with drafts.draft_in(path.parent) as draft:
            shutil.copyfile(self.rescued, draft)
            if not self._written_over:  # Nothing is missing, so it must not pass for a backup.
                with closing(sqlite3.connect(draft)) as connection:
                    connection.execute("PRAGMA journal_mode=WAL")
            restoring.put_in_place(draft, path)
        return told

    def _are_in_place(self) -> bool:
        return all(map(self._is_in_place, self._files))

    def _is_in_place(self, file: Path) -> bool:
        try:
            return os.path.samestat(file.stat(), self._files[file])
        except OSError:
            return False

    def _has_changed_by_itself(self) -> bool:
        """Whether the file has changed with no checkpoint, ours or another program's."""
        before = os.pread(self._index, _TO_COPY.stop, 0)
        try:
            status = self._path.stat()
        except OSError:
            return False  # The next look finds it gone.
        after = os.pread(self._index, _TO_COPY.stop, 0)
        checkpoint = _checkpoint(before)
        if checkpoint != _checkpoint(after) or after[_COPIED] != after[_TO_COPY]:
            return False  # One is under way.
        seen = checkpoint, (status.st_mtime_ns, status.st_size)
        if self._last and self._last[0] == checkpoint:
            return self._last != seen
        self._last = seen
        return False


def _checkpoint(index: bytes) -> bytes:
    return index[_SALT] + index[_COPIED] + index[_TO_COPY]
