"""Changes to who sits where. Each takes a table and gives the next, or refuses."""

from dataclasses import replace

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour.people.person import FORGOTTEN, People, Swap, stored
from sobretaula.parlour.tables import rights
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Seat

_REMOVED_KEPT = 8


def fill(table: Table, seat: Seat, number: int | None) -> tuple[Table, int]:
    """Fill that open seat, or the first."""
    rights.check_waiting(table)
    terms = table.terms
    free = [n for n, each in enumerate(terms.seats) if each.open]
    if number is None:
        number = free[0]
    elif number not in free:
        raise ConflictError(Message("table.seat_taken"))
    return _with_occupant(table, number, seat), number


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
        start=replace(terms.start.with_handicap_moved(kept), first=first, colours=colours),
    )
    smaller = Table.opening(table.id, table.dealer, terms)
    return replace(table, terms=terms, replay=smaller.replay, clocks=smaller.clocks, nonce=None)


def vacate(table: Table, number: int) -> Table:
    """Before play the seat opens again. After, the computer has it until the host reissues it."""
    terms = table.terms
    if table.status == "waiting":
        return table.on(terms.with_seat(number, Seat()))
    seat = replace(terms.seats[number], holder=None, link=None, missed=False)
    seat = replace(seat, vacant=True, stand_in=True)
    return table.on(replace(terms.with_seat(number, seat), offer=None))


def remove(table: Table, number: int) -> Table:
    """As `vacate`, and whoever held the seat will be told."""
    seat, table = table.terms.seats[number], vacate(table, number)
    told = stored([seat.holder or seat.person]).difference(table.terms.removed)
    return table.on(replace(table.terms, removed=(*table.terms.removed, *told)[-_REMOVED_KEPT:]))


def set_stand_in(table: Table, number: int, stand_in: bool, *, missed: bool = False) -> Table:
    seat = table.terms.seats[number]
    if seat.stand_in == stand_in:
        return table
    return table.on(table.terms.with_seat(number, replace(seat, stand_in=stand_in, missed=missed)))


def with_host(table: Table, host: str | None) -> Table:
    """Links to seats lapse, since the last host may have made them."""
    terms = table.terms
    if host == terms.host:
        return table
    seats = tuple(replace(seat, link=None) for seat in terms.seats)
    return table.on(replace(terms, host=host, seats=seats))


def with_link(table: Table, number: int, code: str, device: str | None) -> Table:
    """The seat stays where it is until the link is opened. A new link voids the one before."""
    seat = replace(table.terms.seats[number], link=tokens.hashed(code), link_by=device)
    return table.on(table.terms.with_seat(number, seat))


def linked_seat(table: Table, code: str) -> int:
    link = tokens.hashed(code)
    for number, seat in enumerate(table.terms.seats):
        if tokens.same(seat.link, link):
            return number
    raise NotAllowedError(Message("table.bad_link"))


def hand_over(
    table: Table, number: int, person: str | None, label: str | None, holder: str | None
) -> Table:
    """The seat alone changes hands, and any stand-in leaves it."""
    seat = replace(table.terms.seats[number], person=person, label=label, holder=holder)
    seat = replace(seat, program=False, vacant=False, link=None, stand_in=False, missed=False)
    return _with_occupant(table, number, seat)


def swapped(table: Table, swap: Swap, people: People, in_club: bool) -> Table:
    """The table with one person in place of another, wherever it points at them."""
    before = table.terms
    seats = tuple(_swapped_seat(seat, swap) for seat in before.seats)
    host = before.host and swap.id(before.host)
    table = table.on(replace(before, seats=seats, host=host, removed=swap.ids(before.removed)))
    if not swap.forgets:
        return table
    for number, seat in enumerate(seats):
        stranded = before.seats[number].holder == swap.old.id and not in_club
        left = stored(seat.players)
        if seat.players and (not left or (stranded and not people[min(left)].has_device)):
            table = vacate(table, number)
    if host != FORGOTTEN.id:
        return table
    heirs = (seat.holder or seat.person for seat in table.terms.seats if not seat.vacant)
    return with_host(table, None if in_club else next(filter(None, heirs), None))


def _swapped_seat(seat: Seat, swap: Swap) -> Seat:
    if swap.old.id not in (*seat.players, seat.holder) or seat.person is None:
        return seat
    plays = swap.old.id in seat.players
    person, *partners = map(swap.id, seat.players)
    holder = seat.holder and swap.id(seat.holder)
    if holder in (person, FORGOTTEN.id) or (plays and swap.brings_device):
        holder = None
    label = swap.label(seat.label) if plays else seat.label
    return replace(seat, person=person, partners=tuple(partners), holder=holder, label=label)


def _with_occupant(table: Table, number: int, seat: Seat) -> Table:
    removed = tuple(p for p in table.terms.removed if p != (seat.holder or seat.person))
    return table.on(replace(table.terms.with_seat(number, seat), removed=removed))
