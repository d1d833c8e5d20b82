import shutil
import sqlite3
from contextlib import closing

import psycopg
import pytest

from sobretaula.parlour.storage import opening, schema
from sobretaula.parlour.storage.sqlite_files import log_of
from sobretaula.server.backups import copying
from sobretaula.server.backups.folder import Backups
from tests.databases import RELEASED, everything, first_page_of, games_in, with_games, zero_page

pytestmark = pytest.mark.slow


@pytest.fixture
def parlour(tmp_path):
    return with_games(tmp_path / "parlour.db")


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA foreign_keys=ON")
        connection.execute(statement)


def leave_a_log(path, statement):
    """As a killed server does."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statement)
        files = {file: file.read_bytes() for file in (path, log_of(path))}
    for file, contents in files.items():
        file.write_bytes(contents)


def test_an_older_backup_is_migrated_and_what_it_replaces_is_kept(command, database, tmp_path):
    url, one_game = opening.locate(database), with_games(tmp_path / "one.db")
    sql(one_game, "DELETE FROM tables WHERE rowid > 1")
    copying.copy(opening.url_of(one_game), url)
    backup = shutil.copyfile(RELEASED, tmp_path / "a b#é%20.db")
    ran = command("restore", backup, "--database", database)
    [kept] = Backups(url).newest_first()
    assert (ran.code, str(kept.file) in ran.out) == (0, True)
    assert games_in(database) == games_in(with_games(tmp_path / "all.db")) > games_in(one_game)
    assert everything(kept.file) == everything(one_game)
    assert backup.read_bytes() == RELEASED.read_bytes()


def test_the_old_log_is_kept_with_the_old_games_and_spares_the_new(command, parlour, tmp_path):
    command("backup", "backup.db", "--database", parlour)
    before = everything(parlour)
    leave_a_log(parlour, "UPDATE tables SET seq = 999")
    assert command("restore", "backup.db", "--database", parlour).code == 0
    assert {t.seq for t in everything(parlour)["tables"]} == {t.seq for t in before["tables"]}
    [kept] = (tmp_path / "backups").iterdir()
    assert {table.seq for table in everything(kept)["tables"]} == {999}


def test_a_database_copied_by_hand_is_restored_with_its_log(command, parlour, tmp_path):
    leave_a_log(parlour, "UPDATE tables SET seq = 999")
    assert command("restore", parlour).code == 0
    assert {t.seq for t in everything(tmp_path / "data" / "sobretaula.db")["tables"]} == {999}


@pytest.mark.parametrize("page", [lambda _: 1, lambda path: first_page_of(path, "tables")])
def test_a_damaged_database_is_named_as_such_and_kept_as_it_is(command, parlour, tmp_path, page):
    zero_page(parlour, page(parlour))
    damaged = parlour.read_bytes()
    ran = command("backup", "backup.db", "--database", parlour)
    assert (ran.code, f"{parlour} is damaged" in ran.err) == (1, True)
    assert command("restore", RELEASED, "--database", parlour).code == 0
    assert games_in(parlour)
    assert [kept.read_bytes() for kept in (tmp_path / "backups").iterdir()] == [damaged]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda file: file.unlink(), "does not exist"),
        (lambda file: file.write_bytes(b""), "not a Sobretaula database"),
        (lambda file: file.write_text("Dear Anna"), "not a Sobretaula database"),
        (lambda file: file.write_bytes(file.read_bytes()[:-5000]), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n")), "damaged"),
        (lambda file: zero_page(file, first_page_of(file, "changes")), "is damaged"),
        (lambda file: sql(file, f"DROP TABLE {schema.metadata.sorted_tables[-1]}"), "is damaged"),
        (lambda file: sql(file, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
    ],
)
def test_a_bad_backup_changes_nothing(command, parlour, tmp_path, spoil, said):
    spoil(shutil.copyfile(parlour, tmp_path / "backup.db"))
    (tmp_path / ".parlour.db.lock").touch()
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    ran = command("restore", "backup.db", "--database", parlour)
    assert (ran.code, said in ran.err, "backup.db" in ran.err) == (1, True, True), ran.err
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_an_old_sqlite_is_named_with_the_version_that_is_needed(command, parlour, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    for words in (["restore", RELEASED], ["backup", "new.db"], ["copy", "new.db"]):
        ran = command(*words, "--database", parlour)
        assert (ran.code, "needs 3.35 or later" in ran.err) == (1, True)


def test_a_database_is_not_restored_from_itself(command, parlour):
    assert "the database itself" in command("restore", parlour, "--database", parlour).err


def test_a_database_that_a_server_is_using_is_not_restored(command, any_server):
    anna = any_server.table()
    ran = command("restore", RELEASED, "--database", any_server.database)
    assert (ran.code, "Stop" in ran.err) == (1, True)
    assert anna.step()["events"] == 1


def test_postgresql_is_left_as_it_was_if_a_restore_fails_half_way(command, postgres, parlour):
    database = postgres.new_database()
    copying.copy(opening.url_of(parlour), opening.locate(database))
    before = everything(database)
    with psycopg.connect(database) as connection:
        connection.execute("ALTER TABLE changes ADD CHECK (seq < 3) NOT VALID")
    assert command("restore", RELEASED, "--database", database).code == 1
    assert everything(database) == before
