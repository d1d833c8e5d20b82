import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sobretaula import catalog
from sobretaula.core.record import VERSION, Record
from sobretaula.core.replay import replay
from sobretaula.parlour.storage.schema import REVISION
from tests.released import interface
from tests.released.storing import shown
from tests.serving import Guest

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/parlour.db"))
#: Fields of the saved answers that no manual shows, and that say nothing of what was stored.
ONLY_FOR_THE_PAGE = {
    "asking", "can_answer", "can_write", "changes", "connected", "manages", "removed", "says",
    "vacant", "waiting_for_you",
}  # fmt: skip


def holds(new, old):
    """A later version may say more, and must say all that was stored."""
    if isinstance(old, dict):
        keys = old.keys() - ONLY_FOR_THE_PAGE
        return all(key in new and holds(new[key], old[key]) for key in keys)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_nothing_that_a_released_manual_shows_has_left_the_interface():
    assert sorted(interface.pinned() - interface.present()) == []


def test_todays_record_format_is_pinned():
    """A record has the lowest version that can hold it, so this one has the newest features."""
    record = Record.from_json((FOLDERS[-1] / "newest.json").read_bytes())
    assert record.version == VERSION
    assert replay(catalog.game(record.game), record, check_dice=True).state.sheets[1].total >= 20


@pytest.mark.parametrize("folder", FOLDERS[1:], ids=lambda folder: folder.name)
def test_a_released_record_with_a_clock_still_ends_on_time(folder):
    record = Record.from_json((folder / "clocked.json").read_bytes())
    assert replay(catalog.game(record.game), record).outcome.reason == "time"


def test_todays_database_is_pinned():
    with closing(sqlite3.connect(f"file:{FOLDERS[-1]}/parlour.db?immutable=1", uri=True)) as pinned:
        assert pinned.execute("SELECT version_num FROM alembic_version").fetchone() == (REVISION,)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
@pytest.mark.parametrize("game", ["generala", "parxis", "dames"])
def test_a_released_record_replays_to_the_same_end(folder, game):
    record = Record.from_json((folder / f"{game}.json").read_bytes())
    outcome = replay(catalog.game(game), record, check_dice=True).outcome
    views = (said["view"] for said in json.loads((folder / "views.json").read_bytes()))
    then = next(view["outcome"] for view in views if view.get("game") == game)
    assert (list(outcome.winners), outcome.reason) == (then["winners"], then["reason"])


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_released_database_opens_whole_and_its_games_go_on(folder, start_server, tmp_path):
    database = shutil.copy(folder / "parlour.db", tmp_path)
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")  # As served: a backup would get new seals.
    server = start_server(database=database)
    for said in json.loads((folder / "views.json").read_bytes()):
        assert holds(shown(server, said["path"], said["token"]), said["view"]), said["path"]
        if said["view"].get("status") == "playing":
            table = Guest(server, said["path"].rpartition("/")[2], said["token"])
            table.step()
            table.step()
            record = Record.model_validate(table.record())
            replay(catalog.game(record.game), record, check_dice=True)


def test_the_first_releases_rematches_are_linked_or_offered_again(start_server, tmp_path):
    """It kept no link back from a rematch, nor forgot one that was deleted."""
    database = shutil.copy(FOLDERS[0] / "parlour.db", tmp_path)
    said = json.loads((FOLDERS[0] / "views.json").read_bytes())
    first, sequel, other = (each["path"].rpartition("/")[2] for each in said[:3])
    with closing(sqlite3.connect(database)) as stored, stored:
        change = "UPDATE tables SET terms = json_set(terms, '$.rematch', ?) WHERE id = ?"
        stored.executemany(change, [(sequel, first), ("deleted-long-ago", other)])
    server = start_server(database=database)
    assert [Guest(server, each).view()["rematch"] for each in (first, other)] == [sequel, None]
    Guest(server, sequel, said[1]["token"]).request("DELETE")
    assert Guest(server, first).view()["rematch"] is None
