"""Whether games can be stored just now."""

import shutil
from contextlib import suppress

from sqlalchemy import Connection, text

from sobretaula.core.errors import UnavailableError
from sobretaula.locales import Message
from sobretaula.parlour.storage.database import Database
from sobretaula.parlour.storage.opening import file_of

#: With less, a small write may fit where an action does not.
_SPARE_BYTES = 2**20
_REWRITE = text("UPDATE alembic_version SET version_num = version_num")


async def check_health(database: Database) -> None:
    """Really write to the database, and raise `UnavailableError` with the reason if that fails."""
    if path := file_of(database.engine.url):
        with suppress(OSError):
            if shutil.disk_usage(path.parent).free < _SPARE_BYTES:
                raise UnavailableError(Message("database.disk_full"))
    await database.transact(_rewrite)


def _rewrite(connection: Connection) -> None:
    connection.execute(_REWRITE)
