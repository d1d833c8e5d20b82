import json
import shutil
from pathlib import Path

import pytest

from sobretaula import catalog
from sobretaula.core.record import VERSION, Record
from sobretaula.core.replay import replay
from tests.released import interface
from tests.released.storing import shown
from tests.serving import Guest

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/parlour.db"))


def holds(new, old):
    """A later version may say more, and must say all that was said."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_nothing_has_left_the_interface_and_nothing_has_joined_it_unnoticed():
    pinned, present = interface.pinned(), interface.present()
    assert sorted(pinned - present) == []
    assert sorted(present - pinned) == [], "python -m tests.released.interface pins these"


def test_todays_record_format_is_pinned():
    assert json.loads((FOLDERS[-1] / "dames.json").read_bytes())["version"] == VERSION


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
    server = start_server(database=shutil.copy(folder / "parlour.db", tmp_path))
    for said in json.loads((folder / "views.json").read_bytes()):
        assert holds(shown(server, said["path"], said["token"]), said["view"]), said["path"]
        if said["view"].get("status") == "playing":
            table = Guest(server, said["path"].rpartition("/")[2], said["token"])
            table.step()
            table.step()
            record = Record.model_validate(table.record())
            replay(catalog.game(record.game), record, check_dice=True)
