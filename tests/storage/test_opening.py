import os
import re
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context

import psycopg
import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import MetaData
from sqlalchemy.schema import CreateIndex, CreateTable

from sobretaula.core.errors import UnavailableError
from sobretaula.parlour.storage import schema
from sobretaula.parlour.storage.opening import locate, open_engine


def revision_and_differences(database):
    engine = open_engine(locate(database))
    with engine.connect() as connection:
        context = MigrationContext.configure(connection)
        found = context.get_current_revision(), compare_metadata(context, schema.metadata)
    engine.dispose()
    return found


def begin_again_as_the_first_release(database):
    engine, found = open_engine(locate(database)), MetaData()
    with engine.begin() as connection:
        found.reflect(connection)
        found.drop_all(connection)
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "sobretaula.parlour.storage:migrations")
        command.upgrade(config, "0001")
    engine.dispose()


def definitions(database):
    """Every column, constraint and index. Their order, and constraints' names, mean nothing."""
    engine, found = open_engine(locate(database)), MetaData()
    found.reflect(engine)
    engine.dispose()
    return {
        (table.name, re.sub(r"^CONSTRAINT \w+ ", "", line.strip(", \t")))
        for table in found.tables.values()
        for made in (CreateTable(table), *map(CreateIndex, table.indexes))
        for line in str(made.compile(engine)).splitlines()
    }


def test_a_new_database_is_like_one_that_was_migrated(database):
    new = definitions(database)
    begin_again_as_the_first_release(database)
    assert definitions(database) == new


@pytest.mark.slow
@pytest.mark.parametrize("is_old", [False, True])
def test_processes_that_start_together_come_to_the_schema(database, is_old):
    if is_old:
        begin_again_as_the_first_release(database)
    with ProcessPoolExecutor(3, get_context("spawn")) as pool:
        assert (
            list(pool.map(revision_and_differences, [database] * 3)) == [(schema.REVISION, [])] * 3
        )


def test_a_database_from_a_newer_version_is_refused(database):
    engine = open_engine(locate(database))
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    engine.dispose()
    with pytest.raises(UnavailableError, match="newer"):
        open_engine(locate(database))


def test_sqlite_syncs_every_commit(tmp_path):
    name = "ab#c%20é.db" if os.name == "nt" else "a?b#c%20é.db"  # Windows allows no "?".
    engine = open_engine(locate(str(tmp_path / "new folder" / name)))
    with engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    engine.dispose()


def someone_elses_sqlite(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize("make", [someone_elses_sqlite, lambda path: path.write_text("Dear Anna")])
def test_a_file_that_is_not_ours_is_left_untouched(tmp_path, make):
    make(file := tmp_path / "file")
    before = file.read_bytes()
    with pytest.raises(UnavailableError, match="not a Sobretaula database"):
        open_engine(locate(str(file)))
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], before)


def test_someone_elses_postgresql_database_is_refused(postgres):
    url = postgres.new_database()
    with psycopg.connect(url) as connection:
        connection.execute("CREATE TABLE recipes (name text)")
    with pytest.raises(UnavailableError, match="not a Sobretaula database"):
        open_engine(locate(url))


def test_an_error_never_shows_the_password(postgres):
    url = f"postgresql://nobody:hunter2@127.0.0.1:{postgres.port}/none"
    with pytest.raises(UnavailableError, match="Cannot open") as refusal:
        open_engine(locate(url))
    assert "hunter2" not in str(refusal.value)


def test_a_postgresql_database_in_sql_ascii_gets_a_sentence(postgres):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE ascii ENCODING SQL_ASCII TEMPLATE template0")
    with pytest.raises(UnavailableError, match="SQL_ASCII, and Sobretaula needs UTF8"):
        open_engine(locate(url.rpartition("/")[0] + "/ascii"))
