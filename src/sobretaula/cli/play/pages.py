"""The longer answers: the commands, the rules in force, and every legal move."""

from rich.text import Text

from sobretaula.cli.console import words
from sobretaula.cli.play.screen import numbered
from sobretaula.cli.play.typed import COMMANDS, label, menu
from sobretaula.core.replay import Replay
from sobretaula.locales import Message


def commands(now: Replay) -> list[Text]:
    lines = [Text(words(Message(f"{now.game.name}.typing"))), Text()]
    for name in COMMANDS:
        if name != "draw" or now.game.can_agree_draw:
            word, use = words(Message(f"play.command.{name}")), words(Message(f"play.use.{name}"))
            lines.append(Text.assemble((f"{word:<12}", "bold cyan"), use))
    return lines


def rules(now: Replay) -> list[Text]:
    """Each option in plain words, and as ``--rules`` takes it."""
    lines = []
    for option, value in now.rules.options().items():
        key = f"{now.game.name}.option.{option}"
        if isinstance(value, bool):
            setting = words(Message("play.yes" if value else "play.no"))
        elif isinstance(now.rules.choices()[option], range):
            setting = str(value)
        else:
            setting = words(Message(f"{now.game.name}.option.{option}.{value}"))
        flag = f"  {option}={str(value).lower()}"
        lines.append(Text.assemble(f"{words(Message(key))}: ", (setting, "bold"), (flag, "dim")))
    return lines


def moves(now: Replay) -> list[Text]:
    if now.dice_due:
        return [Text(words(Message("core.throw_first")))]
    listed = set(map(str, now.game.menu(now.state)))
    others = ", ".join(label(now.game, move) for move in now.moves() if move not in listed)
    return [*numbered(menu(now)), Text(others)]
