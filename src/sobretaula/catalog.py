"""The one list of games. A game is imported only when asked for."""

from importlib import import_module
from typing import Any, TypeVar

from sobretaula.core.endgames import Endgames
from sobretaula.core.errors import SetupError, quoted
from sobretaula.core.game import Game
from sobretaula.core.pdn import Pdn
from sobretaula.core.planilla import Planillas
from sobretaula.locales import Message

Part = TypeVar("Part")

#: Each is a package with a ``game.GAME``.
GAMES = ("generala", "parxis", "dames")


def game(name: str) -> Game[Any]:
    if name not in GAMES:
        raise SetupError(Message("core.unknown_game", name=quoted(name), choices=", ".join(GAMES)))
    found: Game[Any] = import_module(f"sobretaula.{name}.game").GAME
    return found


def games() -> list[Game[Any]]:
    return [game(name) for name in GAMES]


def pdn() -> Pdn:
    """What reads a file that is no record."""
    return _present(game("dames").pdn)


def endgames() -> Endgames:
    return _present(game("dames").endgames)


def planilla() -> Planillas:
    return _present(game("generala").planilla)


def _present(part: Part | None) -> Part:
    assert part is not None
    return part
