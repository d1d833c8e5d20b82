"""``sobretaula backup``: a consistent copy of the parlour, while it runs."""

from pathlib import Path
from typing import Annotated

import typer

from sobretaula.cli.console import say
from sobretaula.cli.serve import DatabaseOption
from sobretaula.locales import Message


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="help.backup.file")],
    database: DatabaseOption = None,
) -> None:
    from sobretaula.parlour.storage import opening
    from sobretaula.server.backups import copying

    url = opening.locate(database)
    copying.back_up(url, file)
    say(Message("serve.backed_up", source=opening.describe(url), name=str(file)))
