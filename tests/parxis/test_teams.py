"""Rules 17 to 21 of the manual. With four, yellow and red play blue and green."""

from functools import partial

import pytest

from sobretaula import IllegalMoveError
from sobretaula.core.errors import SetupError
from sobretaula.core.protocols import Outcome
from sobretaula.parxis import Rules, State
from tests.parxis import playing
from tests.parxis.playing import moves, refusal, then

scene = partial(playing.scene, team_size=2, pieces=2)
three_pairs = partial(scene, board=6, pieces=1)


def test_partners_sit_apart():
    assert State.start(Rules(team_size=2)).teams == ((0, 2), (1, 3))
    assert State.start(Rules(board=6, team_size=3)).teams == ((0, 2, 4), (1, 3, 5))
    assert State.start(players=3).teams == ((0,), (1,), (2,))


@pytest.mark.parametrize(("size", "players"), [(2, 2), (2, 5), (3, 3), (3, 8), (4, 2), (4, 6)])
def test_the_players_must_make_two_or_more_whole_teams(size, players):
    with pytest.raises(SetupError, match="whole teams"):
        State.start(Rules(board=8, team_size=size), players)


def test_a_team_wins_when_all_its_pieces_are_home():
    assert scene("c7,goal//40/", 1, "c7-goal").outcome is None
    assert scene("goal,goal//c7,goal/", 1, "c7-goal").outcome == Outcome((0, 2), "goal")


def test_with_first_home_one_partner_is_enough():
    state = scene("10//c7,goal/", 1, "c7-goal", first=2, team_wins="first_home")
    assert (state.outcome, state.pieces[0]) == (Outcome((0, 2), "goal"), ("10", "nest"))


def test_a_position_in_which_a_team_has_won_is_refused():
    with pytest.raises(SetupError, match="already"):
        scene("goal,goal//goal,goal/")


def test_the_last_pieces_bonus_and_the_throw_owed_go_to_the_partner():
    state = scene("c1,goal//40/", 6, "c1-goal")
    assert (state.turn, state.moving, state.finished, moves(state)) == (0, 2, (0,), {"40-50"})
    assert refusal(state, "10-20").startswith("You are moving your partner’s pieces")
    state = then(state, "40-50", 6, "50-56", 6)
    assert (state.turn, state.pieces[2]) == (1, ("nest", "nest"))


def test_an_unplayed_die_goes_to_the_partner():
    assert moves(scene("c7,goal//40/", (1, 3), "c7-goal", "40-50", dice=2)) == {"50-53"}


def test_a_helper_plays_the_next_partner_who_is_not_home():
    state = scene("c7//goal//80/", first=2, board=6, team_size=3, pieces=1)
    assert (state.turn, state.moving) == (2, 4)
    state = scene(
        "c1//goal//c7/", 1, "c7-goal", first=2, board=6, team_size=3, pieces=1, bounce=True
    )
    assert (state.finished, then(state, 1, 1).moving) == ((2, 4), 0)


def test_without_help_the_rest_of_the_turn_is_lost_and_the_seat_skipped():
    state = scene("c1,goal//40/", 6, "c1-goal", help_partner=False)
    assert (state.turn, then(state, 1, 1, "40-41", 1).turn) == (1, 1)
    assert scene("goal,goal///", help_partner=False).turn == 1


def test_a_partner_is_captured_and_earns_twenty():
    state = scene("10//13/", 3, "10-13")
    assert (state.pieces[2], state.bonus) == (("nest", "nest"), 20)


def test_partners_who_are_spared_share_a_square_which_is_full_but_no_barrier():
    state = scene("10/11/13/", 3, "10-13", capture_partner=False)
    assert (state.pieces[2][0], state.barriers) == ("13", ())
    assert (then(state, 2).turn, moves(then(state, 3))) == (2, {"11-14"})


def test_entering_captures_the_opponent_and_never_the_spared_partner():
    state = scene("/5/5/", 5, "nest-5", capture_partner=False)
    assert (state.pieces[1][0], state.pieces[2][0]) == ("nest", "5")
    state = scene("10//5,5/", 5, capture_partner=False)
    assert moves(state) == {"10-15"}
    assert "of that team" in refusal(state, "nest-5")


def test_without_teams_the_options_for_partners_do_nothing():
    options = {"team_wins": "first_home", "help_partner": False, "capture_partner": False}
    assert playing.scene("10/13", 3, "10-13", **options).bonus == 20


@pytest.mark.parametrize("seat", range(4))
def test_resigning_in_turn_or_out_of_it_gives_the_game_to_the_other_team(seat):
    state = scene("10/25/45/60", 3).resign(seat)
    assert state.outcome == Outcome((1, 3) if seat % 2 == 0 else (0, 2), "resignation")
    assert (state.resigned, state.pieces[seat], state.moves()) == ((seat % 2, seat % 2 + 2), (), [])


def test_resigning_takes_out_the_whole_team_and_the_others_play_on():
    state = three_pairs("10/25/45/60/80/95", 3).resign(3)
    assert (state.outcome, state.turn, state.pieces[0]) == (None, 1, ())
    assert then(state, 1, "25-26", 1, "45-46").turn == 4
    with pytest.raises(IllegalMoveError):
        state.resign(0)


def test_a_player_who_is_home_may_still_resign_for_the_team():
    assert scene("goal,goal//40/").resign(0).outcome == Outcome((1, 3), "resignation")


def test_playing_on_a_team_with_its_place_leaves_the_board():
    state = three_pairs("c7/25/c7/60/80/95", 1, "c7-goal", play_on=True, team_wins="first_home")
    assert (state.outcome, state.pieces[0], state.pieces[3]) == (None, ("goal",), ())
    with pytest.raises(IllegalMoveError):
        state.resign(3)
    state = then(state, 1, "25-26", 1, "c7-goal")
    assert state.outcome == Outcome((0, 3), "goal", (0, 3, 2, 5, 1, 4))


def test_teams_that_resigned_come_last_and_the_earliest_lowest():
    state = scene("c7////goal///", board=8, pieces=1, play_on=True).resign(5)
    state = then(state, 1, "c7-goal").resign(3)
    assert state.outcome == Outcome((0, 4), "goal", (0, 4, 2, 6, 3, 7, 1, 5))
