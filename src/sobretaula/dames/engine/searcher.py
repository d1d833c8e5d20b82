"""The compiled search, as Python uses it: from a `State` to its moves in order of merit."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sobretaula.core.protocols import Analysis
from sobretaula.dames import endgames
from sobretaula.dames.bits import count
from sobretaula.dames.endings import quiet_limit
from sobretaula.dames.engine.deepening import MAX_DEPTH, deepen, is_settled
from sobretaula.dames.engine.inputs import kind_of
from sobretaula.dames.engine.network import MAX_SCORE, Network, evaluate, shipped
from sobretaula.dames.engine.search_state import (
    INFINITY,
    MAX_SLOTS,
    PAST,
    PROVEN,
    key_of,
    load_entry,
    new_search_state,
)
from sobretaula.dames.notation import Move
from sobretaula.dames.rules import Rules
from sobretaula.dames.state import State

#: A margin within which every move falls, so that each gets its exact score.
EVERY_MOVE = 2 * INFINITY
#: More nodes than any search reaches.
UNLIMITED = 2**62

_NO_TABLES = np.zeros(0, np.uint8)
_LINE_PLIES = 14
_HUFF_DEPTH = 2
#: At this depth the tables keep the result, but round up each distance, which is far quicker.
_ROUGH_DEPTH = 0
#: How far from certain a result stays while it is not proven.
_UNPROVEN_MARGIN = 0.001
#: Fewer nodes a second than any computer manages, and more than any does.
_SLOWEST, _FASTEST = 200_000, 20_000_000
#: The first ply is finished whatever the time, unless a composed position makes it endless.
_FIRST_PLY_NODES = 50_000


@dataclass(frozen=True)
class MoveAnalysis(Analysis[Move]):
    """A move's value, with how the engine came to it.

    `score` is for the mover, 100 being about a man. `line` is the play expected, beginning with
    the move. `proven` is 1, 0 or -1 when the result with best play is certain, and else None.
    """

    score: int
    line: tuple[Move, ...]
    proven: int | None


@dataclass(frozen=True, slots=True)
class Effort:
    """How hard to think: it stops at whichever limit comes first."""

    nodes: int
    depth: int = MAX_DEPTH
    seconds: float = math.inf
    tables: bool = True


class Scored(NamedTuple):
    move: Move
    score: int


class Searcher:
    """Searches under one set of rules, and remembers from one search to the next."""

    def __init__(self, rules: Rules, effort: Effort, network: Network = None) -> None:
        self.rules, self.effort = rules, effort
        self.network = shipped() if network is None else network
        self._man, self._spread = (
            float(self.network[name][kind_of(rules.flags)]) for name in ("man", "spread")
        )
        nodes = int(min(effort.nodes, effort.seconds * _FASTEST))
        self._search_state = new_search_state(
            min(1 << max(nodes // 4, 1024).bit_length(), MAX_SLOTS)
        )
        self._search_state["flags"] = rules.flags
        self._use_tables(False)

    @property
    def nodes(self) -> int:
        """How many positions the last search visited."""
        return int(self._search_state["nodes"])

    def knows(self, state: State) -> bool:
        """Whether the position is in the tables that the last search had."""
        return count(state.position.own | state.position.other) <= int(
            self._search_state["table_pieces"]
        )

    def has_solved(self, state: State) -> bool:
        """Whether the position is in the tables that the next search will have."""
        self._use_tables(self.effort.tables)
        return self.knows(state)

    def rank(
        self, state: State, margin: int = 0, among: Sequence[Move] = (), tables: bool = True
    ) -> list[Scored]:
        """The best move, and then those that are less than `margin` worse."""
        self._use_tables(tables and self.effort.tables)
        moves = {move.code: move for move in among or state.moves()}
        self._set_up(state, list(moves))
        search, finished = self._search_state, self._deepen(state, margin)
        finished = len(moves) if margin == EVERY_MOVE else finished
        codes, scores = search["moves"][:finished].tolist(), search["scores"][:finished].tolist()
        found = (Scored(moves[code], score) for code, score in zip(codes, scores, strict=True))
        best, *rest = sorted(found, key=lambda scored: -scored.score)
        return [best, *(scored for scored in rest if scored.score > best.score - margin)]

    def analyse(
        self, state: State, among: Sequence[Move] = (), margin: int = EVERY_MOVE
    ) -> list[MoveAnalysis]:
        ranked = self.rank(state, margin, among) if state.moves() else ()
        return [self._analysis(state, move, score) for move, score in ranked]

    def _analysis(self, state: State, move: Move, score: int) -> MoveAnalysis:
        reached = state.play(move)
        proven = (score > 0) - (score < 0) if self._is_proven(reached, score) else None
        men = score if proven else _clipped(round(100 * score / self._man))
        return MoveAnalysis(move, self.chance(score), men, (move, *self._line(reached)), proven)

    def chance(self, score: int) -> float:
        if abs(score) > PROVEN:
            return float(score > 0)
        return 0.5 + (0.5 - _UNPROVEN_MARGIN) * math.tanh(score / self._spread / 2)

    def _use_tables(self, wanted: bool) -> None:
        tables = endgames.for_play(self.rules) if wanted else None
        self._tables = tables.entries if tables else _NO_TABLES
        self._search_state["table_pieces"] = tables.pieces if tables else 0

    def _set_up(self, state: State, codes: list[int]) -> None:
        search = self._search_state
        for name, value in state.position._asdict().items():
            search[name][0] = value
        search["quiet"][0], search["forzosa"][0] = state.quiet, state.forzosa
        keys = [key_of(*position) for position in (*state.history, state.position)]
        search["keys"][PAST + 1 - len(keys) : PAST + 1] = keys
        search["moves"][: len(codes)], search["scores"][: len(codes)] = codes, 0
        search["choices"], search["nodes"], search["max_nodes"] = len(codes), 0, _FIRST_PLY_NODES
        search["age"] += 1

    def _deepen(self, state: State, margin: int) -> int:
        """Search a ply deeper at a time, and give how many moves the last search finished.

        Compiled code has no clock. So each depth is allowed the nodes that fit in the time that
        is left, at the speed of the depths before it.
        """
        search, context = self._search_state, (self._search_state, self.network, self._tables)
        started = time.perf_counter()
        finished = deepen(*context, 1, 1, margin)
        for depth in () if self.knows(state) else range(2, self.effort.depth + 1):
            spent = time.perf_counter() - started
            speed = max(self.nodes / (spent or math.inf), _SLOWEST)
            search["max_nodes"] = int(min(self.effort.nodes, speed * self.effort.seconds))
            finished = deepen(*context, depth, depth, margin)
            if self.nodes > search["max_nodes"] or is_settled(search, depth, margin):
                break
        return finished

    def _is_proven(self, reached: State, score: int) -> bool:
        """A draw is certain only if forced moves lead to the end or into the tables."""
        for _ in range(_LINE_PLIES):
            if score or self.knows(reached) or len(reached.moves()) != 1:
                break
            reached = reached.play(reached.moves()[0])
        return abs(score) > PROVEN if score else bool(reached.outcome or self.knows(reached))

    def _line(self, state: State) -> Iterator[Move]:
        for _ in range(_LINE_PLIES - 1):
            move = self._expected(state)
            if move is None:
                return
            yield move
            state = state.play(move)

    def _expected(self, state: State) -> Move | None:
        moves = state.moves()
        if len(moves) < 2:
            return moves[0] if moves else None
        # The search remembers no choice in the tables or among huffs, so take a short look.
        if self.knows(state) or state.huffable:
            depth = _ROUGH_DEPTH if self.knows(state) else _HUFF_DEPTH
            self._set_up(state, [move.code for move in moves])
            deepen(self._search_state, self.network, self._tables, depth, depth, 0)
            return next(move for move in moves if move.code == self._search_state["moves"][0])
        remembered, *_ = load_entry(self._search_state, key_of(*state.position), 0)
        return next((move for move in moves if move.code & 4095 == remembered), None)


def _clipped(score: int) -> int:
    return max(-MAX_SCORE, min(score, MAX_SCORE))


def chances(state: State, movers: float) -> tuple[float, float]:
    """Each seat's chance, given the mover's."""
    return (1 - movers, movers) if state.turn else (movers, 1 - movers)


def final_chances(winners: Sequence[int]) -> tuple[float, float]:
    return (float(0 in winners), float(1 in winners)) if winners else (0.5, 0.5)


def warm_up() -> None:
    """Call each compiled function that Python calls. It starts no build of tables."""
    state = State.from_fen("B:W14,22,27,K4:B10,K1")
    searcher = Searcher(state.rules, Effort(nodes=1000, tables=False))
    searcher.analyse(state)
    evaluate(searcher.network, *state.position, state.rules.flags)
    State.from_fen("B:WK4:BK1").play("1-5")
    State.from_fen("B:W5,6,10:B1")
    State.from_fen("B:W18:B15", Rules(capture="huff")).play("15-19").play("huff 19")
    quiet_limit(1, 1, state.rules.flags)
