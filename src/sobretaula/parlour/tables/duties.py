"""What the server must do next at a table, and when: for a bot, a stand-in, a timer or a clock."""

from itertools import takewhile
from typing import Literal, NamedTuple

from sobretaula.core.record import Move
from sobretaula.parlour.tables.clocks import ends_turn
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import MAX_EVENTS, Table

# These waits are in pauses.
_ANSWER_TAKE_BACK = 10
_STAND_IN = 0.5
_SHOW_STEP = 0.75
#: For those who open a waiting game together to get their seats back.
_ARRIVAL = 2.5
#: The most seconds that the timer allows afresh when people come back to a waiting game.
_ON_RETURN = 30


class Duty(NamedTuple):
    at: float
    kind: Literal["give_back", "start_clock", "answer_draw", "play", "timer", "timeout", "too_long"]
    seat: int


def may_have_duty(table: Table) -> bool:
    """A quick no for the usual table, whoever is there."""
    return not table.terms.is_left_to_people or table.replay.events >= MAX_EVENTS


def next_duty(table: Table, situation: Situation) -> Duty | None:
    if not may_have_duty(table) or table.status != "playing":
        return None
    seats, turn, offer = table.terms.seats, table.replay.turn, table.terms.offer
    if table.replay.events >= MAX_EVENTS:
        return Duty(0, "too_long", turn)
    runs_out = table.runs_out_at(situation.pause)
    timeout = None if runs_out is None else Duty(runs_out, "timeout", turn)
    if timeout and timeout.at <= situation.now:
        return timeout
    for number in situation.connected:
        if seats[number].missed:
            return Duty(0, "give_back", number)
        if number in table.terms.clock_waits_for:
            return Duty(0, "start_clock", number)
    for number in offer.waiting_for if offer else ():
        if seats[number].bot is not None:
            return Duty(0, "answer_draw", number)
    duty = _for_the_turn(table, situation)
    return min(timeout, duty) if timeout and duty else timeout or duty


def timer_deadline(table: Table, situation: Situation) -> float | None:
    """When the timer acts for the person whose turn it is, whose page first shows the rest."""
    timer, turn = table.terms.timer, table.replay.turn
    if timer is None or table.status != "playing" or table.terms.seats[turn].automatic:
        return None
    if situation.attended_since is None:
        return None
    last = table.recent[-1] if table.recent else None
    if last and last.event.by == "timer" and last.event.seat == turn and not ends_turn(last):
        return table.since + situation.pause * _STAND_IN  # It finishes the turn that it began.
    to_show = list(takewhile(lambda step: step.event.seat != turn, reversed(table.recent)))
    usual = table.since + timer + situation.pause * _SHOW_STEP * (1 + len(to_show))
    return max(usual, situation.attended_since + min(timer, _ON_RETURN))


def is_paused(table: Table, situation: Situation) -> bool:
    """Whether a stand-in or the timer would act, if anyone were here."""
    if situation.attended_since is not None or table.status != "playing":
        return False
    seat = table.terms.seats[table.replay.turn]
    return seat.bot is None and (seat.stand_in or table.terms.timer is not None)


def _for_the_turn(table: Table, situation: Situation) -> Duty | None:
    turn = table.replay.turn
    if not table.terms.seats[turn].automatic:
        deadline = timer_deadline(table, situation)
        return None if deadline is None else Duty(deadline, "timer", turn)
    if is_paused(table, situation):
        return None
    at = table.since + situation.pause * _computer_wait(table)
    if table.terms.seats[turn].missed and situation.attended_since is not None:
        at = max(at, situation.attended_since + situation.pause * _ARRIVAL)
    return Duty(at, "play", turn)


def _computer_wait(table: Table) -> float:
    offer = table.terms.offer
    if offer and offer.kind == "take_back":
        return _ANSWER_TAKE_BACK
    if table.replay.dice_due:
        if not table.recent:  # Time for a page to arrive with its nonce.
            return 1
        last = table.recent[-1].event
        if isinstance(last, Move) and last.by == "person":  # Time to take a slip back.
            return 1
    # A stand-in does not race through a game that its person may come back to.
    return _STAND_IN if table.terms.seats[table.replay.turn].stand_in else 0
