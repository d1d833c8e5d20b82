"""Dames puzzles: a slip in a game of self-play, and the one line that punishes it.

A line ends with the game won or with pieces won, so it stays true under another network.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from sobretaula.dames import endgames
from sobretaula.dames.bits import count
from sobretaula.dames.engine.searcher import Effort, Searcher
from sobretaula.dames.exchanges import gains_along, lead
from sobretaula.dames.notation import Move
from sobretaula.dames.rules import PRESETS
from sobretaula.dames.state import State
from training.puzzles.found import Found, grade_by

#: Nodes for playing the games, for finding a line, and for confirming its first move and the rest.
PLAYING, FINDING, CONFIRMING_FIRST, CONFIRMING_REST = 6_000, 10_000, 800_000, 100_000
#: The line's moves score at least the first, and every other at most the second. A man is 100.
WINNING, NOT_WINNING = 90, 40
MOST_PLIES = 10

#: How far off the players' judgement is, and the lead at which they stop, as scores.
_BLUR, _DECIDED = 45, 130
#: Where each grade after the first begins, in `_difficulty`.
_GRADES = (4.5, 6.0, 8.5, 11.5)

Line = list[Move]


class Miner:
    #: How many puzzles, and after how many of one grade or theme no more of it are sought.
    wanted, most_alike = 510, 210

    def __init__(self, preset: str) -> None:
        self._rules = rules = PRESETS[preset]
        endgames.build(rules, 5)
        self._player = Searcher(rules, Effort(PLAYING, tables=False))
        self._judge = Searcher(rules, Effort(CONFIRMING_FIRST))

    def mine(self, chance: random.Random, is_wanted: Callable[[Found], bool]) -> Iterator[Found]:
        """The puzzles of one game, the hardest first. No two share a move, lest they look alike."""
        lines = ((s, self._winning_line(s, FINDING, FINDING)) for s in self._slips(chance))
        candidates = [(_described(state, line), state) for state, line in lines if line]
        used: set[str] = set()
        for found, state in sorted(candidates, key=lambda candidate: -candidate[0].grade):
            if not used.isdisjoint(found.line) or not is_wanted(found):
                continue
            used.update(found.line)
            if line := self._winning_line(state, CONFIRMING_FIRST, CONFIRMING_REST):
                yield _described(state, line)

    def _slips(self, chance: random.Random) -> Iterator[State]:
        """Play a level game, and give the position after each move that would have lost it."""
        state = State.start(self._rules)
        while not state.outcome and state.quiet < 6 and _pieces(state) > 5:
            if len(state.moves()) == 1:
                state = state.play(state.moves()[0])
                continue
            analyses = self._player.analyse(state)
            if abs(analyses[0].score) > _DECIDED:
                return
            for analysis in analyses:
                if analysis.score > -WINNING:
                    continue
                reached, gains = state.play(analysis.move), gains_along(state, analysis.line)
                if len(reached.moves()) > 1 and any(gain < 0 for _, gain in gains):
                    yield State.from_fen(reached.fen(), self._rules)
            state = state.play(max(analyses, key=lambda a: a.score + chance.uniform(0, _BLUR)).move)

    def _winning_line(self, start: State, first_nodes: int, later_nodes: int) -> Line | None:
        """The only winning moves against the best replies, until the win is there to see."""
        state, line = start, []
        while len(line) < MOST_PLIES and not state.outcome:
            nodes = later_nodes if line else first_nodes
            if len(state.moves()) == 1:
                move: Move | None = state.moves()[0]
            elif state.turn == start.turn:
                move = self._only_win(state, nodes)
            else:
                self._judge.effort = Effort(nodes)
                move = self._judge.rank(state)[0].move
            if move is None:
                return None
            line.append(move)
            state = state.play(move)
            if _is_won(start, state):
                return line if len(line) > 2 else None
        return None

    def _only_win(self, state: State, nodes: int) -> Move | None:
        """Half the nodes go to the best move, and half to the best of the others."""
        judge = self._judge
        judge.effort = Effort(nodes // 2)
        best = judge.analyse(state, margin=0)[0]
        if best.score < WINNING:
            return None
        second = judge.analyse(state, [m for m in state.moves() if m != best.move], margin=0)[0]
        return best.move if second.score <= NOT_WINNING else None


def _pieces(state: State) -> int:
    return count(state.position.own | state.position.other)


def _must_capture(state: State) -> bool:
    return any(move.captured for move in state.moves())


def _is_won(start: State, state: State) -> bool:
    if state.outcome:
        return state.outcome.winners == (start.turn,)
    ahead = lead(state, start.turn)
    return ahead > max(lead(start, start.turn), 0) and not _must_capture(state)


def _described(state: State, line: Line) -> Found:
    states = [state]
    for move in line:
        states.append(states[-1].play(move))
    grade = grade_by(_difficulty(states, line), _GRADES)
    return Found(
        _theme(states, line), grade, 2, {"position": state.fen()}, [], list(map(str, line))
    )


def _theme(states: Sequence[State], line: Line) -> str:
    start, end = states[0], states[-1]
    rival = 1 - start.turn

    def queens(state: State) -> int:
        return count(state.position.of(rival) & state.position.queens)

    if end.outcome:
        return "finish"
    if any(queens(after) < queens(before) for before, after in pairwise(states)):
        return "queen_trap"
    if line[0].captured:
        return "right_capture"
    if not line[1].captured:
        return "quiet_move"
    if any(state.crowns(move) for state, move in zip(states[::2], line[::2], strict=False)):
        return "crowning"
    given = sum(len(move.captured) for move in line[1::2])
    if given > 1:
        return "combination"
    return "two_for_one" if gains_along(start, line)[-1][1] == 1 else "sweep"


def _difficulty(states: Sequence[State], line: Line) -> float:
    """About how many yes-or-no guesses it takes to find the line.

    A move that forces nothing is harder to see, and so is anything on a crowded board.
    """
    guesses = sum(math.log2(len(state.moves())) for state in states[: len(line) : 2])
    free_replies = sum(not reply.captured for reply in line[1::2])
    return guesses + 1.5 * free_replies + (len(line) - 3) / 2 + _pieces(states[0]) / 10
