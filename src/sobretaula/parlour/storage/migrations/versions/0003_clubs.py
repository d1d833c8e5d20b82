"""Clubs, with their results, tournaments and screens."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _create_followed("club", *_texts("club", "listing", "ledger"))
    _create_followed("tournament", _of_club(nullable=False), *_texts("host", "tournament"))
    op.create_index("ix_tournaments_club", "tournaments", ["club"])
    op.create_table(
        "club_results",
        _of_club(primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("review_due", sa.Boolean, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
    )
    _index_some("club_results_review_due", "club_results", ["club", "number"], "review_due")
    figures = ("luck", "error", "mu", "sigma", "overall_mu", "overall_sigma")
    op.create_table(
        "club_entries",
        _of_club(primary_key=True),
        sa.Column("member", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("side", "place", "won")),
        sa.Column("score", sa.Integer),
        *(sa.Column(name, sa.Double) for name in figures),
        sqlite_with_rowid=False,
    )
    op.create_index("club_entries_result", "club_entries", ["club", "number"])
    op.create_table(
        "screens",
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, unique=True),
        sa.Column("until", sa.Double),
        _of_club(),
    )


def _create_followed(kind: str, *columns: sa.Column[Any]) -> None:
    """A table of how each thing stands, and the journal of its changes."""
    op.create_table(
        f"{kind}s",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        *columns,
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
    )
    journal, owner = f"{kind}_changes", f"{kind}_id"
    op.create_table(
        journal,
        _part_of(kind, owner, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("request", sa.Text),
        sa.Column("at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    _index_some(
        f"{journal}_request", journal, [owner, "request"], "request IS NOT NULL", unique=True
    )


def _index_some(
    name: str, table: str, columns: list[str], where: str, unique: bool = False
) -> None:
    some = sa.text(where)
    op.create_index(name, table, columns, unique=unique, sqlite_where=some, postgresql_where=some)


def _texts(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _of_club(**options: Any) -> sa.Column[Any]:
    return _part_of("club", "club", **options)


def _part_of(kind: str, name: str, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, sa.Text, sa.ForeignKey(f"{kind}s.id", ondelete="CASCADE"), **options)
