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
    text,
)

REVISION = "0001"

metadata = MetaData()


def _of_table(**options: Any) -> Column[Any]:
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), **options)


def _partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    condition = text(where)
    return Index(name, *columns, unique=unique, sqlite_where=condition, postgresql_where=condition)


#: Each table as it now stands.
tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("secret", LargeBinary, nullable=False),
    Column("seq", Integer, nullable=False),
    # Counts what changes without a new seq: chat, presence and nonces.
    Column("stirs", Integer, nullable=False),
    Column("terms", Text, nullable=False),
    Column("standing", Text, nullable=False),
    Column("nonce", Text),
    Column("nonce_seat", Integer),
    Column("played", Boolean, nullable=False),
    Column("since", Double, nullable=False),
    # When a bot or the timer must act.
    Column("due_at", Double),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    _partial_index("tables_due", "due_at", where="due_at IS NOT NULL"),
    _partial_index("tables_unplayed", "created_at", where="NOT played"),
)

#: One row for each seq, only ever appended. Its keys settle every race and every resend.
changes = Table(
    "changes",
    metadata,
    _of_table(primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("request", Text),
    # An event of the record, or nothing if only the terms changed.
    Column("event", Text),
    Column("at", Double, nullable=False),
    _partial_index(
        "changes_request", "table_id", "request", where="request IS NOT NULL", unique=True
    ),
    sqlite_with_rowid=False,
)

chat = Table(
    "chat",
    metadata,
    _of_table(primary_key=True),
    Column("request", Text, primary_key=True),
    # Microseconds since 1970.
    Column("id", BigInteger, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
)

#: Who is connected to each process, when there are several.
presence = Table(
    "presence",
    metadata,
    _of_table(primary_key=True),
    Column("process", Text, primary_key=True),
    Column("bearers", Text, nullable=False),
    Column("until", Double, nullable=False),
)

#: The review of a table's game, or of a record that someone opened.
reviews = Table(
    "reviews",
    metadata,
    Column("id", Text, primary_key=True),
    _of_table(index=True),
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
)

#: Score sheets for real dice.
planillas = Table(
    "planillas",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("host", Text, nullable=False),
    Column("sheet", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
)
