"""The tables of the database that hold collections of games. See `schema` for the conventions."""

from sqlalchemy import Column, Double, Integer, LargeBinary, Table, Text, UniqueConstraint

from sobretaula.parlour.storage.schema import metadata, part_of

collections = Table(
    "collections",
    metadata,
    Column("id", Text, primary_key=True),
    part_of("people", "person", nullable=False),
    # One has a name that was typed, or else a source. See `studies/rows.py`.
    Column("name", Text),
    Column("source", Text),
    Column("created_at", Double, nullable=False),
    UniqueConstraint("person", "source", name="collections_source"),
)

#: What a list shows of each game and a search looks at, all derived from its text. A search reads
#: every row of a collection, so they are short and lie together.
games = Table(
    "collection_games",
    metadata,
    part_of("collections", "collection", primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False, unique=True),
    # The table that it was played at, which alone knows who played. It may have been deleted.
    Column("table_id", Text),
    *(Column(name, Text, nullable=False) for name in ("first", "second", "event", "date")),
    # The names and the event without case or accents.
    *(Column(name, Text, nullable=False) for name in ("players_sought", "event_sought")),
    Column("result", Text, nullable=False),
    # The positions of the main line. See `studies/entries.py`.
    Column("line", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

texts = Table(
    "collection_texts",
    metadata,
    part_of("collection_games", "game", primary_key=True),
    # Hashes: of the text, and of the main line as it was when the game was added.
    Column("version", Text, nullable=False),
    Column("first_line", Text, nullable=False),
    Column("edited_at", Double),
    Column("pdn", Text, nullable=False),
)
