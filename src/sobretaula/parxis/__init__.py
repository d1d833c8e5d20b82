"""Parxís: the Spanish race round the board, for two to eight players, alone or in teams.

>>> from sobretaula import parxis
>>> state = parxis.State.start(parxis.Rules(pieces_out=1), players=4).throw([5])
>>> state.play("5-10")
Traceback (most recent call last):
sobretaula.core.errors.IllegalMoveError: A 5 must bring a piece out of the nest.
"""

from sobretaula.parxis.bot import Bot
from sobretaula.parxis.engine.judging import Analysis
from sobretaula.parxis.notation import Move
from sobretaula.parxis.rules import Rules
from sobretaula.parxis.state import State

__all__ = ["Analysis", "Bot", "Move", "Rules", "State"]
