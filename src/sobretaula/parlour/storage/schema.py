"""The tables of the database. A change here needs a migration, and a new `REVISION`.

Times are seconds since 1970, and JSON is kept as text, so both databases hold the same values.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

REVISION = "0006"

metadata = MetaData()


def part_of(table: str, name: str, **options: Any) -> Column[Any]:
    """A column that names a row of another table, with which this row is deleted."""
    return Column(name, Text, ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def points_at(table: str, name: str, **options: Any) -> Column[Any]:
    """A column that names a row of another table, which cannot be deleted meanwhile."""
    return Column(name, Text, ForeignKey(f"{table}.id"), **options)


def partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    condition = text(where)
    return Index(name, *columns, unique=unique, sqlite_where=condition, postgresql_where=condition)


def journal(name: str, head: Table, *more: Column[Any]) -> Table:
    """One row for each seq of each row of `head`, only ever appended."""
    owner = f"{head.name.removesuffix('s')}_id"
    return Table(
        name,
        metadata,
        part_of(head.name, owner, primary_key=True),
        Column("seq", Integer, primary_key=True),
        *more,
        Column("at", Double, nullable=False),
        sqlite_with_rowid=False,
    )


#: Each table as it now stands.
tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("secret", LargeBinary, nullable=False),
    Column("seq", Integer, nullable=False),
    # Counts what changes without a new seq: chat, hints, and the nonces of pages that arrive.
    Column("chat_version", Integer, nullable=False),
    Column("terms", Text, nullable=False),
    Column("progress", Text, nullable=False),
    Column("nonce", Text),
    Column("nonce_seat", Integer),
    Column("played", Boolean, nullable=False),
    # In the parlour's time: when the wait for the next action began, and when the server must act
    # even if nobody is there.
    Column("since", Double, nullable=False),
    Column("due_at", Double),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("hinted", Boolean, nullable=False, server_default=false()),
    # See `tables/secrecy.py`.
    Column("position", BigInteger),
    partial_index("tables_due", "due_at", where="due_at IS NOT NULL"),
    partial_index("tables_unplayed", "created_at", where="NOT played"),
)

#: A change has an event of the record, unless only the terms changed.
changes = journal("changes", tables, Column("event", Text))

chat = Table(
    "chat",
    metadata,
    part_of("tables", "table_id", primary_key=True),
    # Microseconds since 1970.
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    points_at("people", "author", nullable=False, index=True),
    Column("text", Text, nullable=False),
)

#: The requests that have been carried out, by the id of what they changed.
done = Table(
    "done",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("request", Text, primary_key=True),
    Column("at", Double, nullable=False),
    sqlite_with_rowid=False,
)

#: Who is connected to each process, when there are several.
presence = Table(
    "presence",
    metadata,
    Column("topic", Text, primary_key=True),
    Column("process", Text, primary_key=True),
    Column("callers", Text, nullable=False),
    Column("until", Double, nullable=False),
)

#: The review of a table's game, or of a record that someone opened.
reviews = Table(
    "reviews",
    metadata,
    Column("id", Text, primary_key=True),
    part_of("tables", "table_id", index=True),
    Column("record", Text),
    # How many of the record's events it covers.
    Column("events", Integer, nullable=False),
    Column("progress", Double, nullable=False),
    # Whoever is making it, and until when.
    Column("lease", Text),
    Column("leased_until", Double, nullable=False),
    # JSON in gzip, and the version of the program that made it.
    Column("result", LargeBinary),
    Column("version", Text),
    Column("figures", Text),
    Column("created_at", Double, nullable=False),
    # People's faults, which come back to them as puzzles.
    Column("mistakes", Text),
)

#: Score sheets for real dice.
planillas = Table(
    "planillas",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("terms", Text, nullable=False),
    Column("sheet", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
)
planilla_changes = journal("planilla_changes", planillas)

#: One row, made at the first start. `live/parlour_time.py` explains its time.
parlour = Table(
    "parlour",
    metadata,
    Column("only", Integer, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),
    Column("secret", LargeBinary, nullable=False),
    Column("time", Double, nullable=False),
    Column("ticked", Double, nullable=False),
    Column("history", Text, nullable=False, server_default=""),
    # Rises when a person or a device changes, so that other processes read them again.
    Column("people_version", Integer, nullable=False, server_default="0"),
)

people = Table(
    "people",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("face", Text),
)

devices = Table(
    "devices",
    metadata,
    Column("id", Text, primary_key=True),
    part_of("people", "person", nullable=False, index=True),
    # As a hash, like every token and code.
    Column("token", Text, nullable=False, unique=True),
    Column("label", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("seen_at", Double, nullable=False),
    # For the token of a table or a planilla: the run of rematches that is all that it reaches,
    # and the device that asked for it, with which it is removed.
    Column("reach", Text, index=True),
    Column("made_by", Text),
)

#: Each person's latest code for linking another device, until it is spent.
device_links = Table(
    "device_links",
    metadata,
    part_of("people", "person", primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("until", Double, nullable=False),
)

#: Where a device has asked to be sent Web Push.
push_subscriptions = Table(
    "push_subscriptions",
    metadata,
    part_of("devices", "device", primary_key=True),
    Column("endpoint", Text, nullable=False, unique=True),
    # `told` lists the reminders that it has had, so that none is sent twice.
    *(Column(name, Text, nullable=False) for name in ("p256dh", "auth", "language", "told")),
)

house_rules = Table(
    "house_rules",
    metadata,
    part_of("people", "person", primary_key=True),
    Column("game", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("rules", Text, nullable=False),
)

puzzles_tried = Table(
    "puzzles_tried",
    metadata,
    part_of("people", "person", primary_key=True),
    Column("puzzle", Text, primary_key=True),
    Column("missed", Boolean, nullable=False),
    Column("solved", Boolean, nullable=False),
    Column("first_at", Double, nullable=False),
    Column("last_at", Double, nullable=False),
)

#: Finds all that points at a person. So nobody can be deleted while anything does.
holdings = Table(
    "holdings",
    metadata,
    points_at("people", "person", primary_key=True),
    Column("thing", Text, primary_key=True),
    # The person has taken it off their lists.
    Column("hidden", Boolean, nullable=False),
)

#: One row, with everyone who is asking to be let in somewhere.
doors = Table(
    "doors",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("waiting", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
)
door_changes = journal("door_changes", doors)

#: What a restore must do again, as ids alone. See `people/removals.py`.
removals = Table(
    "removals",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("other", Text),
    Column("at", Double, nullable=False),
)
