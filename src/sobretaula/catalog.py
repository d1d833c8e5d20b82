"""The one list of games, and what each offers. A game is imported only when asked for."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

from sobretaula.core.endgames import Endgames
from sobretaula.core.errors import SetupError, quoted
from sobretaula.core.game import Game
from sobretaula.core.pdn import Pdn
from sobretaula.core.planilla import Planillas
from sobretaula.locales import Message

Part = TypeVar("Part")


@dataclass(frozen=True)
class Entry:
    """A package with a ``game.GAME``, and the other modules in it that the program may use."""

    name: str
    offers: tuple[str, ...] = ()


GAMES = {
    entry.name: entry
    for entry in (
        Entry("generala", offers=("planilla",)),
        Entry("parxis"),
        Entry("dames", offers=("pdn", "endgames")),
    )
}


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


def offerer(feature: str) -> str:
    """The name of the game that offers a feature, such as "pdn"."""
    return next(entry.name for entry in GAMES.values() if feature in entry.offers)


def offering(feature: str) -> ModuleType:
    """That game's module for the feature."""
    return import_module(f"sobretaula.{offerer(feature)}.{feature}")
