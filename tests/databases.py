"""Databases to back up, damage and compare."""

import shutil
import sqlite3
from contextlib import closing

from scripts.programs import ROOT
from sobretaula.parlour.storage import opening, schema

RELEASED = ROOT / "tests" / "released" / "1" / "parlour.db"
PAGE_BYTES = 4096


def with_games(path):
    """An up-to-date SQLite file that holds the first release's games."""
    shutil.copyfile(RELEASED, path)
    opening.open_engine(opening.url_of(path)).dispose()
    return path


def everything(database):
    engine = opening.open_engine(opening.locate(str(database)))
    with engine.connect() as connection:
        found = {t.name: set(connection.execute(t.select())) for t in schema.metadata.sorted_tables}
    engine.dispose()
    return found


def games_in(database):
    return {table.id for table in everything(database)["tables"]}


def first_page_of(path, table):
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT rootpage FROM sqlite_schema WHERE name = ?"
        return connection.execute(query, [table]).fetchone()[0]


def zero_page(path, number):
    with path.open("rb+") as file:
        file.seek((number - 1) * PAGE_BYTES)
        file.write(bytes(PAGE_BYTES))
