"""``sobretaula restore``: a backup in the database's place, keeping what was there."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from sobretaula.cli.console import say
from sobretaula.cli.serve import DatabaseOption
from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="help.restore.file")],
    database: DatabaseOption = None,
) -> None:
    from sobretaula.parlour.storage import opening
    from sobretaula.server.backups import database_lock, restoring

    url = opening.locate(database)
    try:
        with closing(database_lock.DatabaseLock(url)) as lock:
            lock.acquire()
            kept = restoring.restore(file, url)
    except database_lock.InUseError:
        raise ConflictError(Message("serve.stop_to_restore", name=opening.describe(url))) from None
    say(restoring.tell_restored(kept))
