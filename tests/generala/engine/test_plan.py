from dataclasses import replace
from itertools import combinations, product

import pytest

from sobretaula.generala import Bot, Rules, State, odds
from sobretaula.generala.engine import plan
from tests.generala import reference
from tests.generala.positions import VARIANTS, after, at_random, game, onward, sheet

POINTS = Rules(served_generala_wins=False)


def values(state, effort=plan.FULL_EFFORT):
    return dict(plan.analyse(state, effort))


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_last_two_rounds_of_a_duel_are_minimax_however_short_the_time(rules):
    mine = sheet(rules, "twos generala", sixes=24, full=30)
    theirs = sheet(rules, f"poker {rules.boxes[-1]}", generala=50)
    first = onward(State(rules, (mine, theirs)), "22256")
    second = onward(first, "score twos", "44123", "keep 44", "446")
    for state in (first, second):
        assert values(state, plan.LEAST_EFFORT) == pytest.approx(
            reference.duel_values(state), abs=1e-11
        )


@pytest.mark.parametrize("rules", [Rules(), Rules(double_crossed_first=True)])
def test_a_generala_that_opens_the_double_is_seen_by_minimax(rules):
    sheets = (sheet(rules, "ones generala double"), sheet(rules, "straight full", poker=40))
    state = onward(State(rules, sheets), "11115", "keep 1111", "1")
    assert values(state) == pytest.approx(reference.duel_values(state), abs=1e-11)


def test_minimax_sees_that_neither_player_can_cross_out_the_generala_first():
    rules = Rules(double_crossed_first=True)
    sheets = (sheet(rules, "twos generala double"), sheet(rules, "generala double", twos=8))
    state = onward(State(rules, sheets), "22346")
    assert values(state) == pytest.approx(reference.duel_values(state), abs=1e-11)


@pytest.mark.parametrize(("rounds", "effort"), [(2, plan.LEAST_EFFORT), (4, plan.FULL_EFFORT)])
def test_the_promised_rounds_are_always_solved_exactly(rounds, effort):
    rules = Rules(generala_points=60, served_generala_wins=False)
    richest = [" ".join(boxes) for boxes in combinations(rules.boxes[-6:], rounds)]
    for boxes, lead in product(richest, (0, 30)):
        sheets = (sheet(rules, boxes, generala=60, ones=lead), sheet(rules, boxes, generala=60))
        assert plan.exact_ending(State(rules, sheets), effort)


@pytest.mark.parametrize(("to_beat", "move"), [(30, "score full"), (40, "keep 666")])
def test_it_banks_when_that_wins_and_gambles_when_it_must(to_beat, move):
    sheets = (sheet(POINTS, "full generala"), sheet(POINTS, "", poker=to_beat))
    assert str(Bot().choose(onward(State(POINTS, sheets), "66655"))) == move


def test_a_shared_win_counts_as_its_share():
    sheets = (sheet(POINTS, "", full=30),) * 29 + (sheet(POINTS, "full"),)
    state = onward(State(POINTS, sheets, turn=29), "11234", "keep 11", "222", "keep 222", "11")
    assert plan.win_chances(state) == pytest.approx([1 / 30] * 30)


def test_once_the_game_is_decided_it_plays_for_points():
    sheets = (sheet(POINTS, "sixes", poker=45), sheet(POINTS, ""))
    best = plan.analyse(onward(State(POINTS, sheets), "66123"))[0]
    assert (str(best.move), best.win_chance) == ("keep 66", 1)
    assert best.expected_points == pytest.approx(45 + 12 + 18 * 11 / 36)


def test_a_hopeless_player_still_wins_by_a_served_generala_in_turn():
    rules, each = Rules(), 1 / 1296
    leader, behind = sheet(rules, "ones", poker=45), sheet(rules, "ones")
    _, second, third = plan.win_chances(State(rules, (leader, behind, behind)))
    assert (second, third) == pytest.approx(((1 - each) * each, (1 - each) ** 2 * each), abs=1e-11)


def test_the_distributions_agree_with_minimax_where_the_opponent_has_no_choice_to_make():
    sheets = (sheet(Rules(), "fours full", straight=20), sheet(Rules(), "generala", ones=3))
    state = onward(State(Rules(), sheets), "44123")
    assert values(state, effort=0) == pytest.approx(values(state), abs=1e-3)


@pytest.mark.parametrize(("rules", "players"), [*zip(VARIANTS, (3, 2, 4, 2, 30, 3), strict=True)])
def test_the_chances_add_up_and_the_movers_is_that_of_the_best_move(rules, players):
    states = list(game(State.start(rules, players), at_random(4), 4))
    for state in states[:: 1 + len(states) // 60]:
        chances = plan.win_chances(state)
        assert sum(chances) == pytest.approx(1)
        if state.moves():
            assert chances[state.turn] == pytest.approx(plan.analyse(state)[0].value)
    winners = states[-1].outcome.winners
    assert sum(plan.win_chances(states[-1])[seat] for seat in winners) == pytest.approx(1)


def test_the_chances_come_true():
    rules = Rules(served_generala_wins=False)
    sheets = [
        sheet(rules, "sixes full", ones=4),
        sheet(rules, "poker twos"),
        sheet(rules, "full fives"),
    ]
    start = State(rules, tuple(sheets))
    bot, games = Bot(), 600
    won = [0.0] * 3
    for seed in range(games):
        *_, end = game(start, bot.choose, seed)
        won = [w + share / games for w, share in zip(won, plan.win_chances(end), strict=True)]
    assert plan.win_chances(start) == pytest.approx(won, abs=0.06)


def test_whoever_resigned_has_no_chance_and_two_left_are_a_duel():
    last = sheet(Rules(), "poker sixes")
    three = onward(State(Rules(), (last,) * 3), "66612").resign(1)
    two = replace(three, sheets=(last, last), resigned=frozenset())
    mine, theirs = plan.win_chances(two)
    assert plan.win_chances(three) == (mine, 0, theirs)


def test_going_for_five_alike_succeeds_in_the_known_share_of_turns():
    assert odds(State.start())["generala"] == pytest.approx(0.0460286425, abs=1e-10)


def test_the_odds_follow_the_dice_and_the_throws_left():
    assert odds(after("66661"))["generala"] == pytest.approx(11 / 36)
    assert odds(after("66661", "keep 6666"))["generala"] == pytest.approx(11 / 36)
    assert odds(after("66661", "keep 6666", "2"))["generala"] == pytest.approx(1 / 6)
    last = odds(after("66661", "keep 6666", "2", "keep 6666", "2"))
    assert {box for box, chance in last.items() if chance} == {"twos", "sixes", "poker"}


def test_a_double_has_no_odds_without_a_generala():
    assert odds(after("66661"))["double"] == 0
    state = after("66661", "keep 6666", "6", "score generala", "66661", players=1)
    assert odds(state)["double"] == pytest.approx(11 / 36)
