"""Hints and reviews."""

from collections.abc import Sequence

from sobretaula.dames.bot import Bot
from sobretaula.dames.notation import Move
from sobretaula.dames.state import State
from sobretaula.locales import Message


class Coach(Bot):
    def luck(self, state: State, dice: Sequence[int]) -> float:
        return 0.0

    def explain(self, state: State, move: Move | str) -> Message:
        chance = self.evaluate(state.play(move))[state.turn]
        return Message("dames.hint.chance", chance=chance)
