"""Taking a seat: an open one, one whose link has been opened, or one's own again."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeAlias

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.fields import Claim
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.crossings import club_games
from sobretaula.parlour.people import guests
from sobretaula.parlour.people.door import DOOR, Request
from sobretaula.parlour.people.person import (
    FORGOTTEN,
    Person,
    Swap,
    label_for,
    same_name,
    told_apart,
)
from sobretaula.parlour.tables import changes, chat_rows, laying, rights, seating
from sobretaula.parlour.tables.cast import Cast, cast_at
from sobretaula.parlour.tables.inputs import Asked, Join, LinkedSeat, Return, Seated
from sobretaula.parlour.tables.rights import Visitor
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Seat

#: Given a table and a newcomer, it changes the table and gives their seat.
Sit: TypeAlias = Callable[[Transaction, Table, Visitor, Person], Awaitable[int]]


async def join(call: Call, table_id: str, new: Join) -> Seated:
    """A person who sits down twice, as from two tabs, has the same seat twice.

    Under another name it is someone else at their screen.
    """

    async def sit(transaction: Transaction, table: Table, visitor: Visitor, who: Person) -> int:
        cast, seats = visitor.cast, list(table.terms.seats)
        held, own = cast.held_by(who.id), cast.own_seat(who.id)
        at_screen = [n for n in held if who.id in (seats[n].holder, *seats[n].players)]
        me = new.me if new.me is not None else not at_screen or same_name(new.name, who.name)
        me = me and not new.program
        named = (n for n in held if same_name(cast.names[n], new.name))
        if (again := own if me and own is not None else next(named, None)) is not None:
            return again
        club = await club_games.club_of(transaction, table.terms.club)
        if new.program:  # A guest, even if a member has its name.
            seat = await laying.seat_for(transaction, new.name, who, None, seats)
            seat = replace(seat, program=True)
        elif me and who.has_device:
            seat = Seat(person=who.id, label=(club.label if club else label_for)(new.name, who))
        else:
            seat = await laying.seat_for(transaction, new.name, who, club, seats)
        if (apart := told_apart((*cast.names, new.name))[-1]) != new.name:
            seat = replace(seat, label=apart)  # It is the latecomer who gets the number.
        after, number = seating.fill(table, seat, new.seat)
        await changes.save(transaction, table, after)
        return number

    return await _take_seat(call, table_id, sit, new.id)


async def link(call: Call, table_id: str, seat: int) -> str:
    """A code that moves a seat to whoever claims it."""
    code = tokens.new_token()

    def issue(table: Table, visitor: Visitor) -> Table:
        visitor.check_holds_or_gives_out(table, seat)
        if seat not in visitor.seats:
            rights.check_is_latest(table)
            rights.check_absent(seat, visitor.situation)
        return seating.with_link(table, seat, code, call.caller.device_id)

    call.caller.required_key()
    await changes.change(call, table_id, issue)
    return code


async def preview(call: Call, table_id: str, code: str) -> LinkedSeat:
    table, visitor = await call.parlour.tables.visit(call.reading(), table_id, call.caller)
    seat = await _linked_seat(call.reading(), table, visitor, code)
    return LinkedSeat(seat=seat, name=visitor.cast.names[seat] or "")


async def claim(call: Call, table_id: str, claimed: Claim) -> Seated:
    """The host's rights go with the host's last seat."""

    async def sit(transaction: Transaction, table: Table, visitor: Visitor, who: Person) -> int:
        number, cast = await _linked_seat(transaction, table, visitor, claimed.code), visitor.cast
        had = await transaction.person(table.terms.seats[number].person or "")
        # A device with no name of its own that takes over from a person's is that person's too.
        after = await _given(
            transaction, table, cast, number, who, lend=had.has_device and not who.name
        )
        if cast.host_seats == [number]:
            after = seating.with_host(after, who.id)
        await changes.save(transaction, table, after)
        return number

    return await _take_seat(call, table_id, sit, claimed.id)


async def ask_to_return(call: Call, table_id: str, asked: Return) -> Asked:
    parlour = call.parlour
    _, token = call.made_for(f"seat at {table_id}", asked.id)

    async def fill(transaction: Transaction) -> None:
        table, visitor = await parlour.tables.visit(transaction, table_id, call.caller)
        rights.check_person(table, asked.seat)
        if asked.seat in visitor.seats:
            raise ConflictError(Message("table.already_yours"))
        rights.check_is_latest(table)
        rights.check_absent(asked.seat, visitor.situation)
        who = await guests.with_token(transaction, call.caller, table.terms.run, token)
        request = Request(
            kind="seat", asker=who.id, at=transaction.now, subject=table_id, seat=asked.seat
        )
        await transaction.change(parlour.door, DOOR, lambda door: door.with_request(request))

    call.spend(limits.CHAT)
    await call.commit(table_id, fill, asked.id)
    device, door = (await parlour.people.identify(token)).device, await parlour.door.get(DOOR)
    request = door.request_of(device and device.person, table_id)
    return Asked(token=token, request=request.id if request else None)


async def let_in(transaction: Transaction, table: Table, number: int, who: Person) -> None:
    """Give someone their seat back, at this table and at those before it, with what they said."""
    tables, seat = transaction.parlour.tables, table.terms.seats[number]
    cast = await cast_at(transaction, table.terms)
    after = await _given(transaction, table, cast, number, who, lend=False)
    await changes.save(transaction, table, after)
    if after.terms.seats[number].person == seat.person:
        return
    swap = Swap(await transaction.person(seat.person or ""), who)
    earlier: Table | None = after
    while earlier:
        transaction.add_beside(tables, earlier.id, chat_rows.swapped(earlier.id, swap))
        if earlier := await transaction.find(tables, earlier.terms.previous):
            numbers = (
                n for n, each in enumerate(earlier.terms.seats) if each.person == seat.person
            )
            if (same := next(numbers, None)) is not None:
                moved = seating.hand_over(earlier, same, who.id, None, None)
                await changes.save(transaction, earlier, moved)


async def _linked_seat(source: Source, table: Table, visitor: Visitor, code: str) -> int:
    """A link is good only while the device that made it could make it again."""
    number = seating.linked_seat(table, code)
    if device := table.terms.seats[number].link_by:
        maker = visitor._replace(key=(await source.caller_on(device)).key(table.terms.run))
        if not (number in maker.seats or maker.may_give_out(number)):
            raise NotAllowedError(Message("table.bad_link"))
    return number


async def _given(
    transaction: Transaction, table: Table, cast: Cast, number: int, who: Person, *, lend: bool
) -> Table:
    """The seat becomes the newcomer's own, or stays its player's and is played at their screen.

    It stays if it is a member's, whose results it must give, or if they have a seat of their own.
    """
    seat = table.terms.seats[number]
    if who.id in seat.players:
        return seating.hand_over(table, number, seat.person, seat.label, None)
    if lend or not who.has_device or cast.is_members(number) or cast.own_seat(who.id) is not None:
        return seating.hand_over(table, number, seat.person, seat.label, who.id)
    if not who.name and seat.person != FORGOTTEN.id:  # They have just said who they are.
        transaction.set_person(who._replace(name=cast.names[number] or ""))
    return seating.hand_over(table, number, who.id, None, None)


async def _take_seat(call: Call, table_id: str, sit: Sit, request_id: str | None) -> Seated:
    tables = call.parlour.tables
    _, token = call.made_for(f"seat at {table_id}", request_id)

    async def fill(transaction: Transaction) -> int:
        table, visitor = await tables.visit(transaction, table_id, call.caller)
        who = await guests.with_token(transaction, call.caller, table.terms.run, token)
        return await sit(transaction, table, visitor, who)

    seat = await call.commit(table_id, fill, request_id, only=await tables.room(table_id))
    if seat is None:  # A resend.
        bearer = await call.parlour.people.identify(token)
        if not (held := (await tables.visit(call.reading(), table_id, bearer)).visitor.seats):
            raise NotAllowedError(Message("table.not_seated"))
        seat = held[-1]
    return Seated(token=token, seat=seat)
