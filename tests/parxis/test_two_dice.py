"""Rules 12 to 16 of the manual."""

from functools import partial

import pytest

from sobretaula import IllegalMoveError
from tests.parxis import playing
from tests.parxis.playing import moves, refusal, then

scene = partial(playing.scene, dice=2)


def test_each_die_is_a_move_of_its_own_in_either_order():
    state = scene("10,20/", (1, 3))
    assert (moves(state), state.dice, state.die) == (
        {"10-11", "10-13", "20-21", "20-23"},
        (1, 3),
        None,
    )
    state = state.play("10-11")
    assert (moves(state), state.dice, state.thrown) == ({"11-14", "20-23"}, (3,), (1, 3))
    state = state.play("11-14")
    assert (state.turn, state.dice_due, state.dice, state.thrown) == (1, 2, (), ())


def test_the_order_of_the_faces_makes_no_difference():
    assert scene("10/", (1, 3)) == scene("10/", (3, 1)) != scene("10/", (3, 3))


def test_one_die_is_too_few():
    with pytest.raises(IllegalMoveError, match="2 dice"):
        scene("10/", 3)


def test_a_die_that_cannot_be_played_is_lost():
    assert scene("c4/", (3, 6), "c4-c7").turn == 1


def test_a_move_that_both_dice_give_spends_the_larger():
    state = scene("c5,10/", (2, 4), bounce=True)
    assert (state.walk("c5-c7").dice, state.play("c5-c7").dice) == ((4,), (2,))
    assert len(state.moves()) == 3


def test_a_five_must_enter_before_the_other_die():
    state = scene("10/", (6, 5))
    assert (moves(state), state.play("nest-5").dice) == ({"nest-5"}, (6,))
    assert refusal(state, "10-16") == "A 5 must bring a piece out of the nest."


def test_dice_that_add_up_to_five_must_enter_and_are_both_spent():
    state = scene("10/", (2, 3))
    assert (state.moves(), state.walk("nest-5").dice) == ([state.walk("nest-5").move], (3, 2))
    assert refusal(state, "10-12").startswith("Dice that add up to 5 must")
    assert state.play("nest-5").turn == 1


def test_a_six_is_six_steps_and_earns_nothing():
    state = scene("10,goal,goal,goal/", (6, 1), "10-16", "16-17", six_counts=12)
    assert (state.turn, state.sixes) == (1, 0)


def test_a_double_earns_a_throw_and_the_third_costs_the_piece_last_moved():
    state = scene("10,20/", (1, 1), "10-11", "11-12", (2, 2), "12-14", "20-22")
    assert (state.turn, state.doubles, state.sixes) == (0, 2, 0)
    state = then(state, (3, 3))
    assert (state.turn, state.pieces[0]) == (1, ("14", "nest", "nest", "nest"))


def test_a_double_must_open_a_barrier_and_cannot_move_it_whole():
    state = scene("10,10,30/", (3, 3))
    assert refusal(state, "30-33") == "A double must open your barrier."
    state = state.play("10-13")
    assert moves(state) == {"13-16", "30-33"}
    assert "opened the barrier on 10" in refusal(state, "10-13")
    assert "10-11" in moves(then(state, "30-33", (1, 2)))


def test_a_double_five_that_enters_need_open_nothing():
    assert moves(scene("10,10,30/", (5, 5), "nest-5")) == {"10-15", "30-35"}


def test_a_bonus_comes_before_the_other_die_and_may_leave_an_opened_barrier():
    state = scene("10,10/13", (3, 3), "10-13")
    assert (state.bonus, state.dice, moves(state)) == (20, (3,), {"10-30", "13-33"})


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        ("10/", "10-14", "Each die is a move of its own: that piece can play 10-11 or 10-13."),
        ("10/12,12", "10-13", "The barrier on 12 is in the way."),
        ("10/12,12", "10-14", "That piece must count 1: its move is 10-11."),
        ("10/", "nest-5", "It takes a 5, or two dice that add up to 5, to leave the nest."),
        ("c6/", "c6-goal", "The goal needs an exact count: the piece on c6 is 2 steps away."),
    ],
)
def test_a_refusal_speaks_of_the_die_that_was_meant(position, move, words):
    assert refusal(scene(position, (1, 3)), move) == words


def test_a_compulsory_capture_binds_both_dice():
    state = scene("10,20/11", (1, 3), compulsory_capture=True)
    assert moves(state) == {"10-11"}
    assert refusal(state, "20-23").startswith("You can capture")


def test_a_rival_who_resigns_between_the_dice_frees_the_way():
    state = scene("22,c1/25,25/", (6, 1), "22-23")
    assert moves(state) == {"c1-c7"}
    state = state.resign(1)
    assert (moves(state), state.dice, state.thrown) == ({"23-29", "c1-c7"}, (6,), (6, 1))
