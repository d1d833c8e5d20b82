"""Bots, stand-ins, timers and clocks, on pure tables with a given time."""

from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from sobretaula.core.errors import ConflictError
from sobretaula.core.game import Setup
from sobretaula.core.record import TimeControl, Timeout
from sobretaula.parlour.people.person import Person
from sobretaula.parlour.people.roles import NO_CLUB
from sobretaula.parlour.storage import documents
from sobretaula.parlour.tables import actions, offers, seating
from sobretaula.parlour.tables.cast import cast_of
from sobretaula.parlour.tables.clocks import LAG
from sobretaula.parlour.tables.duties import next_duty
from sobretaula.parlour.tables.rights import Visitor
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Seat, Terms

ANNA, PERE, BOT = Seat(person="a"), Seat(person="p"), Seat(bot=1)
PEOPLE = {key: Person(key, key, has_device=True) for key in "apv"}
HERE = Situation(now=0, pause=2, attended_since=-1000)
AWAY = Situation(now=0, pause=2)


def lay(game, *seats, **more):
    rules = {"served_generala_wins": False} if game == "generala" else {}
    return Table.lay(Terms(game=game, rules=rules, start=Setup(), seats=seats, host="a", **more), 0)


def scored(table):
    return table.with_throw("person", HERE).with_move("score ones", "person", HERE)


def due_at(table, situation=HERE):
    duty = next_duty(table, situation)
    return duty and duty.at


def last(replay):
    """A move that ends the turn."""
    return max(replay.moves())


def act(table, now, **action):
    """As the server would, with no allowance for animations. The default is to take a step."""
    replay = table.replay
    step = {"action": "throw"} if replay.dice_due else {"action": "play", "move": last(replay)}
    parsed = TypeAdapter(actions.Action).validate_python({"seq": table.seq} | (action or step))
    key = table.terms.seats[action.get("seat", replay.turn)].person
    visitor = Visitor(key, cast_of(table.terms, PEOPLE, NO_CLUB), Situation(now, 0))
    return actions.apply(table, parsed, visitor).following(table, now)


def test_a_bot_waits_two_seconds_to_throw_after_a_persons_move_and_then_no_more():
    table = scored(lay("generala", ANNA, BOT))
    assert due_at(table) == due_at(table, AWAY) == 2
    assert due_at(table.with_throw("bot", HERE)) == 0


def test_a_bot_holds_its_throw_while_a_take_back_is_being_asked():
    table = offers.propose(scored(lay("generala", ANNA, BOT, PERE)), "take_back", 0, [0], HERE)
    assert due_at(table) == 20


def test_without_a_timer_a_person_can_take_days():
    assert due_at(lay("dames", ANNA, BOT)) is None


def test_the_timer_waits_for_a_full_table():
    assert due_at(lay("dames", ANNA, Seat(), timer=30)) is None


def test_the_timer_allows_for_showing_what_others_did():
    table = replace(lay("generala", PERE, ANNA, timer=30), since=100)
    assert due_at(table) == 131.5
    assert due_at(scored(table)) == 134.5


def test_timers_and_stand_ins_wait_while_everyone_is_away():
    timed = lay("dames", ANNA, PERE, timer=10)
    assert due_at(timed, AWAY) is None
    assert due_at(seating.set_stand_in(timed, 0, True), AWAY) is None
    assert due_at(timed, HERE._replace(attended_since=5000)) == 5010


def test_a_long_timer_does_not_start_afresh_when_someone_looks_in():
    timed = lay("dames", ANNA, PERE, timer=86_400)
    assert due_at(timed, HERE._replace(attended_since=200_000)) == 200_030


def test_the_timer_finishes_the_turn_that_it_began():
    table = lay("generala", ANNA, PERE, timer=30).with_throw("timer", HERE)
    assert next_duty(table, HERE) == (1, "timer", 0)
    assert due_at(table.with_move("score ones", "timer", HERE)) > 30


@pytest.mark.parametrize("limit", [{"timer": 30}, {"clock": TimeControl(seconds=30)}])
def test_a_stand_in_called_and_dismissed_gains_no_time(limit):
    table = act(act(lay("dames", ANNA, PERE, **limit), 0), 0)
    later = act(act(table, 20, action="stand_in", seat=0), 25, action="reclaim", seat=0)
    assert due_at(later) == due_at(table)


def test_a_third_players_resignation_gives_no_time():
    table = lay("generala", ANNA, PERE, Seat(person="v"), timer=30)
    assert act(table, 20, action="resign", seat=2).since == 0


def test_a_clock_starts_with_the_second_turn_and_gains_its_increment():
    table = lay("dames", ANNA, PERE, clock=TimeControl(seconds=60, increment=2))
    assert due_at(table) is None
    table = act(act(table, 500), 1000)
    assert table.clocks.left == (60, 60)
    table = act(table, 1010 + LAG)
    assert table.recent[-1].event.time_left == 52
    assert act(table, 1010 + 2 * LAG).clocks.left == (52, 62)


def test_a_turn_of_several_actions_gains_one_increment():
    table = lay("generala", ANNA, PERE, clock=TimeControl(seconds=60, increment=5))
    table = act(act(act(act(table, 0), 0), 0), 0)
    table = act(table, 10 + LAG)
    assert table.clocks.left[0] == 50
    assert act(table, 20 + 2 * LAG).clocks.left[0] == 45


def test_with_days_for_a_move_nothing_is_saved_up():
    table = lay("dames", ANNA, PERE, clock=TimeControl(seconds=86_400, per_move=True))
    assert act(act(act(table, 0), 0), 80_000).clocks.left == (86_400, 86_400)


def test_a_clock_runs_with_nobody_there_and_then_refuses_a_late_move():
    table = act(act(lay("dames", ANNA, PERE, clock=TimeControl(seconds=5)), 0), 0)
    assert next_duty(table, Situation(0, 0)) == (5 + LAG, "timeout", 0)
    with pytest.raises(ConflictError, match="out of time"):
        act(table, 5 + LAG)


def test_a_clock_allows_for_showing_the_steps_that_a_computer_made_at_once():
    table = lay("generala", ANNA, BOT, clock=TimeControl(seconds=60))
    table = scored(table).with_throw("bot", HERE).with_move("score ones", "bot", HERE)
    assert due_at(table) == 60 + LAG + 2 * 1.5


def test_of_three_the_one_who_runs_out_leaves_and_the_others_go_on():
    table = lay("parxis", ANNA, PERE, BOT, clock=TimeControl(seconds=5))
    table = table.with_event(Timeout(seat=0, by="timer"), HERE)
    assert (table.status, table.clocks.left[0]) == ("playing", 0)
    outcome = table.with_event(Timeout(seat=1, by="timer"), HERE).replay.outcome
    assert (outcome.winners, outcome.reason) == ((2,), "time")


def test_terms_that_change_forget_what_was_worked_out_from_them():
    table = lay("dames", ANNA, PERE)
    stored = documents.dump(table.terms)
    assert (next_duty(table, HERE), table.terms.people) == (None, {"a", "p"})
    assert documents.dump(table.terms) == stored
    assert table.terms == documents.load(Terms, stored)
    changed = table.on(table.terms.with_seat(0, BOT).with_seat(1, ANNA))
    assert (next_duty(changed, HERE).kind, changed.terms.people) == ("play", {"a"})
