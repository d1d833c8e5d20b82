import os
from datetime import date, datetime, timedelta

import pytest

from sobretaula.core.errors import SetupError, UnavailableError
from sobretaula.parlour.storage import opening, parlour_row, schema
from sobretaula.server.backups.daily import DailyBackups
from sobretaula.server.backups.folder import Backups
from sobretaula.server.preferences import Preference
from tests.databases import everything, first_page_of, with_games, zero_page

pytestmark = pytest.mark.slow

MORNING = datetime(2030, 1, 1, 9)


class Home:
    """A database in use, with its backups."""

    def __init__(self, path):
        self.path, self.url = path, opening.url_of(with_games(path))
        self.engine = opening.open_engine(self.url)
        self.daily, self.backups = DailyBackups(self.url), Backups(self.url)
        self.change(schema.parlour.delete())
        with self.engine.begin() as connection:
            parlour_row.insert(connection)

    def change(self, statement):
        with self.engine.begin() as connection:
            connection.execute(statement)

    def play(self, mark):
        self.change(schema.tables.update().values(nonce=mark))

    def after(self, stopping=False, **time):
        self.daily.refresh(self.engine, MORNING + timedelta(**time), stopping=stopping)
        self.daily.copy_to_second_folder()
        return sorted(backup.file for backup in self.backups.dailies())


def mark_in(file):
    return {table.nonce for table in everything(file)["tables"]}.pop()


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SOBRETAULA_DATA", str(tmp_path / "data"))
    home = Home(tmp_path / "games.db")
    yield home
    home.engine.dispose()


def test_the_days_backup_is_renewed_hourly_while_things_change_and_on_stopping(home):
    first = home.after(minutes=0)
    home.play("morning")
    assert home.after(minutes=59) == first
    renewed = home.after(minutes=60)
    assert home.after(hours=5) == renewed
    assert list(map(mark_in, renewed)) == ["morning"]
    home.play("evening")
    assert list(map(mark_in, home.after(minutes=61, stopping=True))) == ["evening"]


def test_seven_days_are_kept_and_a_failed_backup_costs_none(home):
    for day in range(9):
        kept = home.after(days=3 * day)
    assert [backup.day.day for backup in home.backups.dailies()] == [25, 22, 19, 16, 13, 10, 7]
    home.engine.dispose()
    zero_page(home.path, first_page_of(home.path, "changes"))
    with pytest.raises(UnavailableError, match="damaged"):
        home.after(days=30)
    assert sorted(home.backups.folder.iterdir()) == kept


def test_a_parlour_that_began_again_spares_the_days_backup_of_the_one_that_was_lost(home):
    [lost] = home.after(hours=0)
    home.change(schema.parlour.update().values(history="another"))
    assert lost in home.after(hours=1)
    assert len(home.after(hours=2, stopping=True)) == 2


def test_whatever_is_not_daily_goes_after_thirty_days(home):
    [daily] = home.after(days=-100)
    kinds = "replaced", "rescued", "found", "damaged"
    old = [home.backups.new_file(kind, MORNING) for kind in kinds]
    others = [home.backups.folder / name for name in ("mine.db", "b-replaced-2020-01-01.db")]
    for file in [*old, old[-1].with_suffix(".db-wal"), *others]:
        file.touch()
    os.utime(old[2], (0, 0))  # A file that was found keeps its own date.
    home.backups.expire_others(date(2030, 1, 31))
    assert len(list(home.backups.folder.iterdir())) == 8
    home.backups.expire_others(date(2030, 2, 1))
    assert set(home.backups.folder.iterdir()) == {daily, *others}


def test_the_second_folder_is_remembered_and_catches_up_when_its_disk_returns(home, tmp_path):
    def copied():
        return sorted(file.name for file in disk.glob("*/*"))

    (disk := tmp_path / "disk").mkdir()
    [first] = home.after(hours=0)
    home.daily.choose_second_folder(f' "{disk}" ')
    assert copied() == [first.name]
    home.daily = DailyBackups(home.url)
    disk.rename(tmp_path / "unplugged")
    [renewed] = home.after(hours=1, stopping=True)
    assert (home.daily.second_problem.key, disk.exists()) == ("database.cannot_copy", False)
    (tmp_path / "unplugged").rename(disk)
    home.after(hours=1)
    assert (copied(), home.daily.second_problem) == ([renewed.name], None)
    home.daily.choose_second_folder(None)
    home.after(days=1)
    assert (copied(), DailyBackups(home.url).second_folder) == ([renewed.name], None)


@pytest.mark.parametrize(
    "typed", [".", " ", "~nobody-at-all/x", "{}/absent", "{}/games.db", "{}/backups", "{}/\0"]
)
def test_what_cannot_be_a_second_folder_is_refused(home, tmp_path, typed):
    home.after(hours=0)
    with pytest.raises(SetupError):
        home.daily.choose_second_folder(typed.format(tmp_path))
    assert home.daily.second_folder is None


def test_the_phones_switch_that_a_release_stored_is_still_read(home, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "phones.json").write_text('["one", "two"]')
    Preference("phones", "two").set(False)
    assert [Preference("phones", name).get() for name in ("one", "two")] == [True, None]
