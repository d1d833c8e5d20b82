"""Tables, their changes, chat, presence, reviews and planillas."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Text, primary_key=True),
        *_required(secret=sa.LargeBinary, seq=sa.Integer, stirs=sa.Integer),
        *_required(terms=sa.Text, standing=sa.Text, played=sa.Boolean, since=sa.Double),
        *_required(created_at=sa.Double, updated_at=sa.Double),
        sa.Column("nonce", sa.Text),
        sa.Column("nonce_seat", sa.Integer),
        sa.Column("due_at", sa.Double),
    )
    op.create_index("tables_due", "tables", ["due_at"], **_where("due_at IS NOT NULL"))
    op.create_index("tables_unplayed", "tables", ["created_at"], **_where("NOT played"))
    op.create_table(
        "changes",
        _of_table(primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("request", sa.Text),
        sa.Column("event", sa.Text),
        *_required(at=sa.Double),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "changes_request",
        "changes",
        ["table_id", "request"],
        unique=True,
        **_where("request IS NOT NULL"),
    )
    op.create_table(
        "chat",
        _of_table(primary_key=True),
        sa.Column("request", sa.Text, primary_key=True),
        *_required(id=sa.BigInteger, seat=sa.Integer, name=sa.Text, text=sa.Text),
    )
    op.create_table(
        "presence",
        _of_table(primary_key=True),
        sa.Column("process", sa.Text, primary_key=True),
        *_required(bearers=sa.Text, until=sa.Double),
    )
    op.create_table(
        "reviews",
        sa.Column("id", sa.Text, primary_key=True),
        _of_table(index=True),
        sa.Column("record", sa.Text),
        *_required(events=sa.Integer, progress=sa.Double, leased_until=sa.Double),
        sa.Column("lease", sa.Text),
        sa.Column("result", sa.LargeBinary),
        sa.Column("version", sa.Text),
        sa.Column("figures", sa.Text),
        *_required(created_at=sa.Double),
    )
    op.create_table(
        "planillas",
        sa.Column("id", sa.Text, primary_key=True),
        *_required(seq=sa.Integer, host=sa.Text, sheet=sa.Text),
        *_required(created_at=sa.Double, updated_at=sa.Double),
    )


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _of_table(**options: Any) -> sa.Column[Any]:
    return sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), **options)


def _where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": sa.text(condition), "postgresql_where": sa.text(condition)}
