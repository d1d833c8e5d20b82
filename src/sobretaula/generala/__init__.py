"""Generala: five dice, three throws a turn, and a sheet to fill.

>>> state = State.start(players=1).throw([6, 1, 5, 3, 4])
>>> state.play("score straight").totals
(25,)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from sobretaula.generala.notation import Keep, Move, Score
from sobretaula.generala.rules import Rules
from sobretaula.generala.sheet import Sheet
from sobretaula.generala.state import State

__all__ = [
    "Analysis",
    "Bot",
    "Keep",
    "Move",
    "Rules",
    "Score",
    "Sheet",
    "State",
    "expected_score",
    "odds",
]

if TYPE_CHECKING:
    from sobretaula.generala.bot import Bot
    from sobretaula.generala.engine.goals import odds
    from sobretaula.generala.engine.plan import Analysis
    from sobretaula.generala.engine.solitaire import expected_score
else:
    # These need Numba, which is slow to import and of no use to the rules.
    _LAZY_IMPORTS = {
        "Analysis": "engine.plan",
        "Bot": "bot",
        "expected_score": "engine.solitaire",
        "odds": "engine.goals",
    }

    def __getattr__(name):
        if name not in _LAZY_IMPORTS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY_IMPORTS[name]}"), name)
