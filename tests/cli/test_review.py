import json
from pathlib import Path

import pytest

from sobretaula import catalog
from tests.random_games import random_record

TWO_GAMES = '1. 11-15 23-19 *\n\n[White "Pere"]\n[FEN "B:W14,15,22,24,31:B1,4,10"]\n1. 10x17x26 *\n'


@pytest.mark.parametrize("name", catalog.GAMES)
def test_a_record_is_reviewed_in_words_and_as_json(command, name):
    Path("game.json").write_text(random_record(catalog.game(name)).to_json(), encoding="utf-8")
    told = command("review", "game.json")
    assert (told.code, told.err) == (0, "")
    assert "Better was" in told.out

    review = json.loads(command("review", "game.json", "--json").out)
    for seat, player in enumerate(review["players"]):
        losses = [move["loss"] for move in review["moves"] if move["seat"] == seat]
        assert player["error"] == pytest.approx(sum(losses))
        assert (player["luck"] != 0, "total" in player) == (name != "dames", name == "generala")
    assert all(move["loss"] < 1e-9 for move in review["moves"] if move["played"] == move["best"])


def test_a_game_of_a_pdn_file_is_picked_by_its_number(command):
    Path("club.pdn").write_text(TWO_GAMES)
    assert "2 games" in command("review", "club.pdn", "--rules", "english").err
    second = command("review", "club.pdn", "--game", 2, "--rules", "english", "--json")
    assert json.loads(second.out)["moves"][0]["best"] == "10x19x28"
    missing = command("review", "club.pdn", "--game", 3)
    assert missing.code != 0
    assert "no game 3" in missing.err


@pytest.mark.parametrize(
    ("damage", "sentence"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"version": 99}), "newer"),
    ],
)
def test_a_damaged_or_newer_record_gets_a_sentence(command, damage, sentence):
    text = random_record(catalog.game("generala")).to_json()
    Path("game.json").write_text(damage(text), encoding="utf-8")
    refused = command("review", "game.json")
    assert refused.code != 0
    assert sentence in refused.err
