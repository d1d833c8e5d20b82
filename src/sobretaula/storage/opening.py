"""Opening a database: making sure that it is ours, and bringing it up to date."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from sobretaula.core.errors import UnavailableError
from sobretaula.core.folders import data_folder
from sobretaula.locales import Message
from sobretaula.storage import schema

_SQLITE_MAGIC = b"SQLite format 3\0"
#: Marks a SQLite file as ours, in bytes 68 to 71 of its header.
_APPLICATION_ID = b"Sobr"
_MIGRATION_LOCK = int.from_bytes(_APPLICATION_ID)
_PATIENCE = 3  # Seconds to wait for a lock or a connection.


def locate(database: str | None) -> URL:
    """The URL for what the user gave: nothing, a path or a URL."""
    if not database:
        return URL.create("sqlite", database=str(data_folder() / "sobretaula.db"))
    if "://" not in database:
        return URL.create("sqlite", database=str(Path(database).expanduser()))
    try:
        url = make_url(database)
    except (ArgumentError, ValueError):
        raise UnavailableError(Message("database.bad_url")) from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database:
        return url
    raise UnavailableError(Message("database.bad_url"))


def file_of(url: URL) -> Path | None:
    return Path(url.database) if url.drivername == "sqlite" and url.database else None


def describe(url: URL) -> str:
    """The database's name, without its password."""
    bare = url.set(drivername="postgresql", query={})
    return str(file_of(url) or bare.render_as_string(hide_password=True))


def open_engine(url: URL, *, create: bool = True) -> Engine:
    """An up-to-date database, or `UnavailableError` with the reason and nothing touched."""
    path, name = file_of(url), describe(url)
    try:
        engine = _sqlite(url, path, create) if path else _postgresql(url)
        try:
            with engine.begin() as connection:
                _migrate(connection, name)
        except BaseException:
            engine.dispose()
            raise
    except (OSError, sqlite3.Error, DBAPIError) as error:
        raise UnavailableError(
            Message("database.cannot_open", name=name, why=cause(error))
        ) from None
    return engine


def cause(error: Exception) -> str:
    """The first line of what the system said. The rest could quote a row, with its secret."""
    said = getattr(error, "strerror", None) or getattr(error, "orig", None) or error
    return str(said).partition("\n")[0]


def _sqlite(url: URL, path: Path, create: bool) -> Engine:
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        if not create:
            raise UnavailableError(Message("database.missing", name=str(path)))
        _create_file(path)
    with path.open("rb") as file:
        header = file.read(72)
    if not header.startswith(_SQLITE_MAGIC) or header[68:] != _APPLICATION_ID:
        raise UnavailableError(Message("database.not_ours", name=str(path)))
    if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        raise UnavailableError(Message("database.read_only", name=str(path)))
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": _PATIENCE})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _create_file(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)  # It holds the secrets of the dice.
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA application_id={int.from_bytes(_APPLICATION_ID)}")


def _postgresql(url: URL) -> Engine:
    waits = {"connect_timeout": _PATIENCE, "tcp_user_timeout": 10_000, "keepalives_idle": 10}
    try:
        engine = create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=waits)
    except ImportError:
        raise UnavailableError(Message("database.no_driver")) from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        connection.execute(f"SET lock_timeout = '{_PATIENCE}s'")
        connection.commit()

    return engine


def _migrate(connection: Connection, name: str) -> None:
    if _revision(connection) == schema.REVISION:
        return
    # Alembic is slow to import, and most starts do not need it.
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    # Of two processes that start together, one migrates while the other waits here.
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "sobretaula.storage:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    revision, found = _revision(connection), set(inspect(connection).get_table_names())
    if found and (revision is None or not {"tables", "changes"} <= found):
        raise UnavailableError(Message("database.not_ours", name=name))
    if revision is not None and revision not in known:
        raise UnavailableError(Message("database.newer", name=name))
    command.upgrade(config, "head")


def _revision(connection: Connection) -> str | None:
    if not {"alembic_version", "changes"} <= set(inspect(connection).get_table_names()):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
