"""Generala: five dice, three throws a turn, and a sheet to fill.

>>> state = State.start(players=1).throw([6, 1, 5, 3, 4])
>>> state.play("score straight").totals
(25,)
"""

from sobretaula.generala.bot import Bot
from sobretaula.generala.notation import Keep, Move, Score
from sobretaula.generala.rules import Rules
from sobretaula.generala.sheet import Sheet
from sobretaula.generala.state import State

__all__ = ["Bot", "Keep", "Move", "Rules", "Score", "Sheet", "State"]
