"""Laying a table, and clearing it away."""

from contextlib import suppress
from dataclasses import replace

from sobretaula.core.errors import NotFoundError, SetupError
from sobretaula.locales import Message
from sobretaula.parlour.api.fields import Created
from sobretaula.parlour.calls import Call, Transaction
from sobretaula.parlour.crossings import club_games, effects
from sobretaula.parlour.crossings.club_games import ClubGame
from sobretaula.parlour.people import guests
from sobretaula.parlour.people.person import Person, label_for, same_name
from sobretaula.parlour.tables import changes
from sobretaula.parlour.tables import rows as table_rows
from sobretaula.parlour.tables.inputs import NewSeat, NewTable
from sobretaula.parlour.tables.terms import Seat, Terms

UNPLAYED_SECONDS = 7 * 24 * 3600


async def create(call: Call, new: NewTable) -> Created:
    if new.timer and new.clock:
        raise SetupError(Message("table.timer_or_clock"))
    table_id, token = call.made_for(f"table {new.model_dump_json()}", new.id)
    given = {name: value for name, value in new if name not in ("seats", "id")}
    blank = Terms(**given, seats=tuple(Seat(bot=seat.bot) for seat in new.seats))

    async def fill(transaction: Transaction) -> None:
        members = [seat.member for seat in new.seats]
        club = await club_games.club_for(transaction, call.caller, new.club, members)
        terms = blank
        if club and "rules" not in new.model_fields_set:
            terms = replace(terms, rules=club.rules_of(new.game))
        table = call.parlour.tables.lay(terms, table_id)
        host = await guests.with_token(transaction, call.caller, table_id, token)
        own, seats = _own_seat(new.seats, host, club), list[Seat]()
        for number, seat in enumerate(new.seats):
            seats.append(await _seat(transaction, seat, host, club, seats, own=number == own))
        terms = replace(table.terms, seats=tuple(seats), host=host.id)
        await effects.open_table(transaction, table.on(terms))

    changes.charge(call, blank)
    await call.commit(table_id, fill, new.id)
    return Created(id=table_id, token=token)


async def delete(call: Call, table_id: str) -> None:
    async def fill(transaction: Transaction) -> None:
        table, visitor = await call.parlour.tables.visit(transaction, table_id, call.caller)
        visitor.check_can_delete(table)
        await effects.delete_table(transaction, table)

    call.caller.required_key()
    await call.commit(table_id, fill)


async def expire(call: Call, seconds: float = UNPLAYED_SECONDS) -> None:
    """Delete the old tables at which nobody played. A tournament's wait for their players."""
    cutoff = call.reading().now - seconds

    async def delete_one(transaction: Transaction) -> None:
        table = await transaction.get(call.parlour.tables, table_id)
        if not table.played and not table.terms.fixture:
            await effects.delete_table(transaction, table)

    for table_id in await call.reading().query(lambda c: table_rows.unplayed(c, cutoff)):
        with suppress(NotFoundError):
            await call.commit(table_id, delete_one)


async def seat_for(
    transaction: Transaction, name: str, seater: Person, club: ClubGame | None, taken: list[Seat]
) -> Seat:
    """For someone else at the seater's screen: the club's member of that name, or a guest."""
    seated = {person for seat in taken for person in seat.players}
    link = club.member_named(name, seater.id) if club else None
    if link is None or link.person in seated:
        link = await guests.guest(transaction, seater.id, name)
    holder = None if link.person == seater.id else seater.id
    return Seat(person=link.person, label=link.label, holder=holder)


async def _seat(
    transaction: Transaction,
    new: NewSeat,
    host: Person,
    club: ClubGame | None,
    taken: list[Seat],
    *,
    own: bool,
) -> Seat:
    if new.member and club:
        person = club.person_of(new.member)
        holder = None if person.has_device else host.id
        return Seat(person=person.id, label=club.label(new.name, person), holder=holder)
    if new.name is None or new.bot:
        return Seat(label=new.name, bot=new.bot)
    if own:
        return Seat(person=host.id, label=(club.label if club else label_for)(new.name, host))
    return await seat_for(transaction, new.name, host, club, taken)


def _own_seat(seats: list[NewSeat], host: Person, club: ClubGame | None) -> int | None:
    """Where the host plays: where they say, or at their only seat, or at that with their name."""
    kept = [club.person_of(seat.member).id for seat in seats if seat.member and club]
    if not host.has_device or host.id in kept:
        return None
    theirs = {n: s for n, s in enumerate(seats) if s.name and not (s.bot or s.member)}
    said = (n for n, seat in theirs.items() if seat.me)
    unsaid = [n for n, seat in theirs.items() if seat.me is None]
    named = (n for n in unsaid if len(theirs) == 1 or same_name(theirs[n].name, host.name))
    return next(iter((*said, *named)), None)
