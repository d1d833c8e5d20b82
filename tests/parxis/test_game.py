"""What the page, the terminal and learning agents are given."""

import json
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from sobretaula.locales import LANGUAGES
from sobretaula.parxis.game import GAME
from tests.parxis.playing import random_game, refusal, scene, then

NAMES = ("Anna", "Pere", "Rosa", "Joan")


def told(state, action):
    after = then(state, action)
    if isinstance(action, int):
        sentences = GAME.tell_throw(state, [action], after)
    else:
        sentences = GAME.tell_move(state, action, after)
    assert all(sentence.translate(language) for sentence in sentences for language in LANGUAGES)
    return " ".join(sentence.translate("en", NAMES) for sentence in sentences)


def test_the_board_gives_each_move_its_path_and_each_stuck_piece_a_try():
    assert json.loads(json.dumps(GAME.board(scene("66,31,c7/34,34,67", 4)))) == {
        "colours": ["yellow", "red"],
        "pieces": [["66", "31", "c7", "nest"], ["34", "34", "67", "nest"]],
        "die": 4,
        "bonus": None,
        "sixes": 0,
        "barriers": [34],
        "moves": [
            {
                "move": "66-c2",
                "from": "66",
                "to": "c2",
                "path": ["67", "68", "c1", "c2"],
                "captures": False,
            }
        ],
        "tries": {"31": "31-35", "c7": "c7-goal", "nest": "nest-5"},
        "resigned": [],
        "finished": [],
    }


def test_the_path_of_a_bounce_goes_to_the_goal_and_back():
    assert GAME.board(scene("c6/", 4, bounce=True))["moves"][0]["path"] == [
        "c7",
        "goal",
        "c7",
        "c6",
    ]


@pytest.mark.parametrize("seed", range(3))
def test_every_try_is_refused_for_a_rule_and_not_for_a_miscount(seed):
    for state in random_game(seed):
        for move in GAME.board(state)["tries"].values():
            assert not refusal(state, move).startswith(("That piece must", "You have no"))


@pytest.mark.parametrize(
    ("before", "action", "words"),
    [
        (("/",), 3, "Anna throws a 3. No piece can move. It takes a 5 to leave the nest."),
        (("31/34,34",), 4, "Anna throws a 4. No piece can move. The barrier on 34 is in the way."),
        (("c7/",), 6, "is one step away. Anna throws again."),
        (("5,5/7,7",), 5, "The barrier on 7 is in the way. Two pieces of that colour already fill"),
        (("10,goal,goal,goal/",), 6, "Anna throws a 6, which counts 7."),
        (("10/", 6, "10-16", 6, "16-22"), 6, "The piece on 22 goes back to the nest."),
        (("60/", 6, "60-66", 6, "66-c4"), 6, "The piece last moved is spared"),
        (("/", 6, 6), 6, "No piece has moved, so none goes back"),
        (("/", 5), "nest-5", "Anna brings a piece out on 5."),
        (("10/13", 3), "10-13", "to 13. Anna captures one of Pere’s pieces. Anna earns 20 steps."),
        (("c2/", 6), "c2-goal", "take the 10 steps, so they are lost. Anna throws again."),
        (("c7,goal,goal,goal/", 1), "c7-goal", "Anna has every piece in the goal."),
    ],
)
def test_the_log_says_what_happened_and_why(before, action, words):
    assert words in told(scene(*before), action)


def test_the_log_tells_of_a_bounce():
    assert "bounces back to c7" in told(scene("c6/", 3, bounce=True), "c6-c7")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_terminal_board_fits_80_by_19_whatever_the_names(language):
    state = scene("10,10,c3,68/22,12/12,goal/56,57,58,59", 6)
    text = GAME.draw(state, ["長" * 60, "a\nb\x1b[31m", "[bold]x", ""], language).plain
    assert len(text.splitlines()) == 19
    assert max(map(cell_len, text.splitlines())) <= 80
    assert "\x1b" not in text
    assert "[bold]x" in text


def test_the_terminal_board_is_clear_without_colours():
    text = str(scene("10,10,c3/12,goal", 6))
    assert " 9 [YY] 11  [R] 13 " in text
    assert all(part in text for part in ("Out: 10, 10, c3", "Nest: 2   Goal: 1", "> To play a 6"))


def test_the_drawing_has_68_numbers_and_every_piece():
    drawing = ElementTree.fromstring(scene("10,10,c3,goal/12/12", 3)._repr_svg_())
    numbers = [text.text for text in drawing.findall("{*}text")]
    assert numbers == [*map(str, range(1, 69)), "3"]
    discs = [disc for disc in drawing.findall("{*}circle") if disc.get("r") == "10"]
    assert len({(disc.get("cx"), disc.get("cy")) for disc in discs}) == 12


def test_the_encoding_tells_apart_all_moves_and_all_states():
    encoding, seen = GAME.encoding(), {}
    for state in random_game(1):
        numbers = {encoding.action(state, move) for move in state.moves()}
        assert len(numbers) == len(state.moves())
        assert numbers <= set(range(encoding.actions))
        view = encoding.observe(state, 1)
        assert (view.shape, view.dtype, view.min()) == ((395,), "float32", 0)
        assert view.max() <= 1
        assert seen.setdefault(view.tobytes(), state) == state or state.sixes > 1


def test_an_observation_is_the_same_from_either_side_of_the_board():
    mine, yours = scene("10,c2/46", 3), scene("12/44,c2", 3, first=1)
    assert (GAME.encoding().observe(mine, 0) == GAME.encoding().observe(yours, 1)).all()
