"""When a table needs the computer: for a bot, a stand-in or the turn timer.

Every wait is a multiple of `pause`, which is two seconds, or none in tests.
"""

from itertools import takewhile

from sobretaula.core.record import Move
from sobretaula.table.table import Table

_ANSWER_TAKE_BACK = 10
_STAND_IN = 0.5
_ANIMATE_STEP = 0.75


def due_at(table: Table, pause: float) -> float | None:
    if table.status != "playing":
        return None
    if computers_asked(table):
        return table.since
    if table.terms.seats[table.replay.turn].automatic:
        return table.since + pause * _computer_wait(table)
    return deadline(table, pause)


def deadline(table: Table, pause: float) -> float | None:
    """When the timer takes the seat of the person to act, whose page first shows the rest."""
    if (timer := table.terms.timer) is None:
        return None
    turn = table.replay.turn
    if table.status != "playing" or table.terms.seats[turn].automatic:
        return None
    to_show = list(takewhile(lambda step: step.event.seat != turn, reversed(table.recent)))
    return table.since + timer + pause * _ANIMATE_STEP * (1 + len(to_show))


def computers_asked(table: Table) -> list[int]:
    """The computers that owe an answer to an offer."""
    offer = table.terms.offer
    return [n for n in offer.waiting_for if table.terms.seats[n].automatic] if offer else []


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
