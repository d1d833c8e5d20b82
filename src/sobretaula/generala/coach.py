"""Judging play: in points for a lone player, and otherwise in chances of winning."""

from collections.abc import Sequence
from dataclasses import replace

from sobretaula.generala import hints
from sobretaula.generala.engine import plan
from sobretaula.generala.engine.plan import Analysis
from sobretaula.generala.notation import Move, parse
from sobretaula.generala.state import State
from sobretaula.locales import Message


class Coach:
    def analyse(self, state: State) -> list[Analysis]:
        return plan.analyse(state)

    def evaluate(self, state: State) -> tuple[float, ...]:
        return plan.win_chances(state) if state.players > 1 else (_expected_total(state),)

    def luck(self, state: State, dice: Sequence[int]) -> float:
        return self.evaluate(state.throw(dice))[state.turn] - self.evaluate(state)[state.turn]

    def explain(self, state: State, move: Move | str) -> Message:
        return hints.explain(state, parse(move))


def _expected_total(state: State) -> float:
    if state.outcome and state.outcome.reason != "served_generala":
        return float(state.totals[0])
    if state.dice_due:
        return plan.for_points(state).before_throw(state)
    # A served generala is worth what it would have scored, so the best throw is not bad luck.
    return plan.analyse(replace(state, outcome=None))[0].value
