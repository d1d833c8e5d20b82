"""Alembic runs this, on the connection and in the transaction that `opening` gives it."""

from alembic import context

from sobretaula.parlour.storage.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
