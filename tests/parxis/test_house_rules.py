import pytest

from sobretaula.core.protocols import Outcome
from sobretaula.parxis import Rules, State
from tests.parxis.playing import moves, refusal, scene, then


@pytest.mark.parametrize(
    "options",
    [{"pieces": 0}, {"pieces": True}, {"six_counts": 8}, {"barriers": "never"}, {"bounce": 1}],
)
def test_an_unknown_value_is_refused_by_name(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Rules(**options)


def test_pieces_makes_a_short_game():
    assert State.start(Rules(pieces=2)).pieces == (("nest", "nest"),) * 2
    assert scene("c7/", 1, "c7-goal", pieces=1).outcome.winners == (0,)


def test_pieces_out_begin_on_the_start_square():
    state = State.start(Rules(pieces_out=2))
    assert (state.pieces[1], state.barriers) == (("39", "39", "nest", "nest"), (5, 39))


def test_pieces_out_cannot_be_more_than_pieces():
    with pytest.raises(ValueError, match="2 pieces cannot begin"):
        Rules(pieces=1, pieces_out=2)


@pytest.mark.parametrize("count", [6, 7, 12])
def test_six_counts_applies_with_the_nest_empty(count):
    assert moves(scene("10/", 6, pieces=1, six_counts=count)) == {f"10-{10 + count}"}
    assert moves(scene("10/", 6, six_counts=count)) == {"10-16"}


def test_third_six_penalty_off_lets_sixes_go_on_without_limit():
    assert moves(scene("10/", 6, "10-16", 6, "16-22", 6, third_six_penalty=False)) == {"22-28"}
    state = scene("/", *[6] * 300, third_six_penalty=False)
    assert (state.turn, state.dice_due) == (0, 1)


def test_barriers_on_safe_squares_lets_other_pairs_be_passed_but_not_landed_on():
    assert moves(scene("10,11/14,14", 4, barriers="safe_squares")) == {"11-15"}
    assert moves(scene("10,30/12,12", 4, barriers="safe_squares")) == {"30-34"}


def test_barriers_on_safe_squares_lets_a_six_leave_other_pairs_shut():
    assert moves(scene("10,10,30/", 6, barriers="safe_squares")) == {"10-16", "30-36"}
    assert moves(scene("12,12,30/", 6, barriers="safe_squares")) == {"12-18"}


def test_mixed_barriers_block_and_a_six_must_open_them():
    assert moves(scene("10,30/12/12", 3, mixed_barriers=True)) == {"30-33"}
    assert moves(scene("12,30/12", 6, mixed_barriers=True)) == {"12-18"}


def test_entry_breaks_barrier_off_keeps_pieces_in_the_nest():
    state = scene("10/5,5", 5, entry_breaks_barrier=False)
    assert moves(state) == {"10-15"}
    assert refusal(state, "nest-5") == "The barrier on 5 keeps the pieces in the nest."


def test_entry_breaks_barrier_off_still_captures_on_a_full_square_that_is_no_barrier():
    assert scene("/5/5", 5, "nest-5", entry_breaks_barrier=False).bonus == 20


def test_bounce_walks_back_the_excess():
    assert moves(scene("c6/", 3, bounce=True)) == {"c6-c7"}


def test_bounce_may_end_on_the_same_square_even_if_shared():
    assert scene("c6,c6/", 4, "c6-c6", bounce=True).pieces[0][:2] == ("c6", "c6")


def test_bounce_cannot_end_on_another_full_square():
    assert "two pieces" in refusal(scene("c6,c5,c5/", 5, pieces=3, bounce=True), "c6-c5")


def test_bounce_never_leaves_the_corridor():
    state = scene("c7,10/", 6, pieces=2, bounce=True, six_counts=12)
    assert moves(state) == {"10-22"}
    assert "out of the corridor" in refusal(state, "c7-goal")


def test_bounce_does_not_apply_to_a_bonus():
    assert scene("c7,c1/", 1, "c7-goal", bounce=True).turn == 1


def test_compulsory_capture_binds_throws_and_bonuses():
    state = scene("10,30/13,50", 3, compulsory_capture=True)
    assert refusal(state, "30-33") == "You can capture, and at this table you must."
    assert moves(state.play("10-13")) == {"30-50"}


def test_compulsory_capture_yields_to_entering_and_to_opening():
    assert moves(scene("10/15", 5, compulsory_capture=True)) == {"nest-5"}
    assert moves(scene("10,10,41/47", 6, compulsory_capture=True)) == {"10-16"}


def test_enter_on_six_enters_before_opening_and_still_earns_a_throw():
    state = scene("10,10/50", 6, enter_on=6)
    assert moves(state) == {"nest-5"}
    assert refusal(state, "10-16") == "A 6 must bring a piece out of the nest."
    assert moves(then(state, "nest-5", 5)) == {"10-15"}
    assert refusal(scene("10/50", 5, enter_on=6), "nest-5") == "It takes a 6 to leave the nest."


def test_enter_on_six_spends_a_double_three_whole_and_it_still_earns_a_throw():
    state = scene("10/50", (3, 3), "nest-5", enter_on=6, dice=2)
    assert (state.turn, state.dice_due, state.doubles) == (0, 2, 1)


def test_play_on_ranks_everyone_and_the_first_home_is_the_winner():
    state = scene("10/c7/c7", 1, "c7-goal", first=1, pieces=1, play_on=True)
    assert (state.outcome, state.turn) == (None, 2)
    assert then(state, 1, "c7-goal").outcome == Outcome((1,), "goal", (1, 2, 0))


def test_play_on_gives_no_more_throws_to_a_player_who_is_home():
    state = scene("c1/30/50", 6, "c1-goal", pieces=1, play_on=True)
    assert then(state, 1, "30-31", 1, "50-51").turn == 1


def test_play_on_ranks_those_who_resign_last_and_the_earliest_lowest():
    state = scene("c7///", 1, "c7-goal", pieces=1, play_on=True)
    assert state.resign(2).resign(1).outcome == Outcome((0,), "goal", (0, 3, 1, 2))
    with pytest.raises(ValueError, match="already out"):
        state.resign(0)
