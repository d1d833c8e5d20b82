"""Grow the opening books: ``python -m training.dames.book``.

A book grows where play is likeliest to leave it: after few moves, in which one side plays well and
the other not too badly. Each new position is searched, and its best score is passed back to the
moves that lead to it.
"""

import argparse
import heapq
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from sobretaula.core.book import BookMove
from sobretaula.dames import book
from sobretaula.dames.engine.searcher import Effort, Searcher
from sobretaula.dames.position import START, Position
from sobretaula.dames.rules import PRESETS, Rules
from sobretaula.dames.state import State

#: What makes a line less likely: each choice in it, and each point that we or the opponent give up.
CHOICE, OUR_LOSS, THEIR_LOSS = 10, 3, 1
#: How many positions are added for each side before the scores are passed back.
BATCH = 5


class GrowingBook:
    def __init__(self, rules: Rules, nodes: int) -> None:
        self._searcher = Searcher(rules, Effort(nodes, tables=False))
        self._states = {START: State.start(rules)}
        self._moves: dict[Position, list[BookMove]] = {}
        self._reached: dict[tuple[Position, str], Position] = {}
        self._add(START)

    def __len__(self) -> int:
        return len(self._moves)

    def grow(self) -> None:
        for side in range(2):
            for _, position in list(zip(range(BATCH), self._exits(side), strict=False)):
                self._add(position)
            self._pass_back(START, set())

    def text(self) -> str:
        lines = (
            [self._states[position].fen(), *(f"{m.move} {m.score} {m.value:.3f}" for m in moves)]
            for position, moves in self._moves.items()
        )
        return "".join(";".join(line) + "\n" for line in lines)

    def _add(self, position: Position) -> None:
        """Forced moves are followed, and only the choice after them is searched."""
        state = self._states[position]
        if position in self._moves or state.outcome:
            return
        for move in state.moves():
            reached = state.play(move)
            self._states.setdefault(reached.position, reached)
            self._reached[position, str(move)] = reached.position
        if len(state.moves()) == 1 and not reached.outcome:
            self._moves[position] = [BookMove(str(move), 0, 0.5)]
            self._add(reached.position)
        else:
            analyses = self._searcher.analyse(state)
            self._moves[position] = [BookMove(str(a.move), a.score, a.value) for a in analyses]

    def _exits(self, side: int) -> Iterator[Position]:
        """The positions just outside the book, the likeliest first, when we have that side."""
        order, seen = count(), set()
        queue = [(0, next(order), START)]
        while queue:
            cost, _, position = heapq.heappop(queue)
            if position in seen:
                continue
            seen.add(position)
            moves = self._moves.get(position, [])
            if not moves:
                yield position
            for move in moves:
                loss = moves[0].score - move.score
                more = CHOICE * (len(moves) > 1)
                more += loss * (OUR_LOSS if position.side == side else THEIR_LOSS)
                heapq.heappush(
                    queue, (cost + more, next(order), self._reached[position, move.move])
                )

    def _pass_back(self, position: Position, seen: set[Position]) -> None:
        seen.add(position)
        moves = self._moves[position]
        for place, move in enumerate(moves):
            reached = self._reached[position, move.move]
            if reached in self._moves:
                if reached not in seen:
                    self._pass_back(reached, seen)
                reply = self._moves[reached][0]
                moves[place] = BookMove(move.move, -reply.score, 1 - reply.value)
        moves.sort(key=lambda move: (-move.score, -move.value))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=1_500_000, help="for each position")
    parser.add_argument("--folder", type=Path, default=Path(book.__file__).parent)
    args = parser.parse_args()
    for preset in args.rules:
        growing = GrowingBook(PRESETS[preset], args.nodes)
        while len(growing) < args.positions:
            growing.grow()
        (args.folder / f"{preset}.txt").write_text(growing.text(), encoding="ascii")
        print(f"{preset}: {len(growing)} positions", flush=True)


if __name__ == "__main__":
    main()
