"""``sobretaula endgames``: building endgame tables ahead of need."""

from typing import Annotated

import typer

from sobretaula import catalog
from sobretaula.cli.choices import RuleTexts, house_rules
from sobretaula.cli.console import err, say, words
from sobretaula.cli.help import Command, Group
from sobretaula.locales import Message

endgames = typer.Typer(cls=Group)


@endgames.command(cls=Command)
def build(
    rules: RuleTexts = None,
    pieces: Annotated[int, typer.Option(metavar="N", help="help.endgames.pieces")] = 4,
) -> None:
    from rich.progress import Progress

    tables = catalog.endgames()
    house = house_rules(catalog.game(tables.game), rules)
    with Progress(console=err, transient=True, disable=not err.is_terminal) as bar:
        task = bar.add_task(words(Message("cli.endgames.building", pieces=pieces)), total=None)
        path = tables.build(
            house, pieces, lambda done, total: bar.update(task, completed=done, total=total)
        )
    say(Message("cli.endgames.ready", path=str(path)))
