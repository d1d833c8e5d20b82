"""The database: SQLite or PostgreSQL, through the same code."""

# Whoever copies or checks a database goes through `schema.metadata`, which must have every table.
from sobretaula.parlour.storage import club_schema as club_schema
from sobretaula.parlour.storage import study_schema as study_schema
