"""What the page is told of a state."""

import json

import pytest
from pydantic import TypeAdapter

from sobretaula.parxis import Rules
from sobretaula.parxis.game import GAME
from tests.parxis.playing import OTHER_TABLES, random_game, refusal, scene, then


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


def ways(state):
    """Each move with the dice that it spends, and where the other die would then take the piece."""
    moves = GAME.board(state)["moves"]
    return {move["move"]: (move["dice"], move.get("then", {}).get("to")) for move in moves}


def test_with_two_dice_a_move_says_which_it_spends_and_where_both_lead():
    state = scene("10/", (2, 4), dice=2)
    assert ways(state) == {"10-12": ([2], "16"), "10-14": ([4], "16")}
    board = GAME.board(then(state, "10-14"))
    assert (board["thrown"], board["dice"]) == ([2, 4], [2])


def test_both_dice_are_not_offered_together_when_a_bonus_comes_between():
    assert ways(scene("10/14", (2, 4), dice=2)) == {"10-12": ([2], "16"), "10-14": ([4], None)}


def test_an_entry_by_the_sum_spends_both_dice():
    assert ways(scene("/", (3, 2), dice=2)) == {"nest-5": ([3, 2], None)}


def test_a_player_who_is_home_is_shown_moving_a_partners_pieces():
    state = scene("c7/22/40/56", 1, "c7-goal", pieces=1, team_size=2)
    board = GAME.board(state)
    assert (state.turn, board["moving"], board["teams"]) == (0, 2, [[0, 2], [1, 3]])


@pytest.mark.parametrize("table", OTHER_TABLES, ids=str)
def test_every_view_fits_its_type_and_both_dice_can_be_played_as_offered(table):
    adapter = TypeAdapter(GAME.board_type)
    for state in random_game(0, table | {"pieces": 2}):
        board = GAME.board(state)
        assert adapter.validate_python(board, strict=True) == board
        for move in board["moves"]:
            if onward := move.get("then"):
                after = then(state, move["move"], onward["move"])
                assert onward["to"] in after.pieces[state.moving] or after.finished


def test_the_quick_game_is_the_one_that_the_page_describes():
    """If it changes, so must ``parxis.preset.quick.about`` in the catalogues."""
    assert GAME.presets["quick"] == Rules(dice=2, pieces=2, pieces_out=2)
