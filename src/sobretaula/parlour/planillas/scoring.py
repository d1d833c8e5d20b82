"""Starting a planilla, writing on it, sharing it, and throwing it away."""

from dataclasses import replace

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.checks import check_range
from sobretaula.core.errors import ConflictError, NotAllowedError, SetupError
from sobretaula.core.planilla import Planilla
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.fields import Created
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.crossings import club_games, effects
from sobretaula.parlour.crossings.club_games import ClubGame
from sobretaula.parlour.people import guests
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.people.person import Link, Person, label_for, same_name
from sobretaula.parlour.planillas.actions import Edit, PlayAgain, Rename, Undo, WinOutright, Write
from sobretaula.parlour.planillas.stored import SheetTerms, StoredPlanilla
from sobretaula.parlour.planillas.views import NewPlanilla


async def create(call: Call, new: NewPlanilla) -> Created:
    planilla_id, token = call.made_for(f"planilla {new.model_dump_json()}", new.id)

    async def fill(transaction: Transaction) -> None:
        club = await club_games.club_for(transaction, call.caller, new.club, new.members)
        rules = new.rules
        if club and "rules" not in new.model_fields_set:
            rules = club.rules_of(catalog.planilla().game)
        catalog.planilla().blank(rules, new.names)  # Refuses before anyone is made.
        if len(new.members) not in (0, len(new.names)):
            raise SetupError(Message("clubs.bad_members"))
        scorer = await guests.with_token(transaction, call.caller, planilla_id, token)
        given = [club and member and club.person_of(member) for member in new.members]
        taken, players = {person.id for person in given if person}, list[Link]()
        for name, person in zip(new.names, given or [None] * len(new.names), strict=True):
            if club and person:
                players.append(Link(person=person.id, label=club.label(name, person)))
            else:
                link = _known(name, scorer, club, taken)
                players.append(link or await guests.guest(transaction, scorer.id, name))
                taken.add(players[-1].person)
        terms = SheetTerms(
            players=tuple(players), scorers=(scorer.id,), run=planilla_id, club=new.club
        )
        await effects.save_planilla(
            transaction, None, StoredPlanilla.blank(planilla_id, rules, terms)
        )

    call.spend(limits.NEW_TABLES)
    await call.commit(planilla_id, fill, new.id)
    return Created(id=planilla_id, token=token)


async def act(call: Call, planilla_id: str, edit: Edit) -> None:
    async def fill(transaction: Transaction) -> None:
        stored, scorer = await _for_scorer(transaction, planilla_id, call.caller)
        if isinstance(edit, PlayAgain):
            if not stored.terms.rematch:
                call.spend(limits.NEW_TABLES)
                after, sequel = stored.with_rematch(tokens.new_id())
                await effects.save_planilla(transaction, stored, after)
                await effects.save_planilla(transaction, None, sequel.with_scorer(scorer))
            return
        if edit.seq != stored.seq:
            raise ConflictError(Message("planilla.refused.stale"))
        if isinstance(edit, Rename):
            after = await _renamed(transaction, stored, edit, scorer)
        else:
            sheet = _written(stored.sheet, edit)
            after = stored if sheet == stored.sheet else replace(stored, sheet=sheet)
        await effects.save_planilla(transaction, stored, after)

    await call.commit(
        planilla_id, fill, edit.id, only=await call.parlour.planillas.room(planilla_id)
    )


async def share(call: Call, planilla_id: str) -> str:
    """A token for one more scorer, who writes for as long as the caller may."""
    token = tokens.new_token()

    async def fill(transaction: Transaction) -> None:
        stored, _ = await _for_scorer(transaction, planilla_id, call.caller)
        await guests.with_token(transaction, call.caller, stored.terms.run, token)

    await call.commit(planilla_id, fill)
    return token


async def delete(call: Call, planilla_id: str) -> None:
    async def fill(transaction: Transaction) -> None:
        stored, _ = await _for_scorer(transaction, planilla_id, call.caller)
        await effects.delete_planilla(transaction, stored)

    await call.commit(planilla_id, fill)


async def may_write(source: Source, stored: StoredPlanilla, caller: Caller) -> bool:
    return stored.may_write(caller.key(stored.terms.run), await source.roles(stored.club))


async def named(source: Source, stored: StoredPlanilla) -> Planilla:
    roles = await source.roles(stored.club)
    return stored.named(await source.people(stored.people), roles)


async def _for_scorer(
    source: Source, planilla_id: str, caller: Caller
) -> tuple[StoredPlanilla, str]:
    caller.required_key()
    stored = await source.get(source.parlour.planillas, planilla_id)
    if not await may_write(source, stored, caller):
        raise NotAllowedError(Message("planilla.refused.not_the_scorer"))
    return stored, caller.required_key(stored.terms.run)


def _written(sheet: Planilla, edit: Write | WinOutright | Undo) -> Planilla:
    match edit:
        case Write():
            return sheet.write(edit.seat, edit.box, edit.points)
        case WinOutright():
            return sheet.win_outright(edit.seat)
        case Undo():
            return sheet.undo()


async def _renamed(
    transaction: Transaction, stored: StoredPlanilla, edit: Rename, scorer_id: str
) -> StoredPlanilla:
    """The column goes to whoever has that name; else a member keeps it, and a guest is another."""
    columns, names = stored.columns, (await named(transaction, stored)).names
    check_range("seat", edit.seat, range(len(columns)))
    if edit.name == names[edit.seat]:
        return stored
    club = await club_games.club_of(transaction, stored.club)
    others = {link.person for seat, link in enumerate(columns) if seat != edit.seat}
    link = _known(edit.name, await transaction.person(scorer_id), club, others)
    had = await transaction.person(columns[edit.seat].person)
    if link is None and (had.has_device or (club and had.id in club.club.roles.labels)):
        link = Link(person=had.id, label=edit.name)
    return stored.with_column(
        edit.seat, link or await guests.guest(transaction, scorer_id, edit.name)
    )


def _known(name: str, scorer: Person, club: ClubGame | None, taken: set[str]) -> Link | None:
    """The member with this name, or the scorer themselves, unless they have a column already."""
    link = club.member_named(name, scorer.id) if club else None
    if link is None and same_name(name, scorer.name):
        link = Link(person=scorer.id, label=label_for(name, scorer))
    return None if link is None or link.person in taken else link
