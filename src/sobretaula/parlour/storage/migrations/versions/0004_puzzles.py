"""The puzzles that people have tried, and the mistakes that reviews find."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("reviews", sa.Column("mistakes", sa.Text))
    people = sa.Table("people", sa.MetaData(), sa.Column("id", sa.Text))
    op.create_table(
        "puzzles_tried",
        sa.Column(
            "person", sa.Text, sa.ForeignKey(people.c.id, ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("puzzle", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("missed", "solved")),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("first_at", "last_at")),
    )
