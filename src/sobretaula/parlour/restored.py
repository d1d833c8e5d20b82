"""Making a copy of a backup fit to be the parlour's database. Every way of restoring does both."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from sobretaula.core.errors import UnavailableError
from sobretaula.locales import Message
from sobretaula.parlour.calls import Call
from sobretaula.parlour.context import Parlour
from sobretaula.parlour.crossings.restoring import NOTHING, Lasting, after_restore
from sobretaula.parlour.settings import Settings
from sobretaula.parlour.storage import opening, parlour_row, schema, sqlite_files
from sobretaula.parlour.storage.database import Database
from sobretaula.parlour.thinking.thinker import InlineThinker


def prepare(draft: Path, name: str) -> None:
    """Check a copy of a backup and bring it up to date, or say why it cannot be restored."""
    if sqlite_files.is_missing(draft):
        raise UnavailableError(Message("database.not_ours", name=name))
    opening.check_file(draft, name)
    sqlite_files.seal(draft, name)
    engine = opening.open_engine(opening.url_of(draft), create=False, name=name)
    try:
        with engine.connect() as connection:
            for table in schema.metadata.sorted_tables:
                connection.execute(table.select().limit(1)).all()
    except OperationalError:  # A table or a column is missing.
        raise sqlite_files.damaged(name) from None
    finally:
        engine.dispose()


async def make_safe(restored: URL, later: Iterable[Path]) -> None:
    """Run `after_restore` on a database that nothing has open.

    `later` are SQLite files that may know who has been shut out since, the newest first.
    """
    parlour = Parlour(Database(opening.open_engine(restored)), InlineThinker(), Settings())
    try:
        await parlour.start()
        await after_restore(Call(parlour), _lasting(parlour.hub.identity.id, later))
    finally:
        await parlour.close()


def _lasting(parlour_id: str, files: Iterable[Path]) -> Lasting:
    """From the first that holds this parlour and can be read: the newest may be damaged."""
    for file in files:
        connect = partial(sqlite_files.connect, file)
        engine = create_engine("sqlite://", creator=connect, poolclass=NullPool)
        with suppress(SQLAlchemyError, sqlite3.Error), engine.connect() as connection:
            if (found := parlour_row.identity(connection)) and found.id == parlour_id:
                return Lasting.read(connection)
    return NOTHING
