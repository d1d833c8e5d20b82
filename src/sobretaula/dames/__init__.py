"""Dames: the traditional Catalan game, Spanish draughts and English checkers.

>>> state = State.from_fen("B:W6,15,27:B1,K32")
>>> state.moves()
(<Move 32x23>,)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sobretaula.dames.notation import Move
from sobretaula.dames.rules import Rules
from sobretaula.dames.state import State

if TYPE_CHECKING:
    from sobretaula.dames.bot import Bot
    from sobretaula.dames.endgames import probe
    from sobretaula.dames.engine.perft import perft

__all__ = ["Bot", "Move", "Rules", "State", "perft", "probe"]

# Importing these compiles them, which someone who wants only the rules should not wait for.
_LAZY = {"Bot": "bot", "perft": "engine.perft", "probe": "endgames"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
