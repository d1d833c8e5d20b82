"""The next table of the same people."""

from dataclasses import replace

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message
from sobretaula.parlour.tables import owners, seating
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import NOBODY, Seat, Terms


def ask(table: Table) -> Table:
    """Name the rematch, unless someone else just has."""
    if table.status != "over":
        raise ConflictError(Message("table.not_over"))
    return table if table.terms.rematch else table.on(replace(table.terms, rematch=tokens.new_id()))


def lay(table: Table, now: float) -> Table:
    """The rematch: the same people, tokens and colours, and the next player first."""
    seats = [
        replace(seat, wins=table.wins(n), link=None, stand_in=seat.vacant, missed=False)
        for n, seat in enumerate(table.terms.seats)
    ]
    start = table.replay.setup
    if table.replay.game.can_choose_first:
        start = replace(start, first=(start.first + 1) % len(seats), toss=False)
    else:  # It is a colour that moves first, so the players change places.
        seats = seats[1:] + seats[:1]
    terms = replace(
        table.terms,
        offer=None,
        requests=(),
        rematch=None,
        fixture=None,
        seats=tuple(seats),
        start=start,
        previous=table.id,
    )
    return replace(Table.lay(terms, now, table.terms.rematch), chat=table.chat, chat_version=1)


def follow_owners(before: Terms, after: Terms, sequel: Table) -> Table:
    """What changed hands at a table changes hands at its rematch, if it was still the same ones."""
    for old, new in zip(before.seats, after.seats, strict=True):
        if old.owner in (new.owner, NOBODY) or (number := _same_seat(old, sequel)) is None:
            continue
        if new.owner == NOBODY:
            sequel = seating.remove(sequel, number)
        elif new.holder != old.holder:
            sequel = owners.give_seat(sequel, number, new.owner)
        else:
            seat = replace(sequel.terms.seats[number], person=new.person, me=new.me)
            sequel = sequel.on(sequel.terms.with_seat(number, seat))
    if sequel.terms.host_owner == before.host_owner:
        sequel = owners.with_host(sequel, after.host_owner)
    return sequel


def _same_seat(seat: Seat, sequel: Table) -> int | None:
    for number, other in enumerate(sequel.terms.seats):
        if other.owner == seat.owner and (other.me if seat.me else other.name == seat.name):
            return number
    return None
