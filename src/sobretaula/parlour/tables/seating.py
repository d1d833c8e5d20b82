"""Changes to who sits where. Each takes a table and gives the next, or refuses."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sobretaula.core.errors import ConflictError
from sobretaula.core.record import numbered
from sobretaula.locales import Message
from sobretaula.parlour.tables import rights
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import NOBODY, Owner, Seat

_REMOVED_KEPT = 8


def same_name(one: str | None, other: str | None) -> bool:
    """Whether a reader would take them for the same."""
    return one is not None and other is not None and _folded(one) == _folded(other)


def told_apart(seat: Seat, others: Sequence[Seat]) -> Seat:
    if seat.name is None:
        return seat
    taken = {_folded(other.name) for other in others if other.name}
    return replace(
        seat, name=next(name for name in numbered(seat.name) if _folded(name) not in taken)
    )


def all_told_apart(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    seated: list[Seat] = []
    for seat in seats:
        seated.append(told_apart(seat, seated))
    return tuple(seated)


def fill(table: Table, seat: Seat, number: int | None) -> tuple[Table, int]:
    """Fill that open seat, or the first."""
    rights.check_waiting(table)
    terms = table.terms
    free = [n for n, each in enumerate(terms.seats) if each.open]
    if number is None:
        number = free[0]
    elif number not in free:
        raise ConflictError(Message("table.seat_taken"))
    removed = tuple(owner for owner in terms.removed if not owner.overlaps(seat.owner))
    terms = replace(terms.with_seat(number, told_apart(seat, terms.seats)), removed=removed)
    return table.on(terms), number


def join(
    table: Table, name: str, owner: Owner, number: int | None, own_name: str | None, me: bool | None
) -> tuple[Table, int]:
    """Seat a guest. A person who sits down twice, as from two tabs, has the same seat twice.

    Under another name it is someone else at their screen. `own_name` is what the person is called.
    """
    terms = table.terms
    held, own = terms.held_by(owner.person), terms.own_seat(owner.person)
    if me is None:
        me = not held or same_name(name, own_name)
    named = (n for n in held if same_name(terms.seats[n].name, name))
    again = own if me and own is not None else next(named, None)
    if again is None:
        return fill(table, Seat(name=name, **owner._asdict(), me=me and bool(owner.person)), number)
    return table, again


def start_without_open_seats(table: Table) -> Table:
    rights.check_waiting(table)
    terms, fewest = table.terms, table.replay.game.seats[0]
    kept = [n for n, seat in enumerate(terms.seats) if not seat.open]
    if len(kept) < fewest:
        raise ConflictError(Message("table.too_few", count=fewest))
    first = next((place for place, n in enumerate(kept) if n >= terms.start.first), 0)
    colours = terms.start.colours and tuple(terms.start.colours[n] for n in kept)
    terms = replace(
        terms,
        seats=tuple(terms.seats[n] for n in kept),
        start=replace(terms.start, first=first, colours=colours),
        requests=(),
    )
    smaller = Table.opening(table.id, table.dealer, terms)
    return replace(table, terms=terms, replay=smaller.replay, clocks=smaller.clocks, nonce=None)


def vacate(table: Table, number: int) -> Table:
    """Before play the seat opens again. After, the computer has it until the host reissues it."""
    terms = table.terms
    terms = replace(
        terms, requests=tuple(asked for asked in terms.requests if asked.seat != number)
    )
    if table.status == "waiting":
        return table.on(terms.with_seat(number, Seat()))
    seat = replace(
        terms.seats[number],
        holder=None,
        person=None,
        me=False,
        link=None,
        missed=False,
        stand_in=True,
    )
    return table.on(replace(terms.with_seat(number, seat), offer=None))


def remove(table: Table, number: int) -> Table:
    """As `vacate`, and the seat's person will be told."""
    owner, table = table.terms.seats[number].owner, vacate(table, number)
    if owner == NOBODY:
        return table
    return table.on(replace(table.terms, removed=(*table.terms.removed, owner)[-_REMOVED_KEPT:]))


def set_stand_in(table: Table, number: int, stand_in: bool, *, missed: bool = False) -> Table:
    seat = table.terms.seats[number]
    if seat.stand_in == stand_in:
        return table
    return table.on(table.terms.with_seat(number, replace(seat, stand_in=stand_in, missed=missed)))


def rename(table: Table, number: int, name: str) -> Table:
    seats = table.terms.seats
    others = (*seats[:number], *seats[number + 1 :])
    return table.on(
        table.terms.with_seat(number, told_apart(replace(seats[number], name=name), others))
    )


def _folded(name: str) -> str:
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
