from dataclasses import replace
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sobretaula.generala import Bot, Rules, State, expected_score
from sobretaula.generala.game import GAME
from sobretaula.locales import LANGUAGES
from tests.generala.positions import VARIANTS, after, at_random, faces, game, onward, sheet

COACH = GAME.coach()


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(VARIANTS), st.integers(0, 10**6))
def test_alone_the_total_is_the_optimal_mean_plus_luck_less_error(rules, seed):
    rules = replace(rules, served_generala_wins=False)
    choose, played = at_random(seed), []
    states = list(
        game(State.start(rules, 1), lambda s: played.append(choose(s)) or played[-1], seed)
    )
    luck = error = 0.0
    for before, following in pairwise(states):
        if before.dice_due:
            luck += COACH.luck(before, following.dice[len(before.dice) :])
        else:
            values = dict(COACH.analyse(before))
            error += max(values.values()) - values[played.pop(0)]
    assert states[-1].totals[0] == pytest.approx(expected_score(rules) + luck - error, abs=1e-9)
    assert COACH.evaluate(states[-1]) == states[-1].totals


@pytest.mark.parametrize("players", [1, 2, 3])
def test_luck_averages_zero_over_all_throws(players):
    state = after("66612", "keep 666", players=players)
    throws = list(product(range(1, 7), repeat=2))
    assert sum(COACH.luck(state, dice) for dice in throws) == pytest.approx(0, abs=1e-9)


def test_a_served_generala_that_ends_the_game_is_all_luck():
    assert COACH.luck(after(), faces("44444")) == pytest.approx(1 - COACH.evaluate(after())[0])
    scored = after(players=1, served_generala_wins=False)
    assert COACH.luck(after(players=1), faces("44444")) == COACH.luck(scored, faces("44444")) > 50


def hint(state, move=None):
    return str(COACH.explain(state, move or COACH.analyse(state)[0].move))


def alone(open_boxes, *steps, **points):
    return onward(State(Rules(), (sheet(Rules(), open_boxes, **points),)), *steps)


def test_a_keep_is_explained_by_its_true_odds():
    assert hint(alone("generala", "66661")) == "Keeps your chances at 31% for a generala."
    assert hint(alone("straight", "23455")) == "Keeps your chances at 56% for a straight."
    assert "makes 17.5 points" in hint(alone("sixes", "66123"))


def test_no_hint_hopes_for_a_box_that_is_filled_or_cannot_score():
    assert "nothing worth scoring" in hint(alone("double", "66661"), "keep 6666")
    assert "poker" not in hint(alone("generala sixes", "66612"))


def test_crossing_out_is_called_cheapest_only_when_it_is():
    state = alone("generala poker", "12356", "keep none", "12356", "keep none", "12356")
    assert hint(state, "score generala").startswith("Of all the boxes")
    assert not hint(state, "score poker").startswith("Of all the boxes")
    assert "costs nothing" in hint(alone("double poker", "12356"), "score double")


def test_a_gamble_is_explained_by_what_it_costs_and_gains():
    sheets = (sheet(Rules(), "full generala"), sheet(Rules(), "", poker=40))
    assert hint(onward(State(Rules(), sheets), "66655")) == (
        "Keeps your chances at 28% for a full house and 9% for a generala. "
        "It costs 17.2 points on average, but lifts the chance of winning from 5% to 14%."
    )


@pytest.mark.parametrize("rules", VARIANTS)
def test_every_legal_move_has_a_reason_in_every_language(rules):
    for state in game(State.start(rules, 2), Bot(1, seed=6).choose, 6):
        for move in state.moves()[::4]:
            reason = COACH.explain(state, move)
            assert len({reason.translate(language) for language in LANGUAGES}) == 3
