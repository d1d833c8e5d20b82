"""Collections and their games in the database."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, func, select

from sobretaula.parlour.storage.database import Statement
from sobretaula.parlour.storage.study_schema import collections, games, texts
from sobretaula.parlour.studies.entries import Entry, Result, digest

#: A collection with a source is made when it is needed, and a person has one for each at most. The
#: sources are the games begun on the analysis board, those played here, and any club's id.
BOARDS, PLAYED = "boards", "played"

_THIS_COLLECTION, _THIS_GAME = (t.c.id == bindparam("this") for t in (collections, games))
_IN_COLLECTION = games.c.collection == bindparam("this")
_CREATE, _ADD_GAME, _ADD_TEXT = collections.insert(), games.insert(), texts.insert()
_UPDATE = collections.update().where(_THIS_COLLECTION)
_DELETE = collections.delete().where(_THIS_COLLECTION)
_UPDATE_GAME, _DELETE_GAME = games.update().where(_THIS_GAME), games.delete().where(_THIS_GAME)
_DELETE_FIRST = games.delete().where(_IN_COLLECTION, games.c.number <= bindparam("last"))
_MOVE_ALL = (
    games.update()
    .where(_IN_COLLECTION)
    .values(collection=bindparam("to"), number=games.c.number + bindparam("after"))
)
# If another process has saved meanwhile the version becomes NULL, which loses the race.
_UPDATE_TEXT = (
    texts.update()
    .where(texts.c.game == bindparam("this"))
    .values(version=case((texts.c.version == bindparam("seen"), bindparam("next"))))
)
_SIZE = select(func.count()).where(games.c.collection == collections.c.id).scalar_subquery()


class Collection(NamedTuple):
    id: str
    person: str
    name: str | None
    source: str | None

    @property
    def is_mirror(self) -> bool:
        """Whether it follows the games that are played in this parlour."""
        return self.source not in (None, BOARDS)


class StoredGame(NamedTuple):
    id: str
    collection: str
    table_id: str | None
    first: str
    second: str
    date: str
    line: bytes
    version: str
    first_line: str
    pdn: str


class Copy(NamedTuple):
    """A game of this parlour, in a collection."""

    id: str
    table_id: str
    result: Result
    edited_at: float | None


_COLLECTIONS = select(*collections.c[Collection._fields])
_GAMES = games.join(texts)


def create(collection: Collection, now: float) -> Statement:
    return _CREATE, collection._asdict() | {"created_at": now}


def rename(collection: str, name: str) -> Statement:
    return _UPDATE, {"this": collection, "name": name}


def delete(collection: str) -> Statement:
    return _DELETE, {"this": collection}


def add(
    collection: str, after: int, added: Sequence[tuple[str, str | None, Entry]]
) -> list[Statement]:
    """Each has its id and its table. `after` is the collection's last number."""
    summaries: list[Statement] = []
    whole: list[Statement] = []
    for number, (game, table, entry) in enumerate(added, after + 1):
        place = {"collection": collection, "number": number, "id": game, "table_id": table}
        summaries.append((_ADD_GAME, place | _summary(entry)))
        hashes = {"version": entry.version, "first_line": digest(entry.line)}
        whole.append((_ADD_TEXT, {"game": game, "pdn": entry.pdn} | hashes))
    return summaries + whole


def save(stored: StoredGame, entry: Entry, now: float) -> list[Statement]:
    text = {"seen": stored.version, "next": entry.version, "pdn": entry.pdn, "edited_at": now}
    this = {"this": stored.id}
    return [(_UPDATE_TEXT, this | text), (_UPDATE_GAME, this | _summary(entry))]


def move(game: str, collection: str, after: int) -> Statement:
    return _UPDATE_GAME, {"this": game, "collection": collection, "number": after + 1}


def delete_game(game: str) -> Statement:
    return _DELETE_GAME, {"this": game}


def delete_games(collection: str, last: int) -> Statement:
    """Those up to this number."""
    return _DELETE_FIRST, {"this": collection, "last": last}


def find(connection: Connection, collection: str) -> Collection | None:
    row = connection.execute(_COLLECTIONS.filter_by(id=collection)).first()
    return Collection(*row) if row else None


def of_person(connection: Connection, person: str) -> dict[Collection, int]:
    """The oldest first, each with its number of games."""
    query = _COLLECTIONS.add_columns(_SIZE).where(collections.c.person == person)
    found = connection.execute(query.order_by(collections.c.created_at, collections.c.id))
    return {Collection(*fields): size for *fields, size in found}


def last_number(connection: Connection, collection: str) -> int:
    return connection.scalar(select(func.max(games.c.number)).filter_by(collection=collection)) or 0


def numbers(connection: Connection, collection: str) -> Sequence[int]:
    query = select(games.c.number).filter_by(collection=collection).order_by(games.c.number)
    return connection.scalars(query).all()


def find_game(connection: Connection, game: str) -> StoredGame | None:
    columns = (games.c[name] if name in games.c else texts.c[name] for name in StoredGame._fields)
    row = connection.execute(select(*columns).select_from(_GAMES).where(games.c.id == game)).first()
    return StoredGame(*row) if row else None


def texts_of(connection: Connection, collection: str) -> list[tuple[str, str | None]]:
    """Each game's PDN and its table, in order."""
    query = select(texts.c.pdn, games.c.table_id).select_from(_GAMES).order_by(games.c.number)
    found = connection.execute(query.where(games.c.collection == collection))
    return [(pdn, table) for pdn, table in found]


def copies(connection: Connection, collection: str) -> list[Copy]:
    query = select(*games.c["id", "table_id", "result"], texts.c.edited_at).select_from(_GAMES)
    query = query.where(games.c.collection == collection, games.c.table_id.is_not(None))
    return [Copy._make(row) for row in connection.execute(query)]


def merged(connection: Connection, old: str, new: str) -> list[Statement]:
    """`new` gets all of `old`'s. Two collections with one source become one."""
    had = {each.source: each.id for each in of_person(connection, new) if each.source}
    statements: list[Statement] = []
    for each in of_person(connection, old):
        if (kept := had.get(each.source or "")) is None:
            statements.append((_UPDATE, {"this": each.id, "person": new}))
            continue
        statements += map(
            delete_game, _spare(copies(connection, kept), copies(connection, each.id))
        )
        moved = {"this": each.id, "to": kept, "after": last_number(connection, kept)}
        statements += [(_MOVE_ALL, moved), delete(each.id)]
    return statements


def _spare(ours: list[Copy], theirs: list[Copy]) -> Iterable[str]:
    """Of two copies of one game, one with no notes."""
    by_table = {copy.table_id: copy for copy in ours}
    for copy in theirs:
        if twin := by_table.get(copy.table_id):
            yield from [each.id for each in (copy, twin) if each.edited_at is None][:1]


def _summary(entry: Entry) -> dict[str, object]:
    return {name: value for name, value in entry._asdict().items() if name != "pdn"}
