"""Every way of restoring seals new dice, and lets nobody back in who was shut out."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from sobretaula import catalog
from sobretaula.cli.app import run
from sobretaula.core.record import Record
from sobretaula.core.replay import replay
from sobretaula.parlour.storage import opening
from sobretaula.server.backups import copying
from sobretaula.server.backups.database_lock import DatabaseLock
from sobretaula.server.backups.folder import Backups
from sobretaula.server.backups.supervisor import DatabaseSupervisor
from tests.databases import everything, zero_page
from tests.owning import Owner
from tests.plain import Plain
from tests.serving import ok

pytestmark = pytest.mark.slow

FORGOTTEN = "Eudalda"


class Evening:
    """A backup is taken; then a key is revealed, a phone is removed and someone is forgotten."""

    def __init__(self, server, backup):
        self.lost_phone, self.forgotten = server.person("Anna"), server.person(FORGOTTEN)
        self.new_phone = self.lost_phone.another_device()
        self.game = server.table("parxis")
        self.game.step(nonce="before")
        self.finished = server.table("generala")
        self.finished.act("resign", seat=0)
        self.forgotten.join(server.table("dames", ["Pere", None]))
        self.backed_up = self.game.view()
        copying.back_up(opening.locate(server.database), backup, is_open=True)

        self.revealed = {self.throw()["key"]}
        lost = self.new_phone.me()["devices"][0]["id"]
        assert self.new_phone.request("DELETE", f"/api/me/devices/{lost}").is_success
        assert self.forgotten.request("DELETE", "/api/me").is_success
        self.latest = self.game.view()

    def throw(self):
        while (event := self.game.step(nonce="after")["last"]["event"])["type"] != "throw":
            pass
        return event

    def check(self, server, wanted):
        view = self.game.view()
        assert (view["board"], view["nonce"]) == (wanted["board"], None)
        assert view["history"] != wanted["history"]
        assert view["new_seals"][-1]["from_throw"] == wanted["throws"]
        key = self.throw()["key"]
        assert key not in self.revealed
        self.revealed.add(key)
        record = Record.model_validate(self.game.record())
        assert replay(catalog.game("parxis"), record, check_dice=True).throws > wanted["throws"]
        assert (record.version, self.finished.record()["version"]) == (3, 1)

        devices = self.new_phone, self.lost_phone, self.forgotten
        assert [each.request("GET", "/api/me").status_code for each in devices] == [200, 401, 401]
        assert FORGOTTEN not in repr(everything(server.database))


def by_command(backup, database):
    assert run(["restore", str(backup), "--database", database]) == 0


def over_a_damaged_database(backup, database):
    url = opening.locate(database)
    copying.back_up(url, Backups(url).new_file("daily"))
    zero_page(Path(database), 1)
    by_command(backup, database)


def by_hand(backup, database):
    url = opening.locate(database)
    copying.back_up(url, Backups(url).new_file("daily"))
    shutil.copyfile(backup, database)
    for _ in range(2):  # The second start finds nothing to do.
        with closing(DatabaseSupervisor(url, DatabaseLock(url), print, daily=False)) as supervisor:
            supervisor.open(even_damaged=False).dispose()


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SOBRETAULA_DATA", str(tmp_path))


@pytest.mark.parametrize("restore", [by_command, over_a_damaged_database, by_hand])
def test_a_stopped_parlour_is_restored_safely(tmp_path, restore):
    with Plain(tmp_path / "parlour.db") as parlour:
        evening = Evening(parlour, tmp_path / "backup")
        parlour.stop()
        restore(tmp_path / "backup", parlour.database)
        evening.check(parlour.start(), evening.backed_up)


def test_a_backup_that_is_copied_into_another_database_gets_new_dice(tmp_path):
    with Plain(tmp_path / "parlour.db") as parlour:
        evening = Evening(parlour, tmp_path / "backup")
        parlour.stop()
        parlour.database = str(tmp_path / "another.db")
        assert run(["copy", parlour.database, "--database", str(tmp_path / "backup")]) == 0
        parlour.start()
        assert evening.throw()["key"] not in evening.revealed


def test_a_rematch_has_a_seal_of_its_own_and_no_other(tmp_path):
    with Plain(tmp_path / "parlour.db") as parlour:
        game = Evening(parlour, tmp_path / "backup").game
        parlour.stop()
        by_command(tmp_path / "backup", parlour.database)
        parlour.start()
        game.act("resign", seat=0)
        rematch = game.act("rematch")["rematch"]
        assert ok(parlour.http.get(f"/api/tables/{rematch}"))["new_seals"] == []


def test_a_running_parlour_is_restored_safely_and_so_is_the_undo(start_server, database, tmp_path):
    owner = Owner(server := start_server(database=database))
    evening = Evening(server, tmp_path / "backup")
    restoring = owner.request("POST", "/restore", content=(tmp_path / "backup").read_bytes())
    [replaced] = owner.reopened(ok(restoring))["backups"]
    evening.check(server, evening.backed_up)
    owner.reopened(ok(owner.request("POST", f"/backups/{replaced['name']}/restore")))
    evening.check(server, evening.latest)
    assert "Traceback" not in server.output, server.output
