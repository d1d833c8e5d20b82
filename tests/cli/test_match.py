import json
import sys
from pathlib import Path

import pytest

BOTS = """
class First:
    def choose(self, state):
        return state.moves()[0]

class Cheat:
    def choose(self, state):
        return "1-32"

class Broken:
    def choose(self, state):
        return 1 / 0
"""


@pytest.fixture(autouse=True)
def own_bots(command, monkeypatch):
    Path("own_bots.py").write_text(BOTS, encoding="utf-8")
    monkeypatch.setattr("sys.path", list(sys.path))
    yield
    sys.modules.pop("own_bots", None)


def test_a_users_bot_is_measured_against_ours(command):
    ran = command("match", "dames", "own_bots:First", "1", "-n", 4, "--opening-plies", 2, "--json")
    own, ours = json.loads(ran.out)["bots"]
    assert (own["bot"], own["games"], own["wins"]) == ("own_bots:First", 4, ours["losses"])
    assert own["share"]["low"] <= own["share"]["value"] <= own["share"]["high"]


def test_the_table_has_shares_scores_and_the_number_of_games(command):
    told = command("match", "generala", "own_bots.py:First", "random", "--games", 6).out
    assert all(part in told for part in ("% of points", "Mean score", "6 games", "95%"))


def test_one_game_has_no_interval_for_its_score(command):
    ran = command("match", "generala", "random", "-n", 1, "--json")
    assert "Infinity" not in ran.out
    assert json.loads(ran.out)["bots"][0]["score"]["low"] is None


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        ("best", "“best” is not a bot"),
        ("6", "from 1 to 5"),
        ("absent:Bot", "No module named 'absent'"),
        ("own_bots:Absent", "no attribute 'Absent'"),
        ("own_bots:Broken", "ZeroDivisionError: division by zero (own_bots.py:12)"),
    ],
)
def test_a_faulty_bot_is_named_with_its_fault(command, bot, told):
    ran = command("match", "dames", bot, "random")
    assert ran.code != 0
    assert told in ran.err


def test_an_illegal_move_loses_its_game_and_the_match_goes_on(command):
    ran = command("match", "dames", "own_bots:Cheat", "random", "-n", 5, "--json")
    figures = json.loads(ran.out)
    assert (ran.code, figures["bots"][0]["losses"]) == (0, 5)
    assert [(each["game"], each["move"]) for each in figures["forfeits"]][4] == (5, "1-32")
    assert "Game 1: “own_bots:Cheat” loses by playing “1-32”" in ran.err
    assert "2 more illegal moves" in ran.err


def test_a_round_robin_lists_each_match_and_saves_one_pdn_file(command):
    bots = "own_bots:First", "random", "random"
    told = command("match", "dames", *bots, "-n", 2, "--round-robin", "--save", "all.pdn").out
    assert all(part in told for part in ("Against", "random (3)", "6 games", "all.pdn"))
    assert "the 6 games replay" in command("verify", "all.pdn").out
    assert '"own_bots:First"' in Path("all.pdn").read_text("utf-8")
    figures = json.loads(command("match", "dames", *bots, "-n", 2, "--round-robin", "--json").out)
    assert [each["pair"] for each in figures["matches"]] == [[0, 1], [0, 2], [1, 2]]
    assert [bot["games"] for bot in figures["bots"]] == [4, 4, 4]


def test_a_saved_game_verifies_without_claiming_that_a_person_protected_its_dice(command):
    command("match", "generala", "random", "-n", 1, "--save", "games")
    ran = command("verify", "games/generala-0001.json")
    assert (ran.code, "unprotected" in ran.out) == (0, True)
    assert "already exists" in command("match", "generala", "random", "--save", "games").err
