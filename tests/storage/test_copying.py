import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import psutil
import pytest

from sobretaula.core.errors import UnavailableError
from sobretaula.parlour.storage.opening import url_of
from sobretaula.server.backups import copying
from tests.databases import PAGE_BYTES, RELEASED, everything, with_games, zero_page
from tests.serving import eventually, sobretaula


def test_a_backup_taken_during_play_is_consistent(any_server, tmp_path):
    stop, file = threading.Event(), tmp_path / "backup.db"

    def play():
        while not stop.is_set():
            anna = any_server.table("parxis")
            for _ in range(20):
                anna.step()

    any_server.table("parxis").step()
    (player := threading.Thread(target=play)).start()
    done = sobretaula("backup", file, "--database", any_server.database)
    stop.set()
    player.join()
    assert done.returncode == 0, done.stderr
    assert list(tmp_path.iterdir()) == [file]
    kept = everything(file)
    assert kept["changes"]
    assert {(row.table_id, row.seq) for row in kept["changes"]} == {
        (table.id, seq + 1) for table in kept["tables"] for seq in range(table.seq)
    }


@pytest.mark.slow
def test_the_commands_copy_every_table_that_the_migrations_make(tmp_path):
    """In a process that has not imported the server, and so none of its tables."""
    names = "from sobretaula.server.backups.copying import schema; print(*schema.metadata.tables)"
    known = subprocess.check_output([sys.executable, "-c", names], text=True).split()
    with closing(sqlite3.connect(with_games(tmp_path / "db"))) as connection:
        made = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
    assert {name for (name,) in made} == {"alembic_version", *known}


@pytest.mark.slow
def test_a_backup_overwrites_nothing_and_invents_no_database(tmp_path):
    (file := tmp_path / "letter").write_text("Dear Anna")
    assert "already exists" in sobretaula("backup", file, "--database", tmp_path / "db").stderr
    assert (
        "no database" in sobretaula("backup", tmp_path / "b", "--database", tmp_path / "db").stderr
    )
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "Dear Anna")


@pytest.mark.slow
def test_a_zeroed_page_fails_the_backup_unless_it_held_nothing(tmp_path):
    whole, broken, file = with_games(tmp_path / "whole"), tmp_path / "broken", tmp_path / "backup"
    with closing(sqlite3.connect(whole)) as connection, connection:
        # SQLite itself does not check the last page of a long value.
        connection.execute("UPDATE tables SET nonce = ? WHERE rowid = 1", ["n" * 3 * PAGE_BYTES])
    games, refused = everything(whole), 0
    for page in range(1, whole.stat().st_size // PAGE_BYTES + 1):
        zero_page(shutil.copyfile(whole, broken), page)
        try:
            copying.back_up(url_of(broken), file)
        except UnavailableError as error:
            assert f"{broken} is damaged" in str(error)
            refused += 1
        else:
            assert everything(file) == games
            file.unlink()
        assert sorted(tmp_path.iterdir()) == [broken, whole]
    assert refused > 10


@pytest.mark.slow
def test_a_backup_does_not_migrate_what_an_older_server_may_be_using(tmp_path):
    source = shutil.copyfile(RELEASED, tmp_path / "old.db")
    copying.back_up(url_of(source), tmp_path / "backup")
    assert source.read_bytes() == RELEASED.read_bytes()


STALLED_BACKUP = """
import sys
from pathlib import Path
from sobretaula.parlour.storage import opening, sqlite_files
from sobretaula.server.backups import copying
sqlite_files.seal = lambda *_: (print("copied", flush=True), input())
copying.back_up(opening.locate(sys.argv[1]), Path(sys.argv[2]))
"""


@pytest.mark.parametrize("power_cut", [False, True])
@pytest.mark.slow
def test_a_killed_backup_leaves_no_draft(tmp_path, power_cut):
    source = with_games(tmp_path / "db")
    (folder := tmp_path / "backups").mkdir()
    command = [sys.executable, "-c", STALLED_BACKUP, source, folder / "first"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as backup:
        assert backup.stdout.readline().strip() == b"copied"
        copying.back_up(url_of(source), folder / "second")
        assert len(list(folder.iterdir())) == 2, "a draft in use is left alone"
        for cleaner in psutil.Process(backup.pid).children() if power_cut else ():
            cleaner.kill()
        backup.kill()
    if power_cut:
        (folder / "second").unlink()
        copying.back_up(url_of(source), folder / "second")
    eventually(lambda: list(folder.iterdir()) == [folder / "second"])


@pytest.mark.slow
def test_a_backup_holds_nothing_that_was_deleted(tmp_path):
    source, secret = with_games(tmp_path / "db"), "Marta said so. "
    with closing(sqlite3.connect(source, isolation_level=None)) as connection:
        connection.execute("PRAGMA secure_delete=OFF")
        connection.execute("UPDATE tables SET nonce = ?", [secret * 2000])
        connection.execute("UPDATE tables SET nonce = NULL")
    copying.back_up(url_of(source), tmp_path / "backup")
    assert secret.encode() in source.read_bytes()
    assert secret.encode() not in (tmp_path / "backup").read_bytes()
