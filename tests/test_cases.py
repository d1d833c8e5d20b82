"""Games refereed by a separate program: see cases/README.md."""

from pathlib import Path

import pytest

from sobretaula import catalog
from tests.refereed import replay_file

FILES = sorted(Path(__file__).with_name("cases").glob("*.txt"))


def test_every_game_has_cases():
    assert {path.stem.partition("-")[0] for path in FILES} == {*catalog.GAMES, "family"}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_refereed_games_replay_line_for_line(path):
    assert replay_file(path) > 1
