"""Giving a person what the tokens of tables and planillas hold. It is all harmless to repeat."""

from collections.abc import Iterable, Sequence
from functools import partial

from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call, Transaction
from sobretaula.parlour.crossings import effects, identities
from sobretaula.parlour.people.person import Link, Person, Swap, same_name
from sobretaula.parlour.people.roles import Roles
from sobretaula.parlour.planillas import scoring
from sobretaula.parlour.profiles import mine
from sobretaula.parlour.profiles.views import Adoption, HeldByToken
from sobretaula.parlour.tables import changes, chat_rows, seating


async def adopt(call: Call, held: Adoption) -> None:
    person = call.caller.required_person()
    call.spend(limits.PEOPLE, 1 + len(held.tables) + len(held.planillas))
    for table in held.tables:
        await call.commit(person, partial(_take_bearer, person, table))
        await call.commit(person, partial(_take_seat, call, table.id, held.names))
    for planilla in held.planillas:
        await call.commit(person, partial(_take_planilla, person, planilla, held.names))
    await call.commit(person, lambda transaction: mine.bring_rules(transaction, person, held.rules))


async def _take_bearer(person: str, held: HeldByToken, transaction: Transaction) -> None:
    """A token that was nobody's in particular is now the person's, and goes on working."""
    device = (await transaction.parlour.people.identify(held.token)).device
    if device and device.reach:
        bearer = await transaction.person(device.person)
        if not (bearer.has_device or bearer.name):
            await identities.merge(transaction, bearer, await transaction.person(person))


async def _take_seat(
    call: Call, table_id: str, names: Sequence[str], transaction: Transaction
) -> None:
    """Of the guests at their screen, the person was the one with their name."""
    tables = transaction.parlour.tables
    if await transaction.find(tables, table_id) is None:
        return
    table, visitor = await tables.visit(transaction, table_id, call.caller)
    me, seats, cast = await transaction.person(visitor.key or ""), table.terms.seats, visitor.cast
    held = {n: Link(person=seats[n].person or "", label=cast.names[n]) for n in visitor.seats}
    number = await _own(transaction, me, names, held.items(), cast.roles)
    if number is not None and cast.own_seat(me.id) is None:
        swap = Swap(await transaction.person(held[number].person), me)
        after = seating.hand_over(table, number, me.id, swap.label(seats[number].label), None)
        await changes.save(transaction, table, after)
        transaction.add_beside(tables, table_id, chat_rows.swapped(table_id, swap))


async def _take_planilla(
    person: str, held: HeldByToken, names: Sequence[str], transaction: Transaction
) -> None:
    """The person becomes one more scorer, and a guest's column with their name becomes theirs."""
    bearer = await transaction.parlour.people.identify(held.token)
    stored = await transaction.find(transaction.parlour.planillas, held.id)
    if stored is None or not await scoring.may_write(transaction, stored, bearer):
        return
    me, after = await transaction.person(person), stored.with_scorer(person)
    shown = zip(stored.columns, (await scoring.named(transaction, stored)).names, strict=True)
    columns = [Link(person=link.person, label=name) for link, name in shown]
    seat = await _own(
        transaction, me, names, enumerate(columns), await transaction.roles(stored.club)
    )
    if seat is not None and all(link.person != me.id for link in columns):
        after = after.with_player_swapped(Swap(await transaction.person(columns[seat].person), me))
    await effects.save_planilla(transaction, stored, after)


async def _own(
    transaction: Transaction,
    me: Person,
    names: Sequence[str],
    shown: Iterable[tuple[int, Link]],
    roles: Roles,
) -> int | None:
    """The place of the guest who is shown under the first of the person's names."""
    guests = [
        (place, link.label)
        for place, link in shown
        if link.person not in roles.labels
        and not (await transaction.person(link.person)).has_device
    ]
    named = (
        place for name in (me.name, *names) for place, label in guests if same_name(label, name)
    )
    return next(named, None)
