"""Changes to who sits where. Each takes a table and gives the next, or refuses."""

from dataclasses import replace

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, NotAllowedError
from sobretaula.locales import Message
from sobretaula.table import rights
from sobretaula.table.table import Table, first_moment
from sobretaula.table.terms import Seat


def fill(table: Table, seat: Seat, number: int | None) -> tuple[Table, int]:
    """Fill that open seat, or the first."""
    rights.check_waiting(table)
    free = [n for n, each in enumerate(table.terms.seats) if each.open]
    if number is None:
        number = free[0]
    elif number not in free:
        raise ConflictError(Message("table.seat_taken"))
    return table.on(table.terms.with_seat(number, seat)), number


def start_without_open_seats(table: Table) -> Table:
    rights.check_waiting(table)
    terms, fewest = table.terms, table.replay.game.seats[0]
    kept = [n for n, seat in enumerate(terms.seats) if not seat.open]
    if len(kept) < fewest:
        raise ConflictError(Message("table.too_few", count=fewest))
    first = next((place for place, n in enumerate(kept) if n >= terms.start.first), 0)
    colours = terms.start.colours and tuple(terms.start.colours[n] for n in kept)
    terms = terms.but(
        seats=tuple(terms.seats[n] for n in kept),
        start=replace(terms.start, first=first, colours=colours),
    )
    return replace(table, terms=terms, replay=first_moment(terms), nonce=None)


def remove(table: Table, number: int) -> Table:
    """Before play the seat opens again. After, the computer has it until the host reissues it."""
    if table.terms.waiting:
        return table.on(table.terms.with_seat(number, Seat()))
    seat = table.terms.seats[number].but(holder=None, link=None, stand_in=True)
    return table.on(table.terms.with_seat(number, seat).but(offer=None))


def set_stand_in(table: Table, number: int, stand_in: bool) -> Table:
    seat = table.terms.seats[number]
    if seat.stand_in == stand_in:
        return table
    return table.on(table.terms.with_seat(number, seat.but(stand_in=stand_in)).but(offer=None))


def issue_link(table: Table, number: int, code: str) -> Table:
    """The seat stays where it is until the link is opened. A new link voids the one before."""
    seat = table.terms.seats[number].but(link=tokens.hashed(code))
    return table.on(table.terms.with_seat(number, seat))


def claim(table: Table, code: str, bearer: str) -> tuple[Table, int]:
    link = tokens.hashed(code)
    for number, seat in enumerate(table.terms.seats):
        if tokens.same(seat.link, link):
            claimed = table.on(table.terms.with_seat(number, seat.but(holder=bearer, link=None)))
            return set_stand_in(claimed, number, False), number
    raise NotAllowedError(Message("table.bad_link"))


def sequel(table: Table, now: float) -> Table:
    """The rematch: the same people, tokens and colours, and the next player first."""
    seats = [
        seat.but(wins=table.wins(n), link=None, stand_in=seat.stand_in and seat.holder is None)
        for n, seat in enumerate(table.terms.seats)
    ]
    start = table.replay.setup
    if table.replay.game.has_dice:
        start = replace(start, first=(start.first + 1) % len(seats), toss=False)
    else:  # Without dice it is a colour that moves first, so the players change places.
        seats = seats[1:] + seats[:1]
    terms = table.terms.but(seats=tuple(seats), start=start, offer=None, rematch=None)
    return Table.lay(terms, now, table.terms.rematch)
