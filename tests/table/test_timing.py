from dataclasses import replace

from sobretaula.core.game import Setup
from sobretaula.table import offers
from sobretaula.table.table import Table
from sobretaula.table.terms import Seat, Terms
from sobretaula.table.timing import due_at

ANNA, PERE, BOT = Seat(name="Anna", holder="a"), Seat(name="Pere", holder="p"), Seat(bot=1)


def lay(game, *seats, **more):
    rules = {"served_generala_wins": False} if game == "generala" else {}
    return Table.lay(Terms(game=game, rules=rules, start=Setup(), seats=seats, host="a", **more), 0)


def scored(table):
    return table.with_throw("person").with_move("score ones", "person")


def test_a_bot_waits_two_seconds_to_throw_after_a_persons_move_and_then_no_more():
    table = scored(lay("generala", ANNA, BOT))
    assert due_at(table, 2) == 2
    assert due_at(table.with_throw("bot"), 2) == 0


def test_a_bot_holds_its_throw_while_a_take_back_is_being_asked():
    table = offers.propose(scored(lay("generala", ANNA, BOT, PERE)), "take_back", 0, "a")
    assert due_at(table, 2) == 20


def test_without_a_timer_a_person_can_take_days():
    assert due_at(lay("dames", ANNA, BOT), 2) is None


def test_the_timer_waits_for_a_full_table():
    assert due_at(lay("dames", ANNA, Seat(), timer=30), 2) is None


def test_the_timer_allows_for_showing_what_others_did():
    table = replace(lay("generala", PERE, ANNA, timer=30), since=100)
    assert due_at(table, 2) == 131.5
    assert due_at(scored(table), 2) == 134.5
