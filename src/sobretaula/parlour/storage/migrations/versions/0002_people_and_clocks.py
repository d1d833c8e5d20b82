"""People and their devices, the parlour's own time, and a journal for planillas."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.alter_column("tables", "stirs", new_column_name="chat_version")
    op.alter_column("tables", "standing", new_column_name="progress")
    _link_rematches()
    with op.batch_alter_table("chat") as chat:
        chat.alter_column("seat", nullable=True)
        chat.add_column(sa.Column("author", sa.Text))
    op.create_index("chat_latest", "chat", ["table_id", "id"])
    op.create_index("ix_chat_author", "chat", ["author"])
    op.drop_table("presence")
    op.create_table(
        "presence",
        sa.Column("topic", sa.Text, primary_key=True),
        sa.Column("process", sa.Text, primary_key=True),
        sa.Column("callers", sa.Text, nullable=False),
        sa.Column("until", sa.Double, nullable=False),
    )
    op.create_table(
        "planilla_changes",
        _part_of("planillas", "planilla_id", primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("request", sa.Text),
        sa.Column("at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    given = sa.text("request IS NOT NULL")
    op.create_index(
        "planilla_changes_request",
        "planilla_changes",
        ["planilla_id", "request"],
        unique=True,
        sqlite_where=given,
        postgresql_where=given,
    )
    _journal_last_requests()
    op.create_table(
        "parlour",
        sa.Column("only", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("secret", sa.LargeBinary, nullable=False),
        sa.Column("time", sa.Double, nullable=False),
        sa.Column("ticked", sa.Double, nullable=False),
    )
    _create_people()


def _create_people() -> None:
    op.create_table(
        "people",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("id", sa.Text, primary_key=True),
        _part_of("people", "person", nullable=False, index=True),
        sa.Column("token", sa.Text, nullable=False, unique=True),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
    op.create_table(
        "device_links",
        _part_of("people", "person", primary_key=True),
        sa.Column("code", sa.Text, nullable=False, unique=True),
        sa.Column("until", sa.Double, nullable=False),
    )
    op.create_table(
        "house_rules",
        _part_of("people", "person", primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("rules", sa.Text, nullable=False),
    )
    op.create_table(
        "holdings",
        sa.Column("person", sa.Text, primary_key=True),
        sa.Column("thing", sa.Text, primary_key=True),
        sa.Column("hidden", sa.Boolean, nullable=False),
    )


def _link_rematches() -> None:
    """A rematch learns which table it follows, and a table forgets a rematch that was deleted."""
    connection = op.get_bind()
    tables = sa.table("tables", sa.column("id"), sa.column("terms"))

    def change(table_id: str, **fields: str | None) -> bool:
        this = tables.c.id == table_id
        terms = connection.scalar(sa.select(tables.c.terms).where(this))
        if terms is not None:
            changed = json.dumps(json.loads(terms) | fields)
            connection.execute(tables.update().where(this).values(terms=changed))
        return terms is not None

    with_rematch = sa.select(tables).where(tables.c.terms.like('%"rematch":%'))
    for table_id, terms in connection.execute(with_rematch).all():
        rematch = json.loads(terms).get("rematch")
        if rematch and not change(rematch, previous=table_id):
            change(table_id, rematch=None)


def _journal_last_requests() -> None:
    """A planilla kept only its last request, by which a resend is still known."""
    connection = op.get_bind()
    names = ("planilla_id", "seq", "request", "at")
    journal = sa.table("planilla_changes", *map(sa.column, names))
    stored = connection.execute(sa.text("SELECT id, seq, sheet, updated_at FROM planillas")).all()
    for planilla_id, seq, sheet, at in stored:
        if request := json.loads(sheet).get("request"):
            connection.execute(journal.insert().values((planilla_id, seq, request, at)))


def _part_of(table: str, name: str, **options: bool) -> sa.Column[str]:
    whole = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Text, whole, **options)  # type: ignore[arg-type]
