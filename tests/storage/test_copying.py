import threading

from sobretaula.storage import opening, schema
from tests.serving import sobretaula


def everything(database):
    engine = opening.open_engine(opening.locate(str(database)))
    with engine.connect() as connection:
        found = {t.name: set(connection.execute(t.select())) for t in schema.metadata.sorted_tables}
    engine.dispose()
    return found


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


def test_a_backup_overwrites_nothing_and_invents_no_database(tmp_path):
    (file := tmp_path / "letter").write_text("Dear Anna")
    assert "already exists" in sobretaula("backup", file, "--database", tmp_path / "db").stderr
    assert (
        "no database" in sobretaula("backup", tmp_path / "b", "--database", tmp_path / "db").stderr
    )
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "Dear Anna")
