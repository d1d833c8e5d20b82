"""Copying a whole parlour, as it stood at one instant, while its server runs."""

from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, Table, func, select

from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message
from sobretaula.parlour.storage import opening, schema, sqlite_files
from sobretaula.parlour.storage.opening import describe, explained, file_of, open_engine
from sobretaula.server.backups import drafts

_ROWS_AT_ONCE = 2000


def copy(source: URL, target: URL, *, replace: bool = False) -> int:
    """Copy everything into an empty database, or nothing. Gives the number of tables."""
    origin = open_engine(source, create=False)
    destination = open_engine(target)
    try:
        with (
            explained("database.cannot_copy", describe(target), read=describe(source)),
            origin.connect() as reading,
            destination.begin() as writing,
        ):
            if not (replace or is_empty(writing)):
                raise ConflictError(Message("database.not_empty", name=describe(target)))
            for table in reversed(schema.metadata.sorted_tables):
                writing.execute(table.delete())
            _freeze(reading)
            for table in _lasting_tables():
                _copy_rows(table, reading, writing)
            return writing.scalar(select(func.count()).select_from(schema.tables)) or 0
    finally:
        origin.dispose()
        destination.dispose()


def back_up(source: URL, file: Path, *, is_open: bool = False) -> None:
    """Copy either kind of database to a new SQLite file, which appears only once it is checked.

    `is_open` says that this process has the source open, and so must read it through SQLite alone.
    """
    if file.exists():
        raise ConflictError(Message("database.exists", name=str(file)))
    if (path := file_of(source)) and not is_open:
        opening.check_file(path, str(path))
    with explained("database.cannot_copy", str(file)), drafts.draft_in(file.parent) as draft:
        write_copy(source, draft)
        drafts.publish(draft, file)


def write_copy(source: URL, draft: Path) -> None:
    """Fill a draft with a checked copy. A SQLite source is neither changed nor migrated."""
    if path := file_of(source):
        with closing(sqlite_files.connect(path)) as connection:
            sqlite_files.copy_pages(connection, draft, describe(source))
    else:
        copy(source, opening.url_of(draft))
    sqlite_files.seal(draft, describe(source))


def is_empty(connection: Connection) -> bool:
    """Whether it holds nothing but the rows that any start makes."""
    tables = (table for table in _lasting_tables() if table.name not in ("parlour", "doors"))
    return not any(connection.execute(table.select().limit(1)).first() for table in tables)


def _lasting_tables() -> list[Table]:
    """Parents first. Who is connected is true only of the running servers."""
    return [table for table in schema.metadata.sorted_tables if table is not schema.presence]


def _freeze(connection: Connection) -> None:
    """Make all that is read from now on come from one snapshot."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.execution_options(isolation_level="REPEATABLE READ")


def _copy_rows(table: Table, reading: Connection, writing: Connection) -> None:
    query = table.select().execution_options(yield_per=_ROWS_AT_ONCE)
    for some in reading.execute(query).mappings().partitions():
        writing.execute(table.insert(), [dict(row) for row in some])
