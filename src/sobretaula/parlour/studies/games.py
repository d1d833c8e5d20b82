"""One game of a collection: opening it, and saving its notes without losing anyone else's."""

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.studies import collecting, entries, players, rows
from sobretaula.parlour.studies.entries import Entry
from sobretaula.parlour.studies.rows import Collection, StoredGame
from sobretaula.parlour.studies.views import Destination, OpenedGame, SavedGame, collection_view


async def open_game(call: Call, game_id: str, language: str) -> OpenedGame:
    reading = call.reading()
    stored, collection = await _mine(reading, game_id, call.caller.required_person())
    call.spend(limits.THINKING, limits.file_cost(len(stored.pdn)))
    tree, message = await call.parlour.thinker.run(entries.opened, stored.pdn)
    names = await players.at_tables(reading, [stored.table_id], language)
    table = stored.table_id if stored.table_id in names else None
    return {
        **_saved(collection, stored),
        "tree": tree,
        "message": message.to_json() if message else None,
        "players": names[table] if table else (stored.first, stored.second),
        "table": table,
    }


async def save(
    call: Call, game_id: str, seen: str | None, entry: Entry, request_id: str | None
) -> SavedGame:
    """Replace the version that was `seen`; or with none, add a new game to the person's boards.

    Any other version is refused, so the sender must first take in what it has not seen.
    """
    person = call.caller.required_person()

    async def fill(transaction: Transaction) -> SavedGame:
        if seen is None and not await transaction.query(lambda c: rows.find_game(c, game_id)):
            return await _add_board(transaction, person, game_id, entry)
        stored, collection = await _mine(transaction, game_id, person)
        if stored.version != entry.version:  # Or else this is a resend.
            if stored.version != seen:
                raise ConflictError(Message("collections.changed"))
            kept = entry.without_names() if stored.table_id else entry
            transaction.add(*rows.save(stored, kept, transaction.now))
            transaction.size += max(len(entry.pdn) - len(stored.pdn), 0)
        now = stored._replace(version=entry.version, date=entry.date, line=entry.line)
        return _saved(collection, now)

    if (saved := await call.commit(person, fill, request_id)) is None:
        raise ConflictError(Message("collections.changed"))  # It was saved, and changed since.
    return saved


async def move(call: Call, game_id: str, to: Destination) -> None:
    person = call.caller.required_person()

    async def fill(transaction: Transaction) -> None:
        stored, _ = await _mine(transaction, game_id, person)
        if stored.collection != to.collection:
            collection = await collecting.to_fill(transaction, to.collection, person)
            last = await collecting.make_room(transaction, collection, 1, 0)
            transaction.add(rows.move(game_id, collection.id, last))

    await call.commit(person, fill, to.id)


async def delete(call: Call, game_id: str) -> None:
    person = call.caller.required_person()

    async def fill(transaction: Transaction) -> None:
        await _mine(transaction, game_id, person)
        transaction.add(rows.delete_game(game_id))

    await call.commit(person, fill)


async def pdn(call: Call, game_id: str, language: str) -> str:
    stored, _ = await _mine(call.reading(), game_id, call.caller.required_person())
    return await collecting.as_file(call, [(stored.pdn, stored.table_id)], language)


async def _mine(source: Source, game_id: str, person: str) -> tuple[StoredGame, Collection]:
    if stored := await source.query(lambda c: rows.find_game(c, game_id)):
        collection = await source.query(lambda c: rows.find(c, stored.collection))
        if collection and collection.person == person:
            return stored, collection
    raise NotFoundError(Message("collections.no_game"))


async def _add_board(
    transaction: Transaction, person: str, game_id: str, entry: Entry
) -> SavedGame:
    wanted = Collection(tokens.new_id(), person, None, rows.BOARDS)
    boards = await collecting.ensure(transaction, wanted)
    await collecting.add(transaction, boards, [(game_id, None, entry)])
    return {
        "collection": collection_view(boards),
        "version": entry.version,
        "date": entry.date,
        "has_first_line": True,
    }


def _saved(collection: Collection, stored: StoredGame) -> SavedGame:
    return {
        "collection": collection_view(collection),
        "version": stored.version,
        "date": stored.date,
        "has_first_line": stored.first_line == entries.digest(stored.line),
    }
