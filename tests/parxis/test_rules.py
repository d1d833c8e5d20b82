"""The eleven rules of a turn, as the manual numbers them."""

import pytest

from sobretaula import IllegalMoveError
from sobretaula.core.protocols import Outcome
from sobretaula.parxis import State
from tests.parxis.playing import moves, refusal, scene, then


@pytest.mark.parametrize(
    ("seat", "start", "last"), [(0, 5, 68), (1, 22, 17), (2, 39, 34), (3, 56, 51)]
)
def test_each_colour_walks_71_steps_from_its_start_square(seat, start, last):
    state, walked = then(State.start(players=4, first=seat), 5, f"nest-{start}"), []
    while "goal" not in walked:
        state = then(state, 1, 1, 1, 1)
        (move,) = state.moves()
        walked.append(move.destination)
        state = state.play(move)
    assert len(walked) == 71
    assert walked[-9:] == [str(last), "c1", "c2", "c3", "c4", "c5", "c6", "c7", "goal"]


def test_the_first_to_bring_every_piece_home_wins_and_the_game_ends():
    state = scene("goal,goal,goal,c7//", 1, "c7-goal")
    assert state.outcome == Outcome((0,), "goal")
    assert (state.dice_due, state.moves()) == (0, [])


def test_rule_1_a_legal_move_must_be_played():
    state = scene("10/", 3)
    assert (moves(state), state.dice_due) == ({"10-13"}, 0)
    with pytest.raises(IllegalMoveError, match="a move must be played"):
        state.throw([1])


def test_rule_1_a_throw_with_no_move_passes_by_itself():
    state = scene("/", 3)
    assert (state.turn, state.dice_due, state.die) == (1, 1, None)


def test_rule_2_a_five_must_enter_a_piece():
    state = scene("10/", 5)
    assert moves(state) == {"nest-5"}
    assert refusal(state, "10-15") == "A 5 must bring a piece out of the nest."
    assert refusal(state, "nest-10") == "A piece leaves the nest onto square 5."


def test_rule_2_only_a_five_enters_a_piece():
    assert refusal(scene("10/", 4), "nest-5") == "It takes a 5 to leave the nest."


def test_rule_2_a_five_moves_as_usual_when_two_own_pieces_fill_the_start():
    state = scene("5,5/", 5)
    assert moves(state) == {"5-10"}
    assert "already fill the start square" in refusal(state, "nest-5")


def test_rule_2_a_five_moves_as_usual_when_the_nest_is_empty():
    assert moves(scene("10,20,goal,goal/", 5)) == {"10-15", "20-25"}


def test_rule_3_a_six_counts_seven_only_with_the_nest_empty():
    assert moves(scene("10/", 6)) == {"10-16"}
    state = scene("10,goal,goal,goal/", 6)
    assert moves(state) == {"10-17"}
    assert refusal(state, "10-16") == "That piece must count 7: its move is 10-17."


@pytest.mark.parametrize("state", [("10/", 6, "10-16"), ("/", 6)])
def test_rule_3_a_six_earns_another_throw_played_or_not(state):
    state = scene(*state)
    assert (state.turn, state.dice_due, state.sixes) == (0, 1, 1)


def test_rule_4_third_six_sends_back_the_piece_last_moved_and_ends_the_turn():
    state = scene("10,30/", 6, "10-16", 6, "30-36", 6)
    assert (state.pieces[0], state.turn) == (("16", "nest", "nest", "nest"), 1)


def test_rule_4_third_six_counts_a_piece_moved_by_a_bonus():
    state = scene("10,30/22", 6, "10-16", 6, "16-22", 6)
    assert state.pieces[0][:2] == ("nest", "30")
    state = scene("8,30/20", 6, "8-14", 6, "14-20", "30-50", 6)
    assert state.pieces[0][:2] == ("20", "nest")


def test_rule_4_third_six_reaches_back_past_a_six_that_could_not_be_played():
    assert scene("10/18,18", 6, "10-16", 6, 6).pieces[0][0] == "nest"


@pytest.mark.parametrize(("start", "end"), [(60, "c4"), (64, "goal")])
def test_rule_4_third_six_spares_a_piece_in_the_corridor_or_the_goal(start, end):
    state = scene(f"{start}/", 6)
    state = then(state, state.moves()[0], 6)
    assert then(state, state.moves()[0], 6).pieces[0][0] == end


def test_rule_4_third_six_takes_nothing_if_no_piece_moved_in_this_turn():
    assert scene("10/14,14", 1, "10-11", 5, "nest-39", 6, 6, 6).pieces[0][0] == "11"


@pytest.mark.parametrize(
    ("position", "move"), [("9,30/12/12", "9-12"), ("c1,c4,c4,30/", "c1-c4"), ("7,10,10/", "7-10")]
)
def test_rule_5_a_square_holds_two_pieces_at_most(position, move):
    assert "already holds two pieces" in refusal(scene(position, 3), move)


def test_rule_5_the_goal_needs_an_exact_count_and_holds_any_number():
    assert "c6 is 2 steps away" in refusal(scene("c6,10/", 3), "c6-goal")
    assert moves(scene("c6,goal,goal/", 2)) == {"c6-goal"}


def test_rule_6_landing_on_a_lone_enemy_captures_it():
    assert scene("10/13", 3, "10-13").pieces[1] == ("nest",) * 4


@pytest.mark.parametrize("square", [12, 17, 22, 29, 34, 39, 46, 51, 56, 63, 68])
def test_rule_6_a_safe_square_is_shared(square):
    state = scene(f"{square - 1}/{square}", 1, f"{square - 1}-{square}")
    assert (state.pieces[1][0], state.bonus) == (str(square), None)


def test_rule_7_entering_on_a_full_start_captures_the_enemy_that_came_last():
    state = scene("/4/5", 1, "4-5", 5, "nest-39", 5, "nest-5", first=1)
    assert (state.pieces[1][0], state.pieces[2][0], state.bonus) == ("nest", "5", 20)


def test_rule_7_entering_captures_the_enemy_even_if_our_own_piece_came_last():
    state = scene("/5", 5, "nest-5", 5, "nest-39", 5, "nest-5")
    assert (state.pieces[0][:2], state.pieces[1][0]) == (("5", "5"), "nest")


def test_rule_7_entering_captures_out_of_a_barrier():
    assert scene("/5,5", 5, "nest-5").pieces[1].count("5") == 1


def test_rule_7_entering_spares_a_lone_enemy():
    assert scene("/5", 5, "nest-5").pieces[1][0] == "5"


@pytest.mark.parametrize("position", ["31,10/34,34", "31,34,34/"])
def test_rule_8_nobody_passes_a_barrier_not_even_its_owner(position):
    assert refusal(scene(position, 4), "31-35") == "The barrier on 34 is in the way."


def test_rule_8_a_barrier_on_the_last_ring_square_shuts_the_corridor():
    assert refusal(scene("66,10/68,68", 4), "66-c2") == "The barrier on 68 is in the way."


def test_rule_8_a_barrier_beyond_the_turn_into_the_corridor_is_not_in_the_way():
    assert moves(scene("67/1,1", 4)) == {"67-c3"}


def test_rule_8_two_in_the_corridor_or_of_two_colours_are_no_barrier():
    assert "c1-c4" in moves(scene("c1,c2,c2/", 3))
    assert moves(scene("10/12/12", 3)) == {"10-13"}


def test_rule_9_a_six_must_open_a_barrier():
    state = scene("10,10,30/", 6)
    assert moves(state) == {"10-16"}
    assert refusal(state, "30-36") == "A 6 must open your barrier."


def test_rule_9_a_six_is_free_when_the_barrier_cannot_move():
    assert moves(scene("10,10,30/13,13", 6)) == {"30-36"}


def test_rule_9_never_binds_a_bonus():
    assert moves(scene("7,7,30,30/14", 6, "7-14")) == {"7-27", "30-50"}


def test_rule_10_a_capture_earns_twenty_for_any_piece_on_the_board():
    state = scene("10,40/13", 3, "10-13")
    assert (state.bonus, state.die, moves(state)) == (20, None, {"13-33", "40-60"})


def test_rule_10_reaching_the_goal_earns_ten():
    assert moves(scene("c7,10/", 1, "c7-goal")) == {"10-20"}


def test_rule_10_a_bonus_is_whole_or_lost():
    state = scene("10/13,30,30", 3, "10-13")
    assert (state.bonus, state.turn) == (None, 1)


def test_rule_10_a_bonus_earns_bonuses_and_the_extra_throw_comes_after():
    state = scene("14,56/20,40", 6, "14-20", "20-40", "56-goal", "40-50")
    assert (state.turn, state.dice_due, state.sixes) == (0, 1, 1)


def test_rule_11_resigning_clears_the_pieces_and_skips_the_seat():
    state = scene("10/12,12/").resign(1)
    assert (state.pieces[1], state.barriers, state.outcome) == ((), (), None)
    assert then(state, 3, "10-13").turn == 2


def test_rule_11_resigning_in_turn_drops_the_throw():
    state = scene("10//", 6).resign(0)
    assert (state.turn, state.dice_due, state.sixes) == (1, 1, 0)


def test_rule_11_resigning_out_of_turn_can_free_the_mover():
    state = scene("10,30/12,12/", 3)
    assert (moves(state), moves(state.resign(1))) == ({"30-33"}, {"10-13", "30-33"})


def test_rule_11_the_last_player_left_wins():
    state = scene("10//", 3).resign(2).resign(1)
    assert (state.outcome, state.moves()) == (Outcome((0,), "resignation"), [])


def test_rule_11_nobody_resigns_twice():
    with pytest.raises(IllegalMoveError, match="already out"):
        scene("//").resign(1).resign(1)
