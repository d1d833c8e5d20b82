"""A SQLite database as files: telling ours from others, checking one, and copying its pages.

Beside ``games.db`` there may be ``games.db-wal``, the log of its latest changes, and
``games.db-shm``, the log's index. The three are one database.
"""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from sobretaula.core.errors import UnavailableError
from sobretaula.locales import Message

#: Marks a SQLite file as ours.
APPLICATION_ID = b"Sobr"
#: Seconds to wait for a lock or a connection.
PATIENCE = 3

#: The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
_MAGIC = b"SQLite format 3\0"
_LOG_MODE_AT, _WITHOUT_LOG = 18, b"\x01"
_APPLICATION_ID_AT = 68
#: No text, secret or gzip of ours has so many zero bytes in a row.
_ZEROS = 64


class DamagedError(UnavailableError):
    """The database is corrupt. Trying again will not help."""


def damaged(name: str) -> DamagedError:
    return DamagedError(Message("database.damaged", name=name))


def is_damage(error: BaseException) -> bool:
    """Whether an error of SQLite, PostgreSQL or SQLAlchemy says that the database is corrupt."""
    original = getattr(error, "orig", error)
    code = getattr(original, "sqlite_errorcode", 0) & 0xFF
    state = getattr(original, "sqlstate", None)
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or state in ("XX001", "XX002")


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def index_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-shm")


def is_missing(path: Path) -> bool:
    return not path.exists() or (path.is_file() and path.stat().st_size == 0)


def check_header(path: Path, name: str) -> None:
    """Raise unless this is a file of ours that this SQLite can use.

    Never for a database that this process has open: closing a file drops SQLite's locks.
    """
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found, needed = sqlite3.sqlite_version, ".".join(map(str, _OLDEST_SQLITE))
        raise UnavailableError(Message("database.old_sqlite", found=found, needed=needed))
    header = _header(path)
    if header and not any(header):
        raise damaged(name)
    if not header.startswith(_MAGIC) or header[_APPLICATION_ID_AT:] != APPLICATION_ID:
        raise UnavailableError(Message("database.not_ours", name=name))


def is_backup(path: Path) -> bool:
    """A database that has been served is marked as using a log. As above, it is not open."""
    return not is_missing(path) and _header(path)[_LOG_MODE_AT:].startswith(_WITHOUT_LOG)


def has_foreign_log(path: Path) -> bool:
    """Whether this is a backup, copied over a database that left one.

    SQLite would write that log into it, and so corrupt it. As for `check_header`, it is not open.
    """
    return not is_missing(log_of(path)) and is_backup(path)


def connect(path: Path) -> sqlite3.Connection:
    """For reading. It creates no database, and folds no log into one that may be damaged."""
    mode = "ro" if log_of(path).exists() else "rw"
    address = f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"
    return sqlite3.connect(address, timeout=PATIENCE, uri=True, check_same_thread=False)


def check(path: Path) -> None:
    with closing(connect(path)) as connection:
        _check_pages(connection, str(path))


def _check_pages(connection: sqlite3.Connection, name: str) -> None:
    """Read the whole database, and raise `DamagedError` unless all of it makes sense."""
    try:
        whole = (
            connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            and not connection.execute("PRAGMA foreign_key_check").fetchone()
            and not _has_zeroed_value(connection)
        )
    except UnicodeDecodeError:  # SQLite's complaint quotes the damage.
        whole = False
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        whole = False
    if not whole:
        raise damaged(name)


def copy_pages(source: sqlite3.Connection, draft: Path, name: str) -> None:
    """SQLite's own backup, which is far quicker than going row by row. It copies damage too."""

    def give_up_if_locked(status: int, *_: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise sqlite3.OperationalError("database is locked")

    try:
        with closing(sqlite3.connect(draft)) as target:
            source.backup(target, progress=give_up_if_locked)
    except sqlite3.Error as error:
        if is_damage(error):
            raise damaged(name) from None
        raise


def seal(draft: Path, name: str) -> None:
    """Check a copy, and make it a single file that holds nothing that was deleted."""
    with closing(sqlite3.connect(draft)) as connection:
        _check_pages(connection, name)
        connection.execute("PRAGMA journal_mode=DELETE")
        # Unless SQLite was built with secure_delete on, deleted rows linger in the pages.
        connection.execute("VACUUM")


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_APPLICATION_ID_AT + len(APPLICATION_ID))


def _has_zeroed_value(connection: sqlite3.Connection) -> bool:
    """SQLite's own check does not look inside the last page of a long value."""
    tables = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
    long_columns = "SELECT name FROM pragma_table_info(?) WHERE type IN ('TEXT', 'BLOB')"
    for (table,) in tables:
        zeroed = " OR ".join(
            f"instr(CAST({_quoted(column)} AS BLOB), zeroblob({_ZEROS}))"
            for (column,) in connection.execute(long_columns, [table]).fetchall()
        )
        if (
            zeroed
            and connection.execute(f"SELECT 1 FROM {_quoted(table)} WHERE {zeroed}").fetchone()
        ):
            return True
    return False


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
