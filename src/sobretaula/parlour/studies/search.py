"""Finding games in a collection, and what was played in a position and how it scored."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import (
    ColumnElement,
    Connection,
    LargeBinary,
    RowMapping,
    Text,
    and_,
    bindparam,
    cast,
    func,
    literal,
    select,
    true,
)

from sobretaula.core.errors import SetupError, quoted
from sobretaula.core.text import searchable
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call, Source
from sobretaula.parlour.storage.study_schema import games
from sobretaula.parlour.studies import collecting, entries, players, positions, rows
from sobretaula.parlour.studies.entries import KEY_BYTES
from sobretaula.parlour.studies.replaying import replayed
from sobretaula.parlour.studies.views import Branch, FoundGame, FoundGames, GameSearch

PAGE = 50

#: Reading so many games is as much work as a hint.
_GAMES_A_HINT = 10_000


async def search(call: Call, collection_id: str, asked: GameSearch) -> FoundGames:
    reading = call.reading()
    collection = await collecting.mine(reading, collection_id, call.caller.required_person())
    size = await reading.query(lambda c: rows.last_number(c, collection_id))
    call.spend(limits.THINKING, 1 + min(size, collecting.MAX_GAMES) / _GAMES_A_HINT)
    fits = and_(
        games.c.collection == collection_id,
        *_conditions(asked),
        *await _by_player(reading, collection_id, asked),
    )
    key, moves = b"", dict[bytes, str]()
    if asked.position:
        here, after = await replayed(positions.with_successors, asked.position, call)
        key, moves = entries.key_of(here), {entries.key_of(p): move for move, p in after.items()}
    numbers, tallies = await reading.query(lambda c: _scan(c, fits, key))
    # A file keeps its order, and elsewhere the latest come first.
    shown = sorted(numbers, reverse=bool(collection.source))[asked.skip : asked.skip + PAGE]
    page = await reading.query(lambda c: _page(c, collection_id, shown))
    names = await players.at_tables(reading, (row["table_id"] for row in page), asked.language)
    return {
        "count": len(numbers),
        "games": [_listed(row, names, key) for row in page],
        "moves": _branches(tallies, moves),
    }


def _conditions(asked: GameSearch) -> Iterator[ColumnElement[bool]]:
    for word in searchable(asked.event).split():
        yield games.c.event_sought.contains(word, autoescape=True)
    if asked.since.strip() or asked.until.strip():
        yield games.c.date.between(_day(asked.since, "00") or "0", _day(asked.until, "99") or "A")
    if asked.result:
        yield games.c.result == asked.result


def _day(typed: str, unknown: str) -> str:
    day = entries.day_of(typed, unknown)
    if typed.strip() and not day:
        raise SetupError(Message("collections.bad_date", text=quoted(typed)))
    return day


async def _by_player(
    source: Source, collection_id: str, asked: GameSearch
) -> list[ColumnElement[bool]]:
    """A file's players are in the game's row. Those of a game played here are looked up."""
    words = searchable(asked.player).split()
    if not words:
        return []
    query = select(games.c.table_id).filter_by(collection=collection_id)
    tables = await source.query(
        lambda c: c.scalars(query.where(games.c.table_id.is_not(None))).all()
    )
    names = await players.at_tables(source, tables, asked.language)
    sought = {table: searchable(" ".join(both)) for table, both in names.items()}
    theirs = [table for table, text in sought.items() if all(word in text for word in words)]
    in_row = and_(*(games.c.players_sought.contains(word, autoescape=True) for word in words))
    # Written into the query, since there may be more than a database takes as parameters.
    return [in_row | games.c.table_id.in_(bindparam("theirs", theirs, literal_execute=True))]


def _scan(
    connection: Connection, fits: ColumnElement[bool], key: bytes
) -> tuple[list[int], dict[bytes, Counter[str]]]:
    """The numbers of the games that fit and have `key`; and their results, by the key after it.

    It reads the collection once. Both come as one text each, since GROUP BY takes three times as
    long in SQLite, and so does fetching a row for each game.
    """
    is_sqlite = connection.dialect.name == "sqlite"
    index_of = func.instr if is_sqlite else func.pg_catalog.position
    place = index_of(games.c.line, bindparam("key", key, LargeBinary))
    following = func.substr(games.c.line, place + KEY_BYTES, KEY_BYTES)
    in_hex = func.hex(following) if is_sqlite else func.encode(following, "hex")
    told = games.c.result + ":" + in_hex if key else literal("")
    number = cast(games.c.number, Text)
    query = select(func.aggregate_strings(number, " "), func.aggregate_strings(told, " "))
    numbers, results = connection.execute(query.where(fits, place > 0 if key else true())).one()
    tallies: dict[bytes, Counter[str]] = defaultdict(Counter)
    for text, count in Counter((results or "").split()).items():
        result, _, after = text.partition(":")
        tallies[bytes.fromhex(after)][result] = count
    return list(map(int, (numbers or "").split())), tallies


def _page(connection: Connection, collection_id: str, numbers: list[int]) -> list[RowMapping]:
    query = games.select().where(games.c.collection == collection_id, games.c.number.in_(numbers))
    return sorted(connection.execute(query).mappings(), key=lambda r: numbers.index(r["number"]))


def _listed(row: RowMapping, names: Mapping[str, Sequence[str]], key: bytes) -> FoundGame:
    return {
        "id": row["id"],
        "players": names.get(row["table_id"], (row["first"], row["second"])),
        "event": row["event"],
        "date": row["date"],
        "result": row["result"],
        "ply": max(row["line"].find(key), 0) // KEY_BYTES,
    }


def _branches(tallies: Mapping[bytes, Counter[str]], moves: Mapping[bytes, str]) -> list[Branch]:
    branches = [
        Branch(
            move=move,
            games=tally.total(),
            first=tally["first"],
            draw=tally["draw"],
            second=tally["second"],
        )
        for key, move in moves.items()
        if (tally := tallies.get(key))
    ]
    return sorted(branches, key=lambda branch: -branch["games"])
