"""Hints: a search of a fixed size from a clean start, so the same every time."""

from collections.abc import Sequence

from sobretaula.dames.engine.searcher import Effort, MoveAnalysis, Searcher, chances, final_chances
from sobretaula.dames.hints import reason_for
from sobretaula.dames.notation import Move
from sobretaula.dames.state import State
from sobretaula.locales import Message

#: About 25 ms a position.
_EFFORT = Effort(nodes=120_000)


class Coach:
    def __init__(self) -> None:
        # A hint asks for a state's moves and then for a reason.
        self._last: tuple[State, tuple[MoveAnalysis, ...]] | None = None

    def analyse(self, state: State) -> tuple[MoveAnalysis, ...]:
        if self._last is None or self._last[0] != state:
            self._last = state, tuple(Searcher(state.rules, _EFFORT).analyse(state))
        return self._last[1]

    def evaluate(self, state: State) -> tuple[float, float]:
        if state.outcome:
            return final_chances(state.outcome.winners)
        return chances(state, self.analyse(state)[0].value)

    def luck(self, state: State, dice: Sequence[int]) -> float:
        """There are no dice."""
        return 0.0

    def explain(self, state: State, move: Move | str) -> Message:
        return reason_for(state, state.parse(move), self.analyse(state))
