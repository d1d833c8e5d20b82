from itertools import product

import numpy as np
import pytest

from sobretaula.generala import Rules, Sheet, State, expected_score
from sobretaula.generala.engine import arrays, solitaire
from tests.generala.positions import VARIANTS, at_random, game


@pytest.mark.parametrize(
    ("options", "mean"),
    [
        ({}, 162.455423),
        ({"served_generala_wins": False}, 162.455423),
        ({"double": False}, 151.762424),
        ({"generala_points": 60}, 166.872599),
        ({"ace_straight": False}, 159.599776),
        ({"rethrow_all_is_served": True}, 162.556934),
        ({"five_alike_as_poker": True}, 162.555859),
        ({"in_order": True}, 75.625090),
        ({"ace_as_two": True}, 163.843067),
        ({"double_crossed_first": True}, 162.455423),
    ],
)
def test_the_optimal_mean_is_the_known_one(options, mean):
    assert expected_score(Rules(**options)) == pytest.approx(mean, abs=5e-7)


def test_in_every_set_of_rules_a_more_generous_option_is_worth_points():
    generous = {
        "generala_points": (50, 60),
        "double": (False, True),
        "ace_straight": (False, True),
        "rethrow_all_is_served": (False, True),
        "five_alike_as_poker": (False, True),
        "in_order": (True, False),
    }
    every = [Rules(**dict(zip(generous, v, strict=True))) for v in product(*generous.values())]
    means = np.reshape([expected_score(rules) for rules in every], [2] * len(generous))
    for option in range(len(generous)):
        assert (np.diff(means, axis=option) > 0).all()


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_chart_does_what_a_sheet_does(rules):
    found = arrays.arrays_for(rules)
    played = [s for seed in range(8) for s in game(State.start(rules, 1), at_random(seed), seed)]
    sheets = {state.sheets[0] for state in played}
    for sheet in sheets | {s.with_entry("generala", 50) for s in sheets}:
        code = arrays.code_of(sheet)
        for entry, (box, points) in enumerate(arrays.entries(rules)):
            if box in sheet.fillable and (points or sheet.can_cross_out(box)):
                gain = points * sheet.can_score(box)
                assert found.gain[code, entry] == gain
                assert found.following[code, entry] == arrays.code_of(sheet.with_entry(box, gain))
            else:
                assert found.following[code, entry] == arrays.CLOSED


@pytest.mark.parametrize("rules", [r for r in VARIANTS if not r.served_generala_wins])
def test_each_distribution_has_its_sheets_optimal_mean(rules):
    codes = np.concatenate(arrays.codes_by_round(rules))
    points = solitaire.prospects(rules).points[codes]
    assert points.sum(axis=1) == pytest.approx(1, abs=1e-5)
    means = points @ np.arange(points.shape[1])
    assert means == pytest.approx(solitaire.expected_points(rules)[codes], abs=1e-3)


def test_a_served_generala_comes_once_in_1296_turns_and_more_often_with_rethrows():
    assert solitaire.prospects(Rules()).outright == pytest.approx(1 / 1296)
    assert solitaire.prospects(VARIANTS[2]).outright > 1 / 1296
    assert solitaire.prospects(Rules(served_generala_wins=False)).outright == 0


def test_the_best_sheet_has_420_points():
    rules = Rules(generala_points=60, served_generala_wins=False)
    assert arrays.arrays_for(rules).most[arrays.code_of(Sheet.blank(rules))] == 420
