"""A search that is stopped and taken up again, so that it can give way to more urgent work."""

import time

from sobretaula.core.long_think import Thought
from sobretaula.dames.engine.deepening import MAX_DEPTH, deepen, is_settled
from sobretaula.dames.engine.searcher import UNLIMITED, Effort, MoveAnalysis, Searcher
from sobretaula.dames.state import State

#: So few nodes take no time to speak of, and are enough to measure the speed.
_LEAST_NODES = 20_000


class LongThink(Searcher):
    """An unfinished depth is begun again, and soon catches up by what the search remembers.

    >>> LongThink(State.from_fen("B:W14,22:B10")).go_on(1).best.proven
    1
    """

    def __init__(self, state: State) -> None:
        super().__init__(state.rules, Effort(UNLIMITED, depth=1))
        self._state, self._moves = state, {move.code: move for move in state.moves()}
        self._thought = Thought(1, 0, self.analyse(state, margin=0)[0], self.knows(state))
        self._seconds, self._is_searching = 0.0, False
        self._set_up(state, list(self._moves))

    def go_on(self, seconds: float) -> Thought:
        self._use_tables(True)  # They may have been built meanwhile.
        until, goes_on = time.perf_counter() + seconds, True
        while goes_on and not self._thought.is_final and (left := until - time.perf_counter()) > 0:
            speed = self._thought.nodes / self._seconds if self._seconds else 0
            goes_on = self._next_depth(max(int(speed * left), _LEAST_NODES))
        return self._thought

    def interrupt(self) -> None:
        if self._is_searching:
            self._search_state["max_nodes"] = -1

    def _next_depth(self, most_nodes: int) -> bool:
        """Gives whether it was finished."""
        search, (depth, nodes, best, is_final) = self._search_state, self._thought
        search["nodes"], search["max_nodes"] = 0, most_nodes
        began, self._is_searching = time.perf_counter(), True
        deepen(search, self.network, self._tables, depth + 1, depth + 1, 0)
        self._seconds, self._is_searching = self._seconds + time.perf_counter() - began, False
        nodes += self.nodes
        if finished := bool(self.nodes <= search["max_nodes"]):
            depth += 1
            is_final = depth == MAX_DEPTH or self.knows(self._state) or is_settled(search, depth, 0)
            best = self._best()
        self._thought = Thought(depth, nodes, best, bool(is_final))
        return finished

    def _best(self) -> MoveAnalysis:
        """Finding its line may search other positions, so this one is then set up again."""
        search, choices = self._search_state, len(self._moves)
        codes, scores = search["moves"][:choices].tolist(), search["scores"][:choices].tolist()
        best = self._analysis(self._state, self._moves[codes[0]], scores[0])
        self._set_up(self._state, codes)
        search["scores"][:choices] = scores
        return best
