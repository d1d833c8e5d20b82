"""Each numbered rule of docs/dames.md, and each option."""

import pickle

import pytest

from sobretaula import Outcome
from sobretaula.dames import Rules, State
from sobretaula.dames.position import cell_of
from tests.dames.positions import at, legal, played

SHUFFLE = "1-5 32-28 5-1 28-32"


def wander(state, plies):
    """Quiet moves that repeat nothing and offer no capture."""

    def harmless(reached):
        return reached.position not in reached.history and not any(
            reply.captured for reply in State.from_fen(reached.fen(), reached.rules).moves()
        )

    if not plies:
        return state
    for reached in map(state.play, state.moves()):
        if reached.quiet and harmless(reached) and (end := wander(reached, plies - 1)):
            return end
    return None


def test_rule_1_black_moves_first_with_a_dark_square_in_the_near_left_corner():
    state = State.start()
    assert state.fen() == "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"
    assert (state.turn, state.rules.colours) == (0, ("black", "red"))
    assert (cell_of(4, "english"), cell_of(29, "english")) == ((0, 0), (7, 7))


def test_rule_2_a_man_steps_forward():
    assert legal(at("B:W32:B14")) == ["14-17", "14-18"]
    assert legal(at("W:W14:B1")) == ["14-10", "14-9"]


def test_rule_2_a_man_captures_forward_only():
    assert legal(at("B:W10,18:B14")) == ["14x23"]
    assert legal(at("B:W10:B14")) == ["14-17", "14-18"]


def test_rule_3_a_man_on_the_far_row_becomes_a_queen_and_stops():
    state = at("B:W26,27:B22")
    assert legal(state) == ["22x31"]
    assert state.play("22x31").fen() == "W:W27:BK31"


def test_rule_4_a_queen_slides_any_distance():
    assert legal(at("B:W32:BK4")) == sorted(f"4-{to}" for to in (8, 11, 15, 18, 22, 25, 29))


def test_rule_4_a_queen_captures_from_afar_and_lands_right_behind():
    assert legal(at("B:W15:BK4")) == ["4x18"]
    assert legal(at("B:W15:BK29")) == ["29x11"]


def test_rule_5_a_chain_is_played_to_its_end():
    assert legal(at("B:W6,15:B1")) == ["1x10x19"]


def test_rule_5_captured_pieces_block_until_the_move_ends():
    # Were 15 lifted at once, the queen could turn back over it and take 22.
    assert legal(at("B:W15,22:BK18", precedence="free")) == ["18x11", "18x25"]


def test_rule_5_the_square_that_the_mover_left_is_free():
    (move,) = at("B:W14,15,22,23:BK10").moves()
    assert move.paths == ((10, 17, 26, 19, 10), (10, 19, 26, 17, 10))
    assert at("B:W14,15,22,23:BK10").play(move).fen() == "W:W:BK10"


def test_rule_6_capturing_is_compulsory():
    assert legal(at("B:W18:B1,14")) == ["14x23"]


def test_rule_6_a_queens_capture_comes_before_a_longer_one_by_a_man():
    assert legal(at("B:W6,15,27:B1,K32")) == ["32x23"]


def test_rule_6_then_the_most_pieces_must_be_taken():
    assert legal(at("B:W6,15,25:B1,21")) == ["1x10x19"]


def test_rule_7_a_player_with_no_pieces_loses():
    assert at("B:W18:B14").play("14x23").outcome == Outcome((0,), "no_pieces")
    assert at("B:W:B14").outcome == Outcome((0,), "no_pieces")


def test_rule_7_a_player_with_no_move_loses():
    assert at("B:W9,14:B5").outcome == Outcome((1,), "blocked")


def test_rule_7_comes_before_any_draw():
    state = at("W:WK8:BK3,K11,K15,K16", "english", quiet_moves=1).play("8-4")
    assert state.play("3-7").outcome == Outcome((), "quiet_moves")
    assert state.play("3-8").outcome == Outcome((0,), "blocked")


def test_rule_8_the_third_time_that_a_position_stands_is_a_draw():
    state = played(at("B:WK32:BK1", "english"), f"{SHUFFLE} 1-5 32-28 5-1")
    assert state.outcome is None
    assert state.play("28-32").outcome == Outcome((), "repetition")


@pytest.mark.parametrize("moves", [3, 40])
def test_rule_8_and_option_quiet_moves_draw_after_so_many_each(moves):
    state = at("B:WK32,K31:BK1", "english", quiet_moves=moves)
    assert wander(state, 2 * moves - 1).outcome is None
    assert wander(state, 2 * moves).outcome == Outcome((), "quiet_moves")


def test_rule_8_a_mans_move_starts_the_count_again():
    state = played(at("B:WK32:BK1,12", "english"), "1-5 32-28")
    assert (state.quiet, state.play("12-16").quiet) == (2, 0)


@pytest.mark.parametrize("fen", ["B:WK32:BK1", "B:WK32,29:BK1,4"])
def test_rule_8_and_option_few_pieces_draw_after_30_quiet_plies(fen):
    assert wander(at(fen, queen="short"), 29).outcome is None
    assert wander(at(fen, queen="short"), 30).outcome == Outcome((), "few_pieces")
    assert wander(at(fen, queen="short", few_pieces_draw=False), 30).outcome is None


@pytest.mark.parametrize("fen", ["B:WK32:BK1,4", "B:WK32,29,30:BK1,3,4"])
def test_rule_8_few_pieces_means_one_or_two_each(fen):
    assert wander(at(fen, queen="short"), 30).outcome is None


def test_option_board_mirrors_the_numbers_and_lets_white_start():
    state = State.start(Rules(board="spanish"))
    assert state.fen().startswith("W:W1,2,3,")
    assert (state.rules.colours, cell_of(1, "spanish")) == (("white", "black"), (0, 7))
    assert "1-32" in legal(at("W:WK1:B29", board="spanish"))


def test_option_queen_flying_lands_on_any_free_square_beyond():
    assert legal(at("B:W15:BK4", queen="flying")) == ["4x18", "4x22", "4x25", "4x29"]


def test_option_queen_short_moves_and_jumps_as_a_man_both_ways():
    assert legal(at("B:W22:BK15", queen="short")) == ["15-10", "15-11", "15-18", "15-19"]
    assert legal(at("B:W11:BK15", queen="short")) == ["15x8"]


def test_option_precedence_most_then_queen():
    assert legal(at("B:W6,15,27:B1,K32", precedence="most_then_queen")) == ["1x10x19"]
    assert legal(at("B:W6,27:B1,K32", precedence="most_then_queen")) == ["32x23"]


def test_option_precedence_most_then_quality():
    assert legal(at("B:WK6,27:B1,K32", precedence="most_then_quality")) == ["1x10"]
    assert legal(at("B:W6,15,K27:B1,K32", precedence="most_then_quality")) == ["1x10x19"]


def test_option_precedence_free():
    assert legal(at("B:W6,15,27:B1,K32", precedence="free")) == ["1x10x19", "32x23"]


@pytest.mark.parametrize(
    ("fen", "winners"),
    [
        ("B:W9,14:B5", (1,)),
        ("B:W29,30,31:B17,21,22,25,26", (0,)),
        ("B:WK32:B28", (1,)),
        ("B:W32:B28", ()),
    ],
)
def test_option_blocked_count_gives_it_to_more_pieces_then_more_queens(fen, winners):
    assert at(fen, blocked="count").outcome == Outcome(winners, "blocked_count")


def test_option_optional_when_threatened_frees_only_a_threatened_player():
    assert legal(at("B:W18:B14", optional_when_threatened=True)) == ["14-17", "14x23"]
    assert legal(at("B:W18:B9,14", optional_when_threatened=True)) == ["14x23"]


def test_option_optional_when_threatened_keeps_precedence_among_captures():
    moves = legal(at("B:W6,15,25:B1,21,22", optional_when_threatened=True))
    assert [move for move in moves if "x" in move] == ["1x10x19"]
    assert "1-5" in moves


def test_option_forzosa_draws_24_plies_after_a_queen_reaches_the_long_diagonal():
    state = at("B:WK28:BK1,K2,K3", queen="short", forzosa=True)
    assert (state.forzosa, state.play("3-8").forzosa) == (0, 1)
    off_again = played(state, "3-8 28-32 8-12")
    assert wander(off_again, 21).outcome is None
    assert wander(off_again, 22).outcome == Outcome((), "forzosa")


def test_option_forzosa_counts_from_a_starting_position_and_needs_exactly_that_ending():
    assert at("W:WK1,K2,K3:BK29", "spanish").forzosa == 1
    assert at("W:WK1,K2,3:BK29", "spanish").forzosa == 0
    assert at("W:WK4,K2,K3:BK32", "spanish").forzosa == 0
    assert at("W:WK1,K2,K3:BK29", "spanish", forzosa=False).forzosa == 0


def test_option_automatic_draws_off_lets_the_game_go_on_in_bounded_memory():
    state = played(at("B:WK32:BK1", "english", automatic_draws=False), f"{SHUFFLE} " * 150)
    assert (state.outcome, state.quiet, len(state.history)) == (None, 600, 400)


def test_a_preset_takes_changes_and_its_options_give_it_back():
    rules = Rules.preset("spanish", quiet_moves=10)
    assert (rules.queen, rules.forzosa, rules.quiet_moves) == ("flying", True, 10)
    assert Rules.from_options(rules.options()) == rules == pickle.loads(pickle.dumps(rules))
    assert Rules.preset("traditional") == Rules()


@pytest.mark.parametrize(
    "options",
    [{"preset": "russian"}, {"preset": []}, {"queen": "fast"}, {"quiet_moves": 0}, {"huff": True}],
)
def test_an_unknown_preset_option_or_value_is_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Rules.from_options(options)


def test_resigning_gives_the_game_to_the_other_seat_whoever_is_to_move():
    state = State.start().resign(1)
    assert (state.outcome, state.moves()) == (Outcome((0,), "resignation"), ())
