"""Seats and the host's rights changing hands."""

from collections.abc import Collection
from dataclasses import replace

from sobretaula.core import tokens
from sobretaula.core.errors import NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour.tables import rights, seating
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import NOBODY, Owner

#: Stands for the name of someone who has asked to be forgotten.
FORGOTTEN = "?"


def with_host(table: Table, owner: Owner) -> Table:
    """Links to seats lapse, since the last host may have made them."""
    terms = table.terms
    if owner == terms.host_owner:
        return table
    seats = tuple(replace(seat, link=None) for seat in terms.seats)
    return table.on(replace(terms, host=owner.holder, host_person=owner.person, seats=seats))


def give_seat(table: Table, number: int, owner: Owner) -> Table:
    """The seat alone changes hands. Its new owner plays there, unless they do elsewhere."""
    terms = table.terms
    me = owner.person is not None and terms.own_seat(owner.person) in (None, number)
    seat = replace(terms.seats[number], **owner._asdict(), me=me, link=None)
    requests = tuple(asked for asked in terms.requests if asked.seat != number)
    table = table.on(replace(terms.with_seat(number, seat), requests=requests))
    return seating.set_stand_in(table, number, False)


def issue_link(table: Table, number: int, code: str, key: str, situation: Situation) -> Table:
    """The seat stays where it is until the link is opened. A new link voids the one before."""
    rights.check_holder_or_host(table, key, number)
    if number not in table.terms.held_by(key):
        rights.check_can_reassign(table, number, situation)
    seat = replace(table.terms.seats[number], link=tokens.hashed(code))
    return table.on(table.terms.with_seat(number, seat))


def linked_seat(table: Table, code: str) -> int:
    link = tokens.hashed(code)
    for number, seat in enumerate(table.terms.seats):
        if tokens.same(seat.link, link):
            return number
    raise NotAllowedError(Message("table.bad_link"))


def claim(table: Table, number: int, owner: Owner) -> Table:
    """Take a seat by its link. The host's rights go with the host's last seat."""
    moved = give_seat(table, number, owner)
    return with_host(moved, owner) if table.terms.host_seats == [number] else moved


def adopt(table: Table, key: str, person: str, names: Collection[str]) -> Table:
    """Give a person what `key` holds: an old token's seats, or those of their other self.

    They play at the seat with the first of `names` that is there. A token keeps working.
    """
    terms = table.terms
    taken = [n for n in terms.held_by(key) if terms.seats[n].person in (None, key)]
    named = (n for name in names for n in taken if seating.same_name(terms.seats[n].name, name))
    candidates = (terms.own_seat(person), terms.own_seat(key), *named)
    own = next((n for n in candidates if n is not None), None)
    for n in taken:
        terms = terms.with_seat(n, replace(terms.seats[n], person=person, me=n == own))
    if terms.hosted_by(key) and terms.host_person in (None, key):
        terms = replace(terms, host_person=person)
    return table.on(terms)


def forget(table: Table, person: str) -> Table:
    """The table without a person's name or rights. If they were its host, a guest now is."""
    if (own := table.terms.own_seat(person)) is not None:
        table = seating.rename(table, own, FORGOTTEN)
    for number in table.terms.held_by(person):
        table = seating.vacate(table, number)
    terms = table.terms
    requests = tuple(asked for asked in terms.requests if asked.owner.person != person)
    table = table.on(replace(terms, requests=requests))
    if terms.host_person != person:
        return table
    return with_host(table, next((s.owner for s in terms.seats if s.owner != NOBODY), NOBODY))
