"""Whatever happens to the database's file, no action that was answered 200 is lost in silence."""

import os
import shutil
import threading
from contextlib import closing, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from sobretaula.parlour.storage import opening, sqlite_files
from sobretaula.parlour.storage.sqlite_files import log_of
from sobretaula.server.backups import copying
from tests.databases import RELEASED, first_page_of, games_in, with_games, zero_page
from tests.owning import Owner, notices
from tests.serving import eventually, ok, refused, shared_server, sobretaula

pytestmark = pytest.mark.slow

posix = pytest.mark.skipif(os.name == "nt", reason="Windows deletes no file that is open")


@pytest.fixture(scope="module")
def owner(tmp_path_factory):
    with shared_server(tmp_path_factory.mktemp("server")) as server:
        yield Owner(server)


def lay_tables_until(stop, server, laid):
    while not stop.is_set():
        with suppress(httpx.TransportError):
            seats = [{"name": "Anna"}, {"name": "Pere"}]
            answer = server.http.post("/api/tables", json={"game": "dames", "seats": seats})
            if answer.is_success:
                laid.add(answer.json()["id"])


def delete_all(path):
    for file in list(path.parent.glob("*parlour.db*")):
        file.unlink(missing_ok=True)


def replace(path):
    shutil.copyfile(RELEASED, path.with_name("other")).replace(path)


@posix
@pytest.mark.parametrize(
    ("mishap", "notice"),
    [
        (Path.unlink, "database.rescued"),
        (lambda path: log_of(path).unlink(), "database.rescued"),
        (delete_all, "database.rescued"),
        (replace, "database.rescued_from_another"),
    ],
)
def test_a_file_lost_during_play_is_put_back_with_every_game(owner, tmp_path, mishap, notice):
    server, before = owner.server, owner.panel()
    stop, laid = threading.Event(), set()
    (player := threading.Thread(target=lay_tables_until, args=[stop, server, laid])).start()
    try:
        eventually(lambda: len(laid) > 3)
        mishap(Path(server.database))
        panel, so_far = owner.reopened(before), len(laid)
        eventually(lambda: len(laid) > so_far + 3)
    finally:
        stop.set()
        player.join()
    assert notices(panel)[-1] == notice
    assert "Every game has been saved and put back" in server.output
    copying.back_up(opening.locate(server.database), tmp_path / "on disk")
    assert laid <= games_in(tmp_path / "on disk")
    assert (server.folder / ".parlour.db.address").read_text() == server.url
    if mishap is replace:
        [found] = (server.folder / "backups").glob("*-found-*")
        assert found.read_bytes() == RELEASED.read_bytes()


def test_a_backup_is_downloaded_and_restored_while_the_parlour_runs(owner):
    anna = owner.server.table("dames")
    saved = anna.step()
    backup = owner.request("GET", "/backup").content
    later = anna.step()
    before = ok(owner.request("POST", "/restore?id=once", content=backup))
    panel = owner.reopened(before)
    assert (anna.view()["board"], notices(panel)[-1]) == (saved["board"], "database.restored_over")
    assert ok(owner.request("POST", "/restore?id=once", content=backup))["refusal"] is None

    replaced = panel["backups"][0]
    assert replaced["kind"] == "replaced"
    owner.reopened(ok(owner.request("POST", f"/backups/{replaced['name']}/restore")))
    assert anna.view()["board"] == later["board"]
    assert anna.step()["events"] == 3
    assert not list(owner.server.folder.glob(".sobretaula-draft*"))


def test_what_is_no_backup_is_refused_and_play_goes_on(owner):
    anna = owner.server.table()
    for content, key in ((b"x" * 2**20, "not_ours"), (RELEASED.read_bytes()[:-5000], "damaged")):
        assert refused(owner.request("POST", "/restore", content=content)) == (
            422,
            f"database.{key}",
        )
    assert owner.request("POST", "/backups/parlour.db/restore").status_code == 404
    assert anna.step()["events"] == 1


@posix
def test_damage_is_named_everywhere_until_a_backup_is_restored(owner):
    server, path = owner.server, Path(owner.server.database)
    owner.reopened(ok(owner.request("POST", "/restore", content=RELEASED.read_bytes())))
    anna = server.table()
    zero_page(path, first_page_of(path, "planillas"))
    assert anna.attempt("throw", seq=0).status_code == 503
    panel = owner.wait(lambda panel: panel["refusal"]["key"] == "database.refusing")
    assert notices(panel)[-1] == "database.damaged"
    assert refused(server.http.get("/api/health")) == (503, "database.refusing")
    assert "corrupt" in anna.attempt("throw", seq=0).json()["detail"]
    owner.reopened(ok(owner.request("POST", "/restore", content=RELEASED.read_bytes())))
    assert ok(server.http.get("/api/health")) == {"status": "ok"}


@posix
def test_a_file_copied_over_a_running_parlour_is_noticed(owner, tmp_path):
    """A plain copy fits the log, and all is saved. A backup may not, and is then restored."""
    path, backup = Path(owner.server.database), owner.request("GET", "/backup").content
    with closing(sqlite_files.connect(path)) as source:
        sqlite_files.copy_pages(source, tmp_path / "copy", "")
    before, anna = owner.panel(), owner.server.table()
    with path.open("rb+") as file:
        file.write((tmp_path / "copy").read_bytes())
    assert notices(owner.reopened(before))[-1] == "database.written_over"
    assert anna.step()["events"] == 1

    before = owner.panel()
    with path.open("rb+") as file:
        file.write(backup)
    owner.wait(lambda panel: panel["notices"][-1] != before["notices"][-1])
    owner.reopened(ok(owner.request("POST", "/restore", content=backup)))
    assert owner.server.table().step()["events"] == 1


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a limit on file size")
def test_health_fails_for_as_long_as_the_disk_is_full(owner):
    server, unlimited = owner.server, psutil.RLIM_INFINITY
    server.table()
    process = psutil.Process(server.process.pid)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, unlimited))  # Less than one page of the log takes.
    status = server.http.get("/api/health").status_code
    process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
    assert (status, server.http.get("/api/health").status_code) == (503, 200)


@posix
def test_a_parlour_outlives_mishaps_before_it_starts_and_as_it_stops(start_server, tmp_path):
    """A backup copied beside an old log opens whole; a folder binned at the end is put back."""
    server = start_server("--daily-backups", "on")
    assert Owner(server).panel()["backups"] == [], "an empty parlour needs none"
    kept = server.table()
    copying.back_up(opening.locate(server.database), tmp_path / "backup")
    for _ in range(10):
        server.table().step()
    server.stop(kill=True)
    shutil.copyfile(tmp_path / "backup", server.database)
    panel = Owner(server.start()).wait(lambda panel: panel["backups"])
    assert notices(panel) == ["database.log_set_aside"]
    assert games_in(server.folder / "backups" / panel["backups"][0]["name"]) == {kept.id}
    assert kept.step()["events"] == 1
    server.folder.rename(tmp_path / "bin")
    assert server.stop() == 0
    assert games_in(server.database) == {kept.id}


def test_stopping_backs_up_the_evening_to_both_folders(start_server, tmp_path):
    server = start_server("--daily-backups", "on")
    owner = Owner(server)
    panel = ok(owner.request("PUT", "/backups/second-folder", json={"path": str(tmp_path)}))
    assert (panel["second_folder"], panel["second_folder_problem"]) == (str(tmp_path), None)
    laid = {server.table().id for _ in range(2)}
    assert server.stop() == 0
    [first], [second] = (server.folder / "backups").iterdir(), tmp_path.glob("*/*")
    assert games_in(first) == games_in(second) == laid


def test_a_damaged_database_is_not_served(tmp_path):
    path = with_games(tmp_path / "parlour.db")
    zero_page(path, first_page_of(path, "changes"))
    done = sobretaula("serve", "--no-browser", "--port", 0, "--database", path, timeout=120)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert f"{path} is damaged (corrupt)" in done.stderr


def test_postgresql_is_restored_while_the_parlour_runs(start_server, postgres):
    owner = Owner(start_server(database=postgres.new_database()))
    anna, rosa = owner.server.table(), owner.server.person("Rosa")
    club = ok(rosa.request("POST", "/api/clubs", json={"name": "Casal"}))["id"]
    backup = owner.request("GET", "/backup").content
    anna.step()
    assert rosa.request("DELETE", f"/api/clubs/{club}").status_code == 204
    owner.reopened(ok(owner.request("POST", "/restore", content=backup)))
    assert [mine["id"] for mine in rosa.me()["clubs"]] == [club]
    assert anna.view()["events"] == 0
    assert anna.step()["events"] == 1
