"""Copying a whole parlour, as it stood at one instant, while its server runs."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, func, select
from sqlalchemy.exc import DBAPIError

from sobretaula.core.errors import ConflictError, UnavailableError
from sobretaula.locales import Message
from sobretaula.storage import schema
from sobretaula.storage.opening import cause, describe, file_of, open_engine

_ROWS_AT_ONCE = 2000
_KEPT = [table for table in schema.metadata.sorted_tables if table is not schema.presence]


def copy(source: URL, target: URL) -> int:
    """Copy everything into an empty database, or nothing. Gives the number of tables."""
    origin = open_engine(source, create=False)
    destination = open_engine(target)
    try:
        with origin.connect() as reading, destination.begin() as writing:
            if any(writing.execute(table.select().limit(1)).first() for table in _KEPT):
                raise ConflictError(Message("database.not_empty", name=describe(target)))
            _freeze(reading)
            for table in _KEPT:
                query = table.select().execution_options(yield_per=_ROWS_AT_ONCE)
                for some in reading.execute(query).mappings().partitions():
                    writing.execute(table.insert(), [dict(row) for row in some])
            return writing.scalar(select(func.count()).select_from(schema.tables)) or 0
    except DBAPIError as error:
        raise _failed(describe(target), error) from None
    finally:
        origin.dispose()
        destination.dispose()


def back_up(source: URL, file: Path) -> None:
    """Copy either kind of database to a new SQLite file, which appears only when it is whole."""
    if file.exists():
        raise ConflictError(Message("database.exists", name=str(file)))
    try:
        with TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder) / "backup"
            if path := file_of(source):
                open_engine(source, create=False).dispose()
                _copy_pages(path, draft)
            else:
                copy(source, URL.create("sqlite", database=str(draft)))
            draft.rename(file)
    except (OSError, sqlite3.Error) as error:
        raise _failed(str(file), error) from None


def _freeze(connection: Connection) -> None:
    """Make all that is read from now on come from one snapshot."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.execution_options(isolation_level="REPEATABLE READ")


def _copy_pages(source: Path, target: Path) -> None:
    """SQLite's own backup, which is far quicker than going row by row."""
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as origin, closing(sqlite3.connect(target)) as draft:
        origin.backup(draft)


def _failed(name: str, error: Exception) -> UnavailableError:
    return UnavailableError(Message("database.cannot_copy", name=name, why=cause(error)))
