"""A person's collections: making, filling, downloading and deleting them. Nobody else sees one."""

from collections.abc import Sequence

from sobretaula.core.errors import ConflictError, NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.studies import entries, players, rows
from sobretaula.parlour.studies.entries import Entry
from sobretaula.parlour.studies.rows import Collection
from sobretaula.parlour.studies.views import (
    AddedGames,
    CollectionName,
    ExportedCollection,
    MyCollections,
    collection_view,
)

MAX_COLLECTIONS = 100
#: In one collection, which a search reads from end to end; and in all of a person's.
MAX_GAMES, MAX_GAMES_IN_ALL = 50_000, 100_000

#: Every table waits while a commit is written, so a large collection is deleted in parts.
_GAMES_A_COMMIT = 1000
#: Downloading so many games is as much work as a hint.
_GAMES_A_HINT = 100


async def mine(source: Source, collection_id: str, person: str) -> Collection:
    found = await source.query(lambda c: rows.find(c, collection_id))
    if not found or found.person != person:
        raise NotFoundError(Message("collections.not_found"))
    return found


async def listed(call: Call) -> MyCollections:
    person = call.caller.required_person()
    sizes = await call.reading().query(lambda c: rows.of_person(c, person))
    return {"collections": [{**collection_view(each), "games": n} for each, n in sizes.items()]}


async def create(call: Call, name: str | None, source: str | None, request_id: str | None) -> str:
    """Gives its id: that of the one that they have, if it is for the same source."""
    person = call.caller.required_person()
    new = Collection(call.made_for("collection", request_id)[0], person, name, source)
    made = await call.commit(person, lambda t: ensure(t, new), request_id)
    return (made or new).id


async def ensure(transaction: Transaction, new: Collection) -> Collection:
    had = await transaction.query(lambda c: rows.of_person(c, new.person))
    for each in had:
        if each.id == new.id or (new.source and each.source == new.source):
            return each
    if len(had) >= MAX_COLLECTIONS and new.source != rows.BOARDS:
        raise ConflictError(Message("collections.too_many", limit=MAX_COLLECTIONS))
    transaction.add(rows.create(new, transaction.now))
    return new


async def rename(call: Call, collection_id: str, new: CollectionName) -> None:
    person = call.caller.required_person()

    async def fill(transaction: Transaction) -> None:
        if (await mine(transaction, collection_id, person)).source:
            raise ConflictError(Message("collections.fixed_name"))
        transaction.add(rows.rename(collection_id, new.name))

    await call.commit(person, fill, new.id)


async def delete(call: Call, collection_id: str) -> None:
    person, reading = call.caller.required_person(), call.reading()
    await mine(reading, collection_id, person)
    numbers = await reading.query(lambda c: rows.numbers(c, collection_id))
    parts = [rows.delete_games(collection_id, n) for n in numbers[_GAMES_A_COMMIT::_GAMES_A_COMMIT]]
    for statement in (*parts, rows.delete(collection_id)):
        await call.parlour.hub.database.write(person, [statement])


async def add_file(
    call: Call, collection_id: str, file: entries.ReadFile, request_id: str | None
) -> AddedGames:
    """All of a file's games are added, or none."""
    person = call.caller.required_person()
    ids = [call.made_for(f"game {n}", request_id)[0] for n in range(len(file.entries))]

    async def fill(transaction: Transaction) -> None:
        collection = await to_fill(transaction, collection_id, person)
        added = [(game, None, entry) for game, entry in zip(ids, file.entries, strict=True)]
        await add(transaction, collection, added)

    await call.commit(person, fill, request_id)
    left_out = [why.to_json() for why in file.left_out]
    return {"first": next(iter(ids), None), "added": len(ids), "left_out": left_out}


async def to_fill(source: Source, collection_id: str, person: str) -> Collection:
    """One of theirs in which they may put any game."""
    collection = await mine(source, collection_id, person)
    if collection.is_mirror:
        raise ConflictError(Message("collections.fills_itself"))
    return collection


async def add(
    transaction: Transaction, collection: Collection, added: Sequence[tuple[str, str | None, Entry]]
) -> None:
    """Each game has its id, and its table if it was played here."""
    last = await make_room(transaction, collection, len(added), len(added))
    transaction.add(*rows.add(collection.id, last, added))
    transaction.size += sum(len(entry.line) for *_, entry in added)


async def make_room(source: Source, collection: Collection, more: int, more_in_all: int) -> int:
    """Refuse what would pass a limit. Gives the number of the collection's last game."""
    sizes, last = await source.query(
        lambda c: (rows.of_person(c, collection.person), rows.last_number(c, collection.id))
    )
    if more and sizes.get(collection, 0) + more > MAX_GAMES:
        raise ConflictError(Message("collections.full", limit=MAX_GAMES))
    if more_in_all and sum(sizes.values()) + more_in_all > MAX_GAMES_IN_ALL:
        raise ConflictError(Message("collections.all_full", limit=MAX_GAMES_IN_ALL))
    return last


async def pdn(call: Call, collection_id: str, language: str) -> str:
    reading = call.reading()
    await mine(reading, collection_id, call.caller.required_person())
    games = await reading.query(lambda c: rows.texts_of(c, collection_id))
    return await as_file(call, games, language)


async def exported(call: Call) -> list[ExportedCollection]:
    person = call.caller.required_person()
    had = await call.reading().query(lambda c: rows.of_person(c, person))
    return [{**collection_view(each), "pdn": await pdn(call, each.id, "en")} for each in had]


async def as_file(call: Call, games: Sequence[tuple[str, str | None]], language: str) -> str:
    """From each game's PDN and its table. Those played here get their players' names."""
    call.spend(limits.THINKING, 1 + len(games) / _GAMES_A_HINT)
    names = await players.at_tables(call.reading(), (table for _, table in games), language)
    played = [(text, names[table]) for text, table in games if table in names]
    named = iter(await call.parlour.thinker.run(entries.with_names, played) if played else ())
    return "\n".join(next(named) if table in names else text for text, table in games)
