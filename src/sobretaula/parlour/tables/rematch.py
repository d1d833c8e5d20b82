"""The next table of the same people."""

from collections.abc import Callable
from dataclasses import replace

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message
from sobretaula.parlour.tables import seating
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Terms


def ask(table: Table) -> Table:
    """Name the rematch, unless someone else just has."""
    if table.status != "over":
        raise ConflictError(Message("table.not_over"))
    return table if table.terms.rematch else table.on(replace(table.terms, rematch=tokens.new_id()))


def lay(table: Table, lay_table: Callable[[Terms, str | None], Table]) -> Table:
    """The rematch: the same people, tokens and colours, and the next player first."""
    seats = [
        replace(
            seat,
            wins=table.terms.wins(n, table.replay.outcome),
            link=None,
            stand_in=seat.vacant,
            missed=False,
        )
        for n, seat in enumerate(table.terms.seats)
    ]
    start = table.replay.setup
    if table.replay.game.can_choose_first:
        start = replace(start, first=(start.first + 1) % len(seats), toss=False)
    else:  # It is a colour that moves first, so the players change places.
        order = [*range(1, len(seats)), 0]
        seats, start = [seats[n] for n in order], start.with_handicap_moved(order)
    terms = replace(
        table.terms,
        offer=None,
        rematch=None,
        fixture=None,
        seats=tuple(seats),
        start=start,
        previous=table.id,
    )
    return replace(lay_table(terms, table.terms.rematch), chat=table.chat, chat_version=1)


def follow(before: Terms, after: Terms, sequel: Table) -> Table:
    """What changed hands at a table changes hands at its rematch, if it was still the same ones."""
    for old, new in zip(before.seats, after.seats, strict=True):
        same = (n for n, seat in enumerate(sequel.terms.seats) if seat.occupant == old.occupant)
        if old.occupant == new.occupant or (number := next(same, None)) is None:
            continue
        if new.vacant:
            sequel = seating.remove(sequel, number)
        else:
            sequel = seating.hand_over(sequel, number, new.person, new.label, new.holder)
    return seating.with_host(sequel, after.host) if sequel.terms.host == before.host else sequel
