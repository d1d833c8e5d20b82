"""Renaming someone, merging two people, replacing a member's phone, and forgetting someone.

Each puts one person in another's place, in all that points at them: see `_swap`.
"""

from dataclasses import replace

from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message
from sobretaula.parlour.calls import Transaction
from sobretaula.parlour.clubs import membership
from sobretaula.parlour.clubs.club import Member
from sobretaula.parlour.clubs.results import ledger
from sobretaula.parlour.crossings import effects
from sobretaula.parlour.people import devices, removals, saved_rules
from sobretaula.parlour.people import rows as people_rows
from sobretaula.parlour.people.door import DOOR
from sobretaula.parlour.people.person import FORGOTTEN, Person, Swap, label_for
from sobretaula.parlour.people.removals import Removal
from sobretaula.parlour.puzzles import rows as puzzle_rows
from sobretaula.parlour.studies import rows as study_rows
from sobretaula.parlour.tables import chat_rows, seating
from sobretaula.parlour.tables.terms import Terms
from sobretaula.parlour.tournaments.stored import tournaments_with


async def update(transaction: Transaction, old: Person, new: Person) -> None:
    """Someone has a new name, which replaces any typed for a seat; or their first device."""
    transaction.set_person(new)
    if (old.name, old.has_device) != (new.name, new.has_device):
        await _swap(transaction, Swap(old, new))


async def merge(transaction: Transaction, old: Person, new: Person) -> None:
    """Two people turn out to be one. `new` gets all that was `old`'s, who ceases to be."""
    if old.id == new.id:
        return
    whole = Person(
        new.id, new.name or old.name, new.has_device or old.has_device, new.face or old.face
    )
    await update(transaction, new, whole)
    await _swap(transaction, Swap(old, whole))
    had, brought, tried, collected, hidden = await transaction.query(
        lambda c: (
            saved_rules.of_person(c, new.id),
            saved_rules.of_person(c, old.id),
            puzzle_rows.merged(c, old.id, new.id),
            study_rows.merged(c, old.id, new.id),
            people_rows.hidden_by(c, old.id),
        )
    )
    transaction.add(devices.move(old.id, new.id), *saved_rules.bring(new.id, had, brought), *tried)
    transaction.add(*collected, *(people_rows.hide(new.id, thing) for thing in hidden))
    transaction.add(removals.insert(Removal("merged", old.id, new.id), transaction.now))
    transaction.delete_person(old.id)


async def forget(transaction: Transaction, person: Person) -> None:
    """Games with others stay theirs, without the person's name or chat."""
    await _swap(transaction, Swap(person, FORGOTTEN))
    transaction.add(removals.insert(Removal("forgotten", person.id), transaction.now))
    transaction.delete_person(person.id)
    transaction.delete_unused_people()


async def give_place(transaction: Transaction, club_id: str, member_id: str, new: Person) -> None:
    """Make a person this member. Whoever was loses all of it, as a lost phone should."""
    stored = await transaction.get(transaction.parlour.clubs, club_id)
    member, own = stored.club.member(member_id), stored.club.member_of(new.id)
    people = await transaction.people(stored.people)
    if own and own.id != member.id:
        raise ConflictError(Message("clubs.already_member", name=own.name(people)))
    if not new.name:  # They have just said who they are.
        transaction.set_person(new := new._replace(name=member.name(people)))
    await effects.save_club(
        transaction, stored, stored.club.with_member(replace(member, link=None))
    )
    await _succeed(transaction, club_id, await transaction.person(member.person), new)


async def merge_members(
    transaction: Transaction, club_id: str, duplicate: Member, kept: Member
) -> None:
    """The member that is kept has the role of either, and the duplicate's device if it has one."""
    await _check_can_merge(transaction, club_id, duplicate, kept)
    other, person = [await transaction.person(each.person) for each in (duplicate, kept)]
    name = kept.label or person.name
    if other.has_device and not (kept.organiser and person.has_device):
        other, person = person, other
    kept = replace(kept, person=person.id, label=label_for(name, person))
    await _unite(transaction, club_id, duplicate, kept)
    await _succeed(transaction, club_id, other, person)


async def _succeed(transaction: Transaction, club_id: str, old: Person, new: Person) -> None:
    """Someone with no device was only ever `new`. Anyone else keeps what is theirs elsewhere."""
    if not old.has_device:
        await merge(transaction, old, new)
    elif old.id != new.id:
        await _swap(transaction, Swap(old, new), club_id)
        transaction.add(removals.insert(Removal("place", old.id, club_id), transaction.now))


async def _swap(transaction: Transaction, swap: Swap, only_club: str | None = None) -> None:
    parlour, old = transaction.parlour, swap.old.id
    club_ids, listed, planilla_ids, spoke_at = await transaction.query(
        lambda c: (
            parlour.clubs.rows.ids_of_person(c, old),
            parlour.tables.rows.listed(c, old, None, hidden_too=True),
            parlour.planillas.rows.ids_of_person(c, old),
            chat_rows.tables_of(c, old) if old != swap.new.id else (),
        )
    )
    tables = [
        one.id
        for one in listed
        if only_club in (None, one.terms.club) and _changes(one.terms, swap)
    ]
    if only_club is None:
        await transaction.change(parlour.door, DOOR, lambda door: door.swapped(swap))
    for club_id in [only_club] if only_club else club_ids:
        await _swap_in_club(transaction, club_id, swap)
    for table_id in spoke_at:
        if only_club is None or table_id in tables:
            transaction.add_beside(parlour.tables, table_id, chat_rows.swapped(table_id, swap))
    for table_id in tables:
        await _swap_at_table(transaction, table_id, swap)
    for planilla_id in planilla_ids:
        stored = await transaction.find(parlour.planillas, planilla_id)
        if stored and only_club in (None, stored.club):
            after = stored.swapped(swap)
            if after.terms.scorers or await transaction.find(parlour.clubs, stored.club):
                await effects.save_planilla(transaction, stored, after)
            else:
                await effects.delete_planilla(transaction, stored)


def _changes(terms: Terms, swap: Swap) -> bool:
    """Loading a table replays its game, and most have nothing for a rename to change."""
    is_rename = swap.old.id == swap.new.id and not swap.brings_device
    return not is_rename or any(seat.label and swap.old.id in seat.players for seat in terms.seats)


async def _swap_at_table(transaction: Transaction, table_id: str, swap: Swap) -> None:
    """A table that was someone's alone is forgotten with them."""
    parlour = transaction.parlour
    if table := await transaction.find(parlour.tables, table_id):
        in_club = await transaction.find(parlour.clubs, table.club) is not None
        after = seating.swapped(table, swap, await transaction.people(table.people), in_club)
        if swap.forgets and not (after.terms.host or in_club):
            await effects.delete_table(transaction, table)
        else:
            await effects.save_table(transaction, table, after)


async def _swap_in_club(transaction: Transaction, club_id: str, swap: Swap) -> None:
    """If both are members they become one; or the old one leaves, if results forbid that."""
    stored = await transaction.get(transaction.parlour.clubs, club_id)
    duplicate, kept = stored.club.member_of(swap.old.id), stored.club.member_of(swap.new.id)
    if duplicate and kept and duplicate != kept:
        try:
            await _check_can_merge(transaction, club_id, duplicate, kept)
        except ConflictError:
            kept = replace(kept, organiser=kept.organiser or duplicate.organiser)
            club = membership.remove(stored.club.with_member(kept), duplicate)
            await effects.save_club(transaction, stored, club)
        else:
            await _unite(transaction, club_id, duplicate, kept)
        stored = await transaction.get(transaction.parlour.clubs, club_id)
    people = await transaction.people(stored.people)
    await effects.save_club(transaction, stored, membership.swapped(stored.club, swap, people))


async def _check_can_merge(
    transaction: Transaction, club_id: str, one: Member, other: Member
) -> None:
    """Nobody may turn out to have played themselves, or to be in a tournament twice."""
    parlour = transaction.parlour
    if one.id == other.id:
        raise ConflictError(Message("clubs.member_twice"))
    await ledger.check_never_met(transaction, club_id, one.id, other.id)
    club = (await transaction.get(parlour.clubs, club_id)).club
    ones, others = club.aliases(one.id), club.aliases(other.id)
    for tournament_id in await transaction.query(lambda c: tournaments_with(c, club_id, ones)):
        event = (await transaction.get(parlour.tournaments, tournament_id)).tournament
        if None not in (event.entrant_of(ones), event.entrant_of(others)):
            raise ConflictError(Message("clubs.merge_entrants", name=event.plan.name))


async def _unite(transaction: Transaction, club_id: str, duplicate: Member, kept: Member) -> None:
    stored = await transaction.get(transaction.parlour.clubs, club_id)
    await effects.save_club(transaction, stored, membership.merge(stored.club, duplicate, kept))
    await ledger.merge(transaction, club_id, duplicate.id, kept.id)
