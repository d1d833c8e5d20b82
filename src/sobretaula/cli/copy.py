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
    from sobretaula.parlour.storage import opening
    from sobretaula.server.backups import copying

    url = opening.locate(target)
    count = copying.copy(opening.locate(database), url)
    say(Message("serve.copied", count=count, name=opening.describe(url)))
