"""The computer player, at five levels."""

import math
import random
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sobretaula.core.checks import check_bot, check_not_over
from sobretaula.dames import book
from sobretaula.dames.bits import count
from sobretaula.dames.engine.inputs import kind_of
from sobretaula.dames.engine.network import evaluate
from sobretaula.dames.engine.search_state import PROVEN, TABLE_WIN
from sobretaula.dames.engine.searcher import (
    EVERY_MOVE,
    UNLIMITED,
    Effort,
    MoveAnalysis,
    Scored,
    Searcher,
    chances,
    final_chances,
)
from sobretaula.dames.notation import Move
from sobretaula.dames.state import State


@dataclass(frozen=True, slots=True)
class Level:
    """`blur` is how far off its judgement of a move may be, as a score, by `kind_of` queen.

    `careless` is how often it plays what looks good without asking what can be taken in reply.
    Where capturing is not forced, a level that `overlooks` captures does so that often. Otherwise
    it plays by habit: it huffs when it can, and makes the capture that is due.
    """

    effort: Effort
    blur: tuple[int, int, int] = (0, 0, 0)
    careless: float = 0
    overlooks: float = 0
    has_book: bool = False


LEVELS = {
    1: Level(
        Effort(2_000, depth=1, tables=False), blur=(450, 450, 450), careless=0.6, overlooks=0.25
    ),
    2: Level(
        Effort(2_000, depth=2, tables=False), blur=(370, 390, 390), careless=0.1, overlooks=0.1
    ),
    3: Level(Effort(4_000, depth=3, tables=False), blur=(200, 340, 295), overlooks=0.03),
    4: Level(Effort(10_000, depth=4, tables=False), blur=(34, 36, 36)),
    5: Level(Effort(4_000_000, seconds=1.0), has_book=True),
}

#: With no book, while nothing has been taken, even the top level picks among nearly equal moves.
_OPENING_BLUR = 12


class Bot:
    """Plays at a level from 1 to 5. `seconds` caps the thinking for one move.

    >>> Bot().choose(State.from_fen("B:W14,15,22,24:B10"))
    <Move 10x17x26>
    """

    def __init__(self, level: int = 5, seconds: float | None = None, seed: int | None = None):
        check_bot(level, seconds)
        self._level = LEVELS[level]
        self._effort = effort = self._level.effort
        if seconds is not None and math.isfinite(seconds):
            # With a time of its own, the top level uses it all.
            nodes = UNLIMITED if seconds > effort.seconds else effort.nodes
            self._effort = replace(effort, seconds=seconds, nodes=nodes)
        self._random = random.Random(seed)
        self._searcher: Searcher | None = None
        self._thinking = threading.Lock()

    def choose(self, state: State) -> Move:
        check_not_over(state)
        if len(state.moves()) == 1:
            return state.moves()[0]
        with self._thinking:
            searcher, blur = self._searcher_for(state), self._level.blur[kind_of(state.rules.flags)]
            if searcher.has_solved(state):
                return in_the_tables(searcher, state)
            if self._level.has_book and book.preset_for(state.rules):
                if known := book.choose(state, self._random):
                    return known
            elif count(state.position.own | state.position.other) == 24:
                blur = max(blur, _OPENING_BLUR)
            moves = self._noticed(state)
            if self._random.random() < self._level.careless:
                ranked = [_at_a_glance(searcher, state, move) for move in moves]
            else:
                ranked = searcher.rank(state, margin=blur, among=moves)
            return max(ranked, key=lambda scored: self._blurred(scored.score, blur)).move

    def analyse(self, state: State) -> list[MoveAnalysis]:
        with self._thinking:
            return self._searcher_for(state).analyse(state)

    def evaluate(self, state: State) -> tuple[float, float]:
        if state.outcome:
            return final_chances(state.outcome.winners)
        with self._thinking:
            searcher = self._searcher_for(state)
            return chances(state, searcher.chance(searcher.rank(state)[0].score))

    def _noticed(self, state: State) -> Sequence[Move]:
        """The moves that it chooses among."""
        if state.rules.capture == "compulsory" or not self._level.overlooks:
            return state.moves()
        if state.huffable:
            return state.huffs()
        steps = [move for move in state.moves() if not move.captured]
        overlooks = self._random.random() < self._level.overlooks
        return steps if steps and overlooks else state.due_moves()

    def _searcher_for(self, state: State) -> Searcher:
        if self._searcher is None or self._searcher.rules != state.rules:
            self._searcher = Searcher(state.rules, self._effort)
        return self._searcher

    def _blurred(self, score: int, blur: int) -> float:
        return score + (self._random.uniform(0, blur) if abs(score) < PROVEN else 0)


def _at_a_glance(searcher: Searcher, state: State, move: Move) -> Scored:
    reached = state.play(move)
    score = evaluate(searcher.network, *reached.position, state.rules.flags)
    return Scored(move, score if move.is_huff else -score)


def in_the_tables(searcher: Searcher, state: State) -> Move:
    """The tables keep the result, but would give a piece away to hurry, or make a draw easy.

    So a search without them picks among the moves that keep it: one that ends the game by force
    or, in a draw, the one that leaves the opponent most to get wrong.
    """
    best, *rest = searcher.rank(state, EVERY_MOVE)
    if best.score < 0:
        return best.move
    keeping = [best.move, *(move for move, score in rest if score >= min(best.score, 1))]
    if len(keeping) == 1:
        return best.move
    move, score = searcher.rank(state, among=keeping, tables=False)[0]
    return move if best.score == 0 or score > TABLE_WIN else best.move
