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
    from sobretaula.storage import copying, opening

    copying.back_up(opening.locate(database), file)
    say(Message("serve.backed_up", name=str(file)))
