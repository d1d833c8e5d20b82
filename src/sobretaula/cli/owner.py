"""``sobretaula owner``: the link to "This parlour", for any browser."""

from typing import Annotated

import typer

from sobretaula.cli.console import say
from sobretaula.cli.serve import PORT
from sobretaula.core.errors import NotFoundError
from sobretaula.locales import Message


def owner(
    address: Annotated[
        str, typer.Argument(metavar="URL", help="help.owner.address")
    ] = f"http://127.0.0.1:{PORT}",
) -> None:
    from sobretaula.server import network
    from sobretaula.server import owner_key as key

    found = key.read_key()
    if found is None:
        raise NotFoundError(Message("serve.no_key", name=str(key.key_file())))
    link = key.owners_link(network.origin_of(address), found, key.PANEL)
    say(Message("serve.owners_link", url=link))
