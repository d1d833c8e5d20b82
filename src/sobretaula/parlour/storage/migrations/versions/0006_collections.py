"""People's collections of games."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "collections",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("person", sa.Text, _part_of("people"), nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("source", sa.Text),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.UniqueConstraint("person", "source", name="collections_source"),
    )
    shown = ("first", "second", "event", "date", "players_sought", "event_sought", "result")
    op.create_table(
        "collection_games",
        sa.Column("collection", sa.Text, _part_of("collections"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("table_id", sa.Text),
        *(sa.Column(name, sa.Text, nullable=False) for name in shown),
        sa.Column("line", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "collection_texts",
        sa.Column("game", sa.Text, _part_of("collection_games"), primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("version", "first_line")),
        sa.Column("edited_at", sa.Double),
        sa.Column("pdn", sa.Text, nullable=False),
    )


def _part_of(name: str) -> sa.ForeignKey:
    table = sa.Table(name, sa.MetaData(), sa.Column("id", sa.Text))
    return sa.ForeignKey(table.c.id, ondelete="CASCADE")
