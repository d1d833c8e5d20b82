import pickle
import subprocess
import sys

import pytest

from sobretaula import IllegalMoveError, InvalidMoveError, Outcome
from sobretaula.generala import Keep, Rules, Score, State
from sobretaula.locales import LANGUAGES
from tests.generala.positions import after, at_random, game, onward, sheet

GENERALA = ("33331", "keep 3333", "3")


def refusal(state, move, error=IllegalMoveError):
    with pytest.raises(error) as caught:
        state.play(move)
    assert len({caught.value.reason.translate(language) for language in LANGUAGES}) == 3
    return caught.value.reason.key


def test_a_turn_begins_with_a_throw_of_five_dice():
    state = after()
    assert (state.turn, state.dice_due, state.moves()) == (0, 5, ())
    assert refusal(state, "score ones") == "core.throw_first"


def test_the_dice_that_are_not_kept_are_thrown():
    assert after("14412", "keep 44").dice_due == 3
    assert after("14412", "keep none").dice_due == 5


def test_dice_kept_earlier_may_be_thrown_again():
    assert after("14412", "keep 44", "666", "keep 666", "61").dice == (6, 6, 6, 6, 1)


def test_at_most_four_dice_are_kept():
    assert refusal(after("14412"), "keep 11244") == "generala.keep_too_many"


def test_only_dice_on_the_table_are_kept():
    assert refusal(after("14412"), "keep 444") == "generala.not_on_table"
    assert refusal(after("14412"), Keep((7,))) == "generala.not_on_table"


def test_each_distinct_set_of_faces_is_one_move():
    keeps = [str(move) for move in after("22226").moves() if isinstance(move, Keep)]
    assert sorted(text.removeprefix("keep ") for text in keeps) == sorted(
        ["none", "2", "22", "222", "2222", "6", "26", "226", "2226"]
    )


def test_after_the_third_throw_a_box_must_be_filled():
    state = after("14412", "keep 44", "123", "keep 44", "356")
    assert all(isinstance(move, Score) for move in state.moves())
    assert refusal(state, "keep 44") == "generala.no_throws_left"


def test_a_box_whose_pattern_is_missed_is_crossed_out():
    state = after("12456", "score straight")
    assert (state.sheets[0]["straight"], state.turn) == (0, 1)


def test_a_box_is_filled_once():
    assert refusal(after("11123", "score ones", "11123", players=1), "score ones") == (
        "generala.box_filled"
    )


def test_only_the_first_throw_is_served():
    assert after("12345", "score straight").totals == (25, 0)
    assert after("11112", "keep none", "12345", "score straight").totals == (20, 0)


def test_a_served_generala_wins_on_the_spot_and_fills_no_box():
    state = after("66661", "score poker", "22222")
    assert state.outcome == Outcome((1,), "served_generala")
    assert (state.totals, state.dice_due, state.moves()) == ((45, 0), 0, ())
    assert refusal(state, "score generala") == "core.game_over"


def test_a_served_generala_wins_whichever_boxes_are_open():
    last = sheet(Rules(), "ones")
    assert onward(State(Rules(), (last, last)), "44444").outcome.winners == (0,)


def test_a_double_needs_points_in_the_generala_box():
    assert after(*GENERALA, players=1).offers()["double"] == 0
    assert after("12356", "score generala", *GENERALA, players=1).offers()["double"] == 0
    assert after(*GENERALA, "score generala", *GENERALA, players=1).offers()["double"] == 100


def test_the_highest_total_wins_when_every_sheet_is_full():
    state = onward(State(Rules(), (sheet(Rules(), "sixes"),) * 2), "66123", "score sixes")
    assert state.outcome is None
    assert onward(state, "66612", "score sixes").outcome == Outcome((1,), "highest_total")


def test_equal_totals_share_the_win():
    state = State(Rules(), (sheet(Rules(), "sixes"),) * 3)
    state = onward(state, "66123", "score sixes", "61123", "score sixes", "66554", "score sixes")
    assert state.outcome.winners == (0, 2)


def test_whoever_starts_every_player_has_the_same_turns():
    *_, end = game(State.start(Rules(served_generala_wins=False), 3, first=2), at_random(1), 1)
    assert all(column.is_full for column in end.sheets)
    assert end.turn == 1


def test_a_player_who_resigns_is_skipped():
    state = after("12345", "keep 1", players=3).resign(1)
    assert (state.turn, state.dice) == (0, (1,))
    assert onward(state, "1234", "score ones").turn == 2


def test_resigning_in_mid_turn_passes_the_cup():
    state = after("12345", "keep 1", players=3).resign(0)
    assert (state.turn, state.dice_due, state.throws) == (1, 5, 0)


def test_a_player_who_resigns_cannot_win():
    rules = Rules()
    sheets = (sheet(rules, "", poker=45), sheet(rules, "", ones=2), sheet(rules, "ones", full=30))
    assert State(rules, sheets, turn=2).resign(0).resign(1).outcome.winners == (2,)
    assert State(rules, (*sheets[1:], sheets[1]), turn=1).resign(1).outcome == Outcome(
        (0, 2), "highest_total"
    )


def test_the_last_player_left_wins():
    assert after().resign(0).outcome == Outcome((1,), "resignation")


def test_resigning_alone_ends_the_game_with_no_winner():
    assert after(players=1).resign(0).outcome == Outcome((), "resignation")


def test_nobody_resigns_twice():
    with pytest.raises(IllegalMoveError, match="already out"):
        after(players=3).resign(1).resign(1)


def test_option_double_off_makes_ten_rounds():
    states = game(after(players=1, double=False, served_generala_wins=False), at_random(2), 2)
    assert sum(state.dice_due == 5 and state.throws == 0 for state in states) == 10
    assert refusal(after("12345", double=False), "score double") == "generala.no_double"


def test_option_served_generala_wins_off_adds_10_and_20_points():
    steps = ("22222", "score generala", "55555", "score double")
    assert after(*steps, players=1, served_generala_wins=False).sheets[0].entries[-2:] == (60, 120)


def test_option_rethrow_all_is_served_counts_every_throw_of_five():
    start = after("11234", rethrow_all_is_served=True)
    assert onward(start, "keep 1", "2245", "keep none", "12345").offers()["straight"] == 25
    assert onward(start, "keep 1", "2345").offers()["straight"] == 20
    assert onward(start, "keep none", "66666").outcome.reason == "served_generala"
    assert after("11234", "keep none", "66666").outcome is None


def test_option_in_order_fills_from_top_to_bottom():
    state = after("12345", in_order=True)
    assert state.offers() == {"ones": 1}
    assert refusal(state, "score straight") == "generala.in_order"


@pytest.mark.parametrize("text", ["keep 116", "KEEP 611", " keep 1, 6, 1\n", "keep116"])
def test_a_move_is_read_whatever_its_case_spaces_and_order(text):
    assert after("61152").play(text) == after("61152").play(Keep((1, 1, 6)))


@pytest.mark.parametrize("text", ["", "keep", "keep 7", "keep ١", "score", "score yahtzee", None])
def test_other_text_is_no_move(text):
    assert refusal(after("61152"), text, InvalidMoveError) == "generala.unreadable"


@pytest.mark.parametrize("arguments", [{"players": 0}, {"players": 1001}, {"first": 2}])
def test_a_game_has_1_to_1000_players_and_one_of_them_starts(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        State.start(**arguments)


def test_states_are_values():
    state = after("14412", "keep 44")
    assert {state, pickle.loads(pickle.dumps(state)), after("44561", "keep 44")} == {state}


@pytest.mark.slow
def test_the_rules_do_not_load_numba():
    code = (
        "import sys; from sobretaula.generala.game import GAME, State;"
        "GAME.board(State.start().throw([1, 2, 3, 4, 5])); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_option_double_crossed_first_bars_only_a_zero_and_only_while_the_double_is_open():
    poor = after("12246", players=1, double_crossed_first=True)
    assert "generala" not in poor.offers()
    with pytest.raises(IllegalMoveError, match="while the double is still empty"):
        poor.play("score generala")
    assert onward(poor, "keep 22", "222").offers()["generala"] == 50
    assert onward(poor, "score double", "12246").offers()["generala"] == 0
