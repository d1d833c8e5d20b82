"""``sobretaula copy``: a whole parlour into an empty database, such as PostgreSQL."""

from typing import Annotated

import typer

from sobretaula.cli.console import say
from sobretaula.cli.serve import DatabaseOption
from sobretaula.locales import Message


def copy(
    target: Annotated[str, typer.Argument(metavar="PATH|URL", help="help.copy.target")],
    database: DatabaseOption = None,
) -> None:
    import asyncio

    from sobretaula.parlour import restored
    from sobretaula.parlour.storage import opening, sqlite_files
    from sobretaula.server.backups import copying

    url = opening.locate(target)
    source = opening.locate(database)
    file = opening.file_of(source)
    is_restore = file and file.is_file() and sqlite_files.is_backup(file)
    count = copying.copy(source, url)
    if is_restore:
        asyncio.run(restored.make_safe(url, []))
    say(Message("serve.copied", count=count, name=opening.describe(url)))
