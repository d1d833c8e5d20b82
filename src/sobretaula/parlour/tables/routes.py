"""Laying a table, sitting at it, moving a seat to another device, and clearing it away."""

from collections.abc import Callable
from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from sobretaula.core import tokens
from sobretaula.core.errors import NotAllowedError, SetupError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.clubs import tables as club_tables
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.context import NEEDS_TOKEN, as_json, bearer_token, caller, context, key_of
from sobretaula.parlour.people.rows import Person
from sobretaula.parlour.tables import owners, returning, seating
from sobretaula.parlour.tables.feed import charge_table
from sobretaula.parlour.tables.inputs import (
    Asked,
    Claim,
    Code,
    Created,
    Join,
    Link,
    LinkedSeat,
    NewSeat,
    NewTable,
    Return,
    Seated,
)
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Owner, Seat, Terms

router = APIRouter(prefix="/api/tables")


@router.post("", status_code=201, response_model=Created)
async def create(new: NewTable, request: Request) -> Response:
    """Lay a table. The token is the host's, and holds every person's seat; so does a person."""
    parts, who = context(request), await caller(request)
    if new.timer and new.clock:
        raise SetupError(Message("table.timer_or_clock"))
    table_id, token = parts.for_request(f"table {new.model_dump_json()}", who.key, new.id)
    host = Owner(tokens.hashed(token), who.person.id if who.person else None)
    club = await club_tables.club_for(request, new.club, [seat.member for seat in new.seats])
    own = _own_seat(new.seats, who.person)
    if club and (member := club.member_of(who.key)) and member.id in [s.member for s in new.seats]:
        own = None
    seats = seating.all_told_apart(
        _seat(seat, host, club, me=n == own) for n, seat in enumerate(new.seats)
    )
    given = {name: value for name, value in new if name not in ("seats", "id")}
    if club and "rules" not in new.model_fields_set:
        given["rules"] = club.rules.get(new.game, {})
    terms = Terms(**given, seats=seats, host=host.holder, host_person=host.person)
    charge_table(request, terms)
    await parts.parlour.create(terms, table_id)
    return as_json(Created(id=table_id, token=token), 201)


@router.post("/{table_id}/join", response_model=Seated)
async def join(table_id: str, new: Join, request: Request) -> Response:
    """Take an open seat. A person who has one takes another only under another name."""
    guest = await _guest(request, table_id, new.id)

    def sit(table: Table, _: Situation) -> tuple[Table, int]:
        return seating.join(table, new.name, guest.owner, new.seat, guest.name, new.me)

    return await _take_seat(request, table_id, guest, sit)


@router.post("/{table_id}/seats/{seat}/link", response_model=Link, openapi_extra=NEEDS_TOKEN)
async def link(table_id: str, seat: int, request: Request) -> Response:
    """A code that moves this seat to whoever claims it."""
    key, code = await key_of(request), tokens.new_token()
    await context(request).parlour.change(
        table_id, lambda table, situation: owners.issue_link(table, seat, code, key, situation)
    )
    return as_json(Link(code=code))


@router.post("/{table_id}/claim/preview", response_model=LinkedSeat)
async def preview(table_id: str, asked: Code, request: Request) -> Response:
    """The seat that a code would move. The code is not spent."""
    table = await context(request).parlour.table(table_id)
    seat = owners.linked_seat(table, asked.code)
    return as_json(LinkedSeat(seat=seat, name=table.terms.seats[seat].name or ""))


@router.post("/{table_id}/claim", response_model=Seated)
async def claim(table_id: str, claimed: Claim, request: Request) -> Response:
    """Take over a seat with its code, which works once."""
    guest = await _guest(request, table_id, claimed.id)

    def sit(table: Table, _: Situation) -> tuple[Table, int]:
        seat = owners.linked_seat(table, claimed.code)
        return owners.claim(table, seat, guest.owner), seat

    return await _take_seat(request, table_id, guest, sit)


@router.post("/{table_id}/return", response_model=Asked)
async def ask_to_return(table_id: str, asked: Return, request: Request) -> Response:
    """Ask those at the table for a seat whose person is not connected."""
    parts, guest = context(request), await _guest(request, table_id, asked.id)
    parts.limits.spend(limits.CHAT, request)
    room = await parts.parlour.change(
        table_id,
        lambda table, now: returning.ask(table, asked.seat, guest.owner, guest.name, now),
        guest.request,
    )
    ours = (r.id for r in room.value.terms.requests if r.owner.overlaps(guest.owner))
    return as_json(Asked(token=guest.token, request=next(ours, None)))


@router.delete("/{table_id}", status_code=204, openapi_extra=NEEDS_TOKEN)
async def delete(table_id: str, request: Request) -> None:
    key, tables = await key_of(request), context(request).parlour.tables
    club = await club_tables.club_of(request, await tables.get(table_id))
    await tables.delete(table_id, lambda table: club_tables.check_can_delete(table, key, club))


class _Guest(NamedTuple):
    """Someone who asks for a seat: the token that would hold it, and who they are."""

    token: str
    owner: Owner
    name: str | None
    request: str | None


async def _guest(request: Request, table_id: str, request_id: str | None) -> _Guest:
    """The request's token will do if the table knows it. A secret `request_id` makes the same."""
    who, table = await caller(request), await context(request).parlour.table(table_id)
    person, name = who.person or (None, None)
    token = bearer_token(request)
    if token is None or person or not table.terms.knows(who.key):
        _, token = tokens.for_request(table.dealer.secret, "seat", person, request_id)
    once = request_id and tokens.request_key(person or "", request_id)
    return _Guest(token, Owner(tokens.hashed(token), person), name, once)


async def _take_seat(
    request: Request,
    table_id: str,
    guest: _Guest,
    sit: Callable[[Table, Situation], tuple[Table, int]],
) -> Response:
    taken = []

    def change(table: Table, situation: Situation) -> Table:
        table, seat = sit(table, situation)
        taken.append(seat)
        return table

    room = await context(request).parlour.change(table_id, change, guest.request)
    terms = room.value.terms
    held = terms.held_by(guest.owner.holder) or terms.held_by(guest.owner.person)
    if not held:  # A resend, from someone who has been removed since.
        raise NotAllowedError(Message("table.not_seated"))
    seat = next((n for n in taken[::-1] if n in held), held[-1])
    # A person who already had the seat keeps it by their own token.
    token = guest.token if terms.seats[seat].holder == guest.owner.holder else bearer_token(request)
    return as_json(Seated(token=token or "", seat=seat))


def _seat(new: NewSeat, host: Owner, club: Club | None, *, me: bool) -> Seat:
    if new.member and club:
        return club_tables.reserved(club, new.member, new.name, host)
    if new.bot or new.open:
        return Seat(name=new.name, bot=new.bot)
    return Seat(name=new.name, **host._asdict(), me=me)


def _own_seat(seats: list[NewSeat], person: Person | None) -> int | None:
    if person is None:
        return None
    theirs = {
        n: seat for n, seat in enumerate(seats) if seat.name and not (seat.bot or seat.member)
    }
    said = (n for n, seat in theirs.items() if seat.me)
    unsaid = [n for n, seat in theirs.items() if seat.me is None]
    named = (
        n for n in unsaid if len(theirs) == 1 or seating.same_name(theirs[n].name, person.name)
    )
    return next(iter((*said, *named)), None)
