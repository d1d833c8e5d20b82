"""Reading a game and its house rules from the command line."""

from collections.abc import Iterable
from typing import Annotated, Any, TypeAlias

import typer

from sobretaula import catalog
from sobretaula.core.errors import SetupError, quoted
from sobretaula.core.game import Game
from sobretaula.core.rules import HouseRules
from sobretaula.core.text import folded
from sobretaula.locales import Message

_TRUTH = {"true": True, "yes": True, "si": True, "on": True}
_TRUTH |= {"false": False, "no": False, "off": False}


def _game_names(incomplete: str) -> list[str]:
    return [name for name in catalog.GAMES if name.startswith(incomplete)]


GameName: TypeAlias = Annotated[
    str,
    typer.Argument(autocompletion=_game_names, help="help.game"),
]
RuleTexts: TypeAlias = Annotated[
    list[str] | None, typer.Option("--rules", "-r", metavar="RULE", help="help.rules")
]


def game_named(name: str) -> Game[Any]:
    return catalog.game(folded(name))


def house_rules(game: Game[Any], texts: Iterable[str] | None) -> HouseRules:
    """Rules from a preset's name, ``option=value`` or a bare ``option``, with commas or apart."""
    options: dict[str, Any] = {}
    for text in ",".join(texts or ()).split(","):
        name, equals, value = (folded(part).replace("-", "_") for part in text.partition("="))
        if equals:
            options[name] = _value(value)
        elif name in game.presets:
            options["preset"] = name
        elif name in game.rules.choices():
            options[name] = True
        elif name:
            choices = ", ".join([*game.presets, *game.rules.choices()])
            raise SetupError(Message("core.unknown_option", name=quoted(name), choices=choices))
    return game.rules.from_options(options)


def _value(text: str) -> bool | int | str:
    is_number = text.isascii() and text.isdigit() and len(text) < 10
    return int(text) if is_number else _TRUTH.get(text, text)
