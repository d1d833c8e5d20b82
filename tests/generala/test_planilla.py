import csv
import io
import json

import pytest

from sobretaula import IllegalMoveError, catalog
from sobretaula.generala.planilla import Planilla, advice, to_csv
from tests.random_games import random_start, random_steps


def blank(**options):
    return Planilla.blank(options, ["Anna", "Pere"])


@pytest.mark.parametrize("seed", range(20))
def test_it_takes_every_entry_of_a_real_game_and_agrees_on_turn_totals_and_winners(seed):
    start = random_start(catalog.game("generala"), seed)
    planilla = Planilla.blank(start.rules.options(), "ABCD"[: start.players])
    for step in random_steps(start, seed):
        before, after = step.before.state, step.after.state
        assert planilla.turn == before.turn
        for box in before.rules.boxes:
            planilla = planilla.write(before.turn, box, after.sheets[before.turn][box])
    if after.outcome.reason == "served_generala":
        planilla = planilla.win_outright(before.turn)
    assert (planilla.totals, planilla.outcome.winners) == (after.totals, after.outcome.winners)


@pytest.mark.parametrize(
    ("options", "box", "scores"),
    [
        ({}, "fours", (0, 4, 8, 12, 16, 20)),
        ({}, "full", (0, 30, 35)),
        ({}, "generala", (0, 50)),
        ({"served_generala_wins": False, "generala_points": 60}, "generala", (0, 60, 70)),
        ({}, "double", (0,)),
        ({"in_order": True}, "twos", ()),
    ],
)
def test_a_box_offers_only_what_it_can_hold(options, box, scores):
    planilla = blank(**options)
    assert planilla.choices(0, box) == scores
    with pytest.raises(IllegalMoveError):
        planilla.write(0, box, 7)


def test_undo_takes_back_a_rename_before_any_score_even_after_storing():
    scored = Planilla.blank({}, ["Anna", "Pere"]).write(0, "sixes", 18)
    renamed = scored.rename(1, "Rosa").rename(1, "Rosa")
    stored = Planilla.from_document(json.loads(json.dumps(renamed.to_document())))
    assert stored.names == ("Anna", "Rosa")
    assert stored.undo() == scored


def test_a_double_that_loses_its_generala_is_flagged_until_that_is_undone():
    doubled = blank().write(1, "generala", 50).write(1, "double", 100)
    corrected = doubled.write(1, "generala", 0)
    assert (doubled.stray_doubles, corrected.stray_doubles) == ((), (1,))
    assert corrected.undo() == doubled


def test_a_served_generala_wins_on_the_spot_and_can_be_taken_back():
    won = blank().write(0, "poker", 45).win_outright(1)
    assert won.outcome.winners == (1,)
    assert won.win_outright(None).outcome is None
    with pytest.raises(IllegalMoveError):
        blank(served_generala_wins=False).win_outright(0)


def test_it_is_stored_whole():
    planilla = blank(double=False).write(0, "ones", 3).write(0, "ones", 2).win_outright(1)
    assert Planilla.from_document(json.loads(json.dumps(planilla.to_document()))) == planilla


@pytest.mark.parametrize("name", ["=1+1", "+34 600", "-x", "@Anna", "007", "TRUE", "Mar 3"])
def test_a_name_stays_text_in_a_spreadsheet(name):
    file = to_csv(Planilla.blank({}, [name, 'Núria "N", jr']).write(1, "ones", 3), "en")
    _, first, second = csv.reader(io.StringIO(file.decode("utf-8-sig")))
    assert first[0] == f"'{name}"
    assert second[:3] == ['Núria "N", jr', "3", ""]


def test_the_coach_advises_on_the_dice_on_the_table():
    [served, *_] = advice(blank().state(0, [2, 3, 4, 5, 6], throws=1))["moves"]
    [made, *_] = advice(blank().state(0, [2, 3, 4, 5, 6], throws=3))["moves"]
    assert [(move["box"], move["points"]) for move in (served, made)] == [
        ("straight", 25),
        ("straight", 20),
    ]
