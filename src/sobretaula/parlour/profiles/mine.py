"""What is a person's: their name, tables, planillas, clubs and house rules."""

from collections.abc import Iterable
from contextlib import suppress

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.errors import SetupError
from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.clubs.views import my_club
from sobretaula.parlour.crossings import identities
from sobretaula.parlour.people import devices, rows, saved_rules
from sobretaula.parlour.people.saved_rules import SavedRules
from sobretaula.parlour.planillas import scoring
from sobretaula.parlour.planillas import views as planillas
from sobretaula.parlour.planillas.stored import PLANILLA_ROWS
from sobretaula.parlour.profiles.views import Export, Me, NamedRules, NewName, Profile
from sobretaula.parlour.puzzles import progress_views, puzzles
from sobretaula.parlour.studies import collecting
from sobretaula.parlour.tables import chat_rows
from sobretaula.parlour.tables.cast import cast_at
from sobretaula.parlour.tables.summaries import Summary, summary

MOST_TABLES = 500

_MARK_SEEN_SECONDS = 3600


async def me(call: Call) -> Me:
    reading, person = call.reading(), call.caller.required_person()
    sheets = await reading.query(lambda c: PLANILLA_ROWS.listed(c, person))
    return {
        **await _profile(call),
        "tables": await tables_of(reading, person, MOST_TABLES),
        "planillas": [
            planillas.summary(stored, await scoring.named(reading, stored), updated)
            for stored, updated in sheets.items()
            if await scoring.may_write(reading, stored, call.caller)
        ],
    }


async def tables_of(
    source: Source, person: str, most: int | None = None, *, hidden_too: bool = False
) -> list[Summary]:
    """Those where they hold a seat or host: the unfinished first, and then the latest first."""
    table_rows = source.parlour.tables.rows
    listed = await source.query(lambda c: table_rows.listed(c, person, most, hidden_too=hidden_too))
    await source.people({each for one in listed for each in one.terms.people})  # In one query.
    casts = [await cast_at(source, one.terms) for one in listed]
    return [
        summary(one, cast, person)
        for one, cast in zip(listed, casts, strict=True)
        if cast.knows(person)
    ]


async def export(call: Call) -> Export:
    parlour, reading, person = call.parlour, call.reading(), call.caller.required_person()
    call.spend(limits.WHOLE_GAMES, limits.review_cost(0))
    sheets = await reading.query(lambda c: PLANILLA_ROWS.listed(c, person, hidden_too=True))
    said = await reading.query(lambda c: chat_rows.said_by(c, person))
    history = parlour.hub.identity.history
    return {
        **await _profile(call),
        "tables": [
            {**table, "record": await parlour.tables.record(reading, table["id"])}
            for table in await tables_of(reading, person, hidden_too=True)
        ],
        "planillas": [
            planillas.view(s, await scoring.named(reading, s), True, history) for s in sheets
        ],
        "chat": [{"table": table_id, "text": text} for table_id, text in said],
        "puzzles": progress_views.exported(await puzzles.progress(reading, person)),
        "collections": await collecting.exported(call),
    }


async def rename(call: Call, new: NewName) -> None:
    person_id = call.caller.required_person()

    async def fill(transaction: Transaction) -> None:
        person = await transaction.person(person_id)
        await identities.update(transaction, person, person._replace(name=new.name))

    call.spend(limits.PEOPLE)
    await call.commit(person_id, fill, new.id)


async def forget(call: Call) -> None:
    person_id = call.caller.required_person()

    async def fill(transaction: Transaction) -> None:
        await identities.forget(transaction, await transaction.person(person_id))

    call.spend(limits.PEOPLE)
    await call.commit(person_id, fill)


async def hide(call: Call, thing_id: str) -> None:
    person = call.caller.required_person()

    async def fill(transaction: Transaction) -> None:
        transaction.add(rows.hide(person, thing_id))

    if tokens.is_id(thing_id):
        await call.commit(person, fill)


async def save_rules(call: Call, named: NamedRules) -> None:
    person, saved = call.caller.required_person(), _checked(named)

    async def fill(transaction: Transaction) -> None:
        had = await transaction.query(lambda c: saved_rules.of_person(c, person))
        transaction.add(*saved_rules.save(person, had, saved))

    await call.commit(person, fill)


async def bring_rules(transaction: Transaction, person: str, sets: Iterable[NamedRules]) -> None:
    sound = []
    for named in sets:
        with suppress(SetupError):  # A damaged set must not keep the others out.
            sound.append(_checked(named))
    had = await transaction.query(lambda c: saved_rules.of_person(c, person))
    if len(had) < saved_rules.MAX_SETS:
        transaction.add(*saved_rules.bring(person, had, sound))


async def delete_rules(call: Call, game: str, name: str) -> None:
    person = call.caller.required_person()

    async def fill(transaction: Transaction) -> None:
        transaction.add(saved_rules.delete(person, game, name))

    await call.commit(person, fill)


async def _profile(call: Call) -> Profile:
    """Asking counts as a visit by the device that asks."""
    parlour, reading = call.parlour, call.reading()
    person = await reading.person(call.caller.required_person())
    own, rules, club_ids = await reading.query(
        lambda c: (
            devices.of_person(c, person.id),
            saved_rules.of_person(c, person.id),
            parlour.clubs.rows.ids_of_person(c, person.id),
        )
    )
    current = call.caller.device_id
    if any(d.id == current and reading.now - d.seen_at > _MARK_SEEN_SECONDS for d in own):
        await parlour.hub.database.write(person.id, [devices.mark_seen(current or "", reading.now)])
    clubs = [await reading.find(parlour.clubs, club_id) for club_id in club_ids]
    return {
        "id": person.id,
        "name": person.name,
        "face": person.face,
        "devices": [
            {
                "id": d.id,
                "label": d.label,
                "created": d.created_at,
                "seen": d.seen_at,
                "current": d.id == current,
            }
            for d in own
        ],
        "clubs": [my_club(c, person.id) for c in clubs if c and c.club.member_of(person.id)],
        "rules": [{"game": each.game, "name": each.name, "rules": each.rules} for each in rules],
    }


def _checked(named: NamedRules) -> SavedRules:
    rules = catalog.game(named.game).rules.from_options(named.rules)
    return SavedRules(named.game, named.name, rules.options())
