"""Generala, Parxís and Dames.

>>> from sobretaula import generala
>>> state = generala.State.start(players=1).throw([6, 1, 5, 3, 4])
>>> state.play("score straight").totals
(25,)
"""

from sobretaula.core.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    InvalidMoveError,
    SobretaulaError,
)
from sobretaula.core.protocols import Outcome

__version__ = "0.2.0"

__all__ = [
    "AmbiguousMoveError",
    "IllegalMoveError",
    "InvalidMoveError",
    "Outcome",
    "SobretaulaError",
]
