"""Opening a database: making sure that it is ours, and bringing it up to date."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Column,
    Connection,
    Engine,
    MetaData,
    String,
    Table,
    create_engine,
    event,
    inspect,
    make_url,
)
from sqlalchemy.exc import ArgumentError, DBAPIError

from sobretaula.core import tokens
from sobretaula.core.errors import UnavailableError
from sobretaula.core.folders import data_folder
from sobretaula.locales import Message
from sobretaula.parlour.storage import schema, sqlite_files
from sobretaula.parlour.storage.sqlite_files import APPLICATION_ID, PATIENCE

_MIGRATION_LOCK = int.from_bytes(APPLICATION_ID)
#: Where Alembic keeps the revision.
_VERSION = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))
_PRAGMAS = (
    "synchronous=FULL",
    "fullfsync=ON",
    "foreign_keys=ON",
    # Else a statement of many rows first copies each page that it changes to a temporary file.
    "temp_store=MEMORY",
    # Room, in KiB, for the pages that a thousand live tables write to.
    "cache_size=-8000",
    # The longer the log, the more changes to one page are copied out of it together.
    "wal_autocheckpoint=4000",
)
#: How this process shows among PostgreSQL's connections.
APPLICATION_NAME = f"sobretaula {tokens.new_id()}"


def locate(database: str | None) -> URL:
    """The URL for what the user gave: nothing, a path or a URL."""
    if not database:
        return url_of(data_folder() / "sobretaula.db")
    if "://" not in database:
        return url_of(Path(database).expanduser())
    try:
        url = make_url(database)
    except (ArgumentError, ValueError):
        raise UnavailableError(Message("database.bad_url")) from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database:
        return url
    raise UnavailableError(Message("database.bad_url"))


def url_of(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def file_of(url: URL) -> Path | None:
    """The SQLite file, past any link: its log lies beside the real one."""
    return Path(url.database).resolve() if url.drivername == "sqlite" and url.database else None


def describe(url: URL) -> str:
    """The database's name, without its password."""
    bare = url.set(drivername="postgresql", query={})
    return str(file_of(url) or bare.render_as_string(hide_password=True))


def open_engine(url: URL, *, create: bool = True, name: str | None = None) -> Engine:
    """An up-to-date database, or `UnavailableError` with the reason and nothing touched."""
    path, name = file_of(url), name or describe(url)
    with explained("database.cannot_open", name):
        if path:
            _prepare_file(path, name, create)
        engine = engine_for(url)
        try:
            with engine.begin() as connection:
                _bring_up_to_date(connection, name)
        except BaseException:
            engine.dispose()
            raise
    return engine


def engine_for(url: URL) -> Engine:
    """An engine that has not yet connected, and so has checked nothing."""
    return _sqlite(url) if file_of(url) else _postgresql(url)


@contextmanager
def explained(key: str, name: str, *, read: str | None = None) -> Iterator[None]:
    """Turn a failure of the disk or the database into a sentence with `name` and `why`.

    Corruption is blamed on what is being `read`, if that is not `name`.
    """
    try:
        yield
    except (OSError, sqlite3.Error, DBAPIError) as error:
        if sqlite_files.is_damage(error):
            raise sqlite_files.damaged(read or name) from None
        raise UnavailableError(Message(key, name=name, why=cause(error))) from None


def cause(error: Exception) -> str:
    """The first line of what the system said. The rest could quote a row, with its secret."""
    said = getattr(error, "strerror", None) or getattr(error, "orig", None) or error
    return str(said).partition("\n")[0]


def check_file(path: Path, name: str) -> None:
    """Raise unless this is a database of ours, with no log but its own."""
    if sqlite_files.is_missing(path):
        raise UnavailableError(Message("database.missing", name=name))
    sqlite_files.check_header(path, name)
    if sqlite_files.has_foreign_log(path):
        raise sqlite_files.DamagedError(Message("database.foreign_log", name=name))


def _prepare_file(path: Path, name: str, create: bool) -> None:
    if create and sqlite_files.is_missing(path):
        _create_file(path)
    check_file(path, name)
    if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        raise UnavailableError(Message("database.read_only", name=name))


def _sqlite(url: URL) -> Engine:
    # The connection that wrote last is the only one whose cache of pages is still good.
    options = {"timeout": PATIENCE, "cached_statements": 400}
    engine = create_engine(url, hide_parameters=True, pool_use_lifo=True, connect_args=options)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        _use_a_log(connection)
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _use_a_log(connection: sqlite3.Connection) -> None:
    """Of processes that switch a new file to WAL together, SQLite refuses some without waiting."""
    give_up = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.02)


def _create_file(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)  # It holds the secrets of the dice.
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA application_id={int.from_bytes(APPLICATION_ID)}")


def _postgresql(url: URL) -> Engine:
    options = {
        "connect_timeout": PATIENCE,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 10,
        "client_encoding": "UTF8",
        "fallback_application_name": APPLICATION_NAME,
    }
    try:
        engine = create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=options)
    except ImportError:
        raise UnavailableError(Message("database.no_driver")) from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        if connection.info.parameter_status("server_encoding") == "SQL_ASCII":
            connection.close()
            raise UnavailableError(Message("database.sql_ascii", name=describe(url)))
        connection.execute(f"SET lock_timeout = '{PATIENCE}s'")
        connection.commit()

    return engine


def _bring_up_to_date(connection: Connection, name: str) -> None:
    if _revision(connection) == schema.REVISION:
        return
    # Of two processes that start together, one does the work while the other waits here.
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    revision, found = _revision(connection), set(inspect(connection).get_table_names())
    if not found:
        schema.metadata.create_all(connection)
        _VERSION.create(connection)
        connection.execute(_VERSION.insert().values(version_num=schema.REVISION))
    elif revision is None or "tables" not in found:
        raise UnavailableError(Message("database.not_ours", name=name))
    else:
        _migrate(connection, revision, name)


def _migrate(connection: Connection, revision: str, name: str) -> None:
    # Alembic takes 10 MB, and only the first start after an upgrade needs it.
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "sobretaula.parlour.storage:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if revision not in known:
        raise UnavailableError(Message("database.newer", name=name))
    command.upgrade(config, "head")


def _revision(connection: Connection) -> str | None:
    if not {_VERSION.name, "changes"} <= set(inspect(connection).get_table_names()):
        return None
    return connection.scalar(_VERSION.select())
