import pickle
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sobretaula import IllegalMoveError, InvalidMoveError
from sobretaula.core.errors import SetupError
from sobretaula.parxis import Move, State
from tests.parxis.playing import moves, random_game, refusal, scene


def test_seats_take_the_usual_colours():
    assert [State.start(players=n).colours for n in (2, 3)] == [
        ("yellow", "red"),
        ("yellow", "blue", "red"),
    ]


def test_colours_may_begin_anywhere_round_the_board():
    state = State.start(colours=["green", "yellow", "red"], first=2).throw([1])
    assert (state.turn, moves(state.throw([5]))) == (0, {"nest-56"})


@pytest.mark.parametrize(
    "colours", [["yellow", "red", "blue"], ["red", "red", "green"], ["red", "pink", 3], ["red"], []]
)
def test_colours_that_do_not_go_once_round_the_board_are_refused(colours):
    with pytest.raises(SetupError, match="board order"):
        State.start(players=3, colours=colours)


@pytest.mark.parametrize("setup", [{"players": 1}, {"players": 5}, {"first": 2}, {"first": -1}])
def test_players_and_first_must_fit_the_board(setup):
    with pytest.raises(SetupError, match=next(iter(setup))):
        State.start(**setup)


@pytest.mark.parametrize(
    ("position", "why"),
    [
        ("10,10,10/", "more than two"),
        ("12,12/12", "more than two"),
        ("10/10", "not safe"),
        ("3/", "not on Player 1’s route"),
        ("/c8", "not on Player 2’s route"),
        ("goal,goal,goal,goal/", "already has every piece"),
        ("5,6,7,8,9/", "must list 2 players"),
        ("5" * 10**6 + "/", "must list 2 players"),
    ],
    ids=lambda text: text[:20],
)
def test_a_position_that_no_game_could_reach_is_refused(position, why):
    with pytest.raises(SetupError, match=why):
        scene(position)


@pytest.mark.parametrize("text", ["NEST-5", " nest - 5\n", "nest 5", "nest–5", Move("nest", "5")])
def test_case_and_spaces_do_not_matter_in_a_move(text):
    assert scene("/", 5, text).pieces[0][0] == "5"


@pytest.mark.parametrize("text", ["", "5", "5-", "5-69", "0-3", "c8-goal", "5-8-9", "٥-٨", None, 5])
def test_text_that_is_no_move_is_unreadable(text):
    with pytest.raises(InvalidMoveError):
        scene("5/", 3).play(text)


def test_a_move_from_an_empty_place_says_so():
    assert refusal(scene("5/9", 3), "9-12") == "You have no piece to move from square 9."
    assert refusal(scene("5/", 3, pieces=1), "goal-5") == "You have no piece to move from the goal."


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text("0123456789cnestgoal-,/ ", max_size=30))
def test_any_text_is_played_or_refused_in_our_own_words(text):
    with pytest.raises(SetupError):
        State.start(position=text + "?")
    state = scene("5/", 3)
    try:
        after = state.play(text)
    except (InvalidMoveError, IllegalMoveError) as error:
        assert error.reason.translate("ca")
    else:
        assert after.pieces[0][0] == "8"


def test_two_pieces_on_one_square_give_one_move():
    assert scene("10,10/", 2).moves() == [Move("10", "12")]


def test_states_are_equal_whichever_piece_stands_where():
    assert len({scene("10,20/"), scene("20,10/"), scene("20,10/", first=1)}) == 2


def test_states_differ_by_the_piece_that_a_third_six_would_take():
    assert scene("10,26/", 6, "10-16") != scene("16,20/", 6, "20-26")


def test_states_differ_by_who_came_last_to_a_start_square():
    blue_last, red_last = scene("/4/5", 1, "4-5", first=1), scene("/5/5", first=2)
    assert blue_last.pieces == red_last.pieces
    assert blue_last != red_last


@pytest.mark.parametrize("seed", range(6))
def test_the_board_stays_sound_through_a_random_game(seed):
    for state in random_game(seed):
        on_ring = [(s, p) for s, own in enumerate(state.pieces) for p in own if p.isdigit()]
        crowd = Counter(place for _, place in on_ring)
        assert max(crowd.values(), default=0) <= 2
        pairs = {int(place) for (_, place), count in Counter(on_ring).items() if count == 2}
        if state.rules.mixed_barriers:
            pairs = {int(place) for place, count in crowd.items() if count == 2}
        if state.rules.barriers == "safe_squares":
            pairs = {square for square in pairs if square % 17 in (0, 5, 12)}
        assert set(state.barriers) == pairs
    assert pickle.loads(pickle.dumps(state)) == state


@pytest.mark.slow
def test_the_rules_do_not_load_the_network():
    code = (
        "import sys; from sobretaula import parxis;"
        "parxis.State.start().throw([5]).play('nest-5');"
        "sys.exit('sobretaula.parxis.engine.search' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
