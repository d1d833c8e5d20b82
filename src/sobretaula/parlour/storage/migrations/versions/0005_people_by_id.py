"""Everything points at people by id, and one table knows every request that has been done."""

import json
import time

import sqlalchemy as sa
from alembic import op

from sobretaula.core import tokens
from sobretaula.parlour.storage.migrations import announced_places
from sobretaula.parlour.storage.migrations.people_by_id import Conversion

revision = "0005"
down_revision = "0004"

_JOURNALS = {
    "changes": "table_id",
    "planilla_changes": "planilla_id",
    "club_changes": "club_id",
    "tournament_changes": "tournament_id",
}
_RESENT_WITHIN_SECONDS = 60 * 24 * 3600


def upgrade() -> None:
    conversion = Conversion(op.get_bind())
    _change_columns()
    _create_tables()
    _gather_requests()
    conversion.write()
    _rate_in_order_of_play()
    _keep_announced_places()
    op.execute(sa.text("UPDATE parlour SET history = :new").bindparams(new=tokens.new_id()))
    op.execute("""UPDATE tables SET position = -1 WHERE progress LIKE '%"playing"%'""")
    # These hold their players' names, and are made again when asked for.
    op.execute("UPDATE reviews SET result = NULL WHERE table_id IS NOT NULL")


def _change_columns() -> None:
    op.add_column(
        "tables", sa.Column("hinted", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("tables", sa.Column("position", sa.BigInteger))
    op.alter_column("planillas", "host", new_column_name="terms")
    op.drop_column("tournaments", "host")
    op.add_column(
        "tournaments", sa.Column("public_code", sa.Text, nullable=False, server_default="")
    )
    op.create_index("ix_tournaments_public_code", "tournaments", ["public_code"])
    op.add_column("parlour", sa.Column("history", sa.Text, nullable=False, server_default=""))
    op.add_column(
        "parlour", sa.Column("people_version", sa.Integer, nullable=False, server_default="0")
    )
    op.add_column("people", sa.Column("face", sa.Text))
    op.add_column("devices", sa.Column("reach", sa.Text))
    op.add_column("devices", sa.Column("made_by", sa.Text))
    op.create_index("ix_devices_reach", "devices", ["reach"])


def _create_tables() -> None:
    people = sa.Table("people", sa.MetaData(), sa.Column("id", sa.Text))
    op.drop_table("chat")
    op.create_table(
        "chat",
        sa.Column(
            "table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("author", sa.Text, sa.ForeignKey(people.c.id), nullable=False, index=True),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.drop_table("holdings")
    op.create_table(
        "holdings",
        sa.Column("person", sa.Text, sa.ForeignKey(people.c.id), primary_key=True),
        sa.Column("thing", sa.Text, primary_key=True),
        sa.Column("hidden", sa.Boolean, nullable=False),
    )
    op.create_table(
        "doors",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("waiting", sa.Text, nullable=False),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("created_at", "updated_at")),
    )
    op.create_table(
        "door_changes",
        sa.Column(
            "door_id", sa.Text, sa.ForeignKey("doors.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "push_subscriptions",
        sa.Column(
            "device", sa.Text, sa.ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("endpoint", sa.Text, nullable=False, unique=True),
        *(sa.Column(n, sa.Text, nullable=False) for n in ("p256dh", "auth", "language", "told")),
    )
    op.create_table(
        "removals",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("kind", "subject")),
        sa.Column("other", sa.Text),
        sa.Column("at", sa.Double, nullable=False),
    )


def _gather_requests() -> None:
    op.create_table(
        "done",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("subject", "request")),
        sa.Column("at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    since = time.time() - _RESENT_WITHIN_SECONDS
    for journal, owner in _JOURNALS.items():
        recent = (
            f"SELECT {owner}, request, at FROM {journal} WHERE request IS NOT NULL AND at > :since"
        )
        op.execute(sa.text(f"INSERT INTO done {recent}").bindparams(since=since))
        op.drop_index(f"{journal}_request", journal)
        op.drop_column(journal, "request")


def _rate_in_order_of_play() -> None:
    """Every rating is worked out again, when its club's figures are next read."""
    bind = op.get_bind()
    second = "CAST(at AS INTEGER)" if bind.dialect.name == "sqlite" else "CAST(floor(at) AS BIGINT)"
    for table in ("club_results", "club_entries"):
        op.add_column(
            table, sa.Column("played_order", sa.BigInteger, nullable=False, server_default="0")
        )
        op.execute(f"UPDATE {table} SET played_order = {second} * {2**30} + number")
    op.create_index("club_results_played_order", "club_results", ["club", "played_order"])
    change = sa.text("UPDATE clubs SET ledger = :ledger WHERE id = :id")
    for club in bind.execute(sa.text("SELECT id, ledger FROM clubs")).all():
        ledger = json.dumps(json.loads(club.ledger) | {"rated": 0})
        bind.execute(change, {"id": club.id, "ledger": ledger})


def _keep_announced_places() -> None:
    bind = op.get_bind()
    listings = map(json.loads, bind.scalars(sa.text("SELECT listing FROM clubs")).all())
    over = {t["id"] for listing in listings for t in listing.get("tournaments", ()) if t["over"]}
    change = sa.text("UPDATE tournaments SET tournament = :tournament WHERE id = :id")
    for row in bind.execute(sa.text("SELECT id, tournament FROM tournaments")).all():
        if row.id in over:
            tournament = json.loads(row.tournament)
            tournament["announced"] = announced_places.standings(tournament)
            bind.execute(change, {"id": row.id, "tournament": json.dumps(tournament)})
