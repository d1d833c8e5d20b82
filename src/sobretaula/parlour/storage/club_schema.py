"""The tables of the database that hold clubs. See `schema` for the conventions."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, Table, Text

from sobretaula.parlour.storage.schema import journal, metadata, part_of, partial_index

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seq", Integer, nullable=False),
    # Its members and settings; its open tables and its tournaments; and how far its results go.
    Column("club", Text, nullable=False),
    Column("listing", Text, nullable=False),
    Column("ledger", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
)
club_changes = journal("club_changes", clubs)

#: Nothing here refers to a table by a foreign key, so deleting one erases no result.
results = Table(
    "club_results",
    metadata,
    part_of("clubs", "club", primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False, unique=True),
    Column("game", Text, nullable=False),
    Column("at", Double, nullable=False),
    # Its place in the order of play. See `Result.played_order`.
    Column("played_order", BigInteger, nullable=False, server_default="0"),
    Column("review_due", Boolean, nullable=False),
    Column("result", Text, nullable=False),
    Index("club_results_played_order", "club", "played_order"),
    partial_index("club_results_review_due", "club", "number", where="review_due"),
)

#: Each member's part in each result that is not void. It is all derived from the results.
entries = Table(
    "club_entries",
    metadata,
    part_of("clubs", "club", primary_key=True),
    Column("member", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("game", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("played_order", BigInteger, nullable=False, server_default="0"),
    Column("side", Integer, nullable=False),
    Column("place", Integer, nullable=False),
    # 1 or 0, to be summed.
    Column("won", Integer, nullable=False),
    Column("score", Integer),
    Column("luck", Double),
    Column("error", Double),
    # The ratings after a rated game: in that game, and overall.
    Column("mu", Double),
    Column("sigma", Double),
    Column("overall_mu", Double),
    Column("overall_sigma", Double),
    Index("club_entries_result", "club", "number"),
    sqlite_with_rowid=False,
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    part_of("clubs", "club", nullable=False, index=True),
    Column("seq", Integer, nullable=False),
    Column("tournament", Text, nullable=False),
    Column("public_code", Text, nullable=False, server_default="", index=True),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
)
tournament_changes = journal("tournament_changes", tournaments)

#: A television, from when it asks for a code. Its club says whether it may still read.
screens = Table(
    "screens",
    metadata,
    Column("token", Text, primary_key=True),
    Column("code", Text, unique=True),
    Column("until", Double),
    part_of("clubs", "club"),
)
