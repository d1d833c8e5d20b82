"""The opponent to measure against: alpha-beta to depth 8 that counts material and no more."""

import random

import numba
import numpy as np

from sobretaula.dames.bits import count
from sobretaula.dames.generator import MAX_MOVES, after, captured_by, generate

DEPTH = 8
MAN = 100
WIN = 100_000


class Baseline:
    def __init__(self, seed):
        self._random = random.Random(seed)
        self._stack = np.empty(8 * MAX_MOVES, np.int64)

    def choose(self, state):
        """Any of the best moves. The window is a point wide of the best, so ties are exact."""
        queen = 130 if state.rules.queen == "short" else 300
        context = (1 - state.turn, state.rules.flags, queen, DEPTH - 1)
        best, tied = -2 * WIN, []
        for move in state.moves():
            reached = after(*state.position, move.code)
            score = -_search(*reached, *context, -2 * WIN, 1 - best, self._stack, 0)
            if score > best:
                best, tied = score, []
            if score == best:
                tied.append(move)
        return self._random.choice(tied)


@numba.njit("i8(i8, i8, i8, i8, i8, i8, i8, i8, i8, i8[::1], i8)", _nrt=False)
def _search(own, other, queens, side, flags, queen, depth, alpha, beta, stack, start):
    end = generate(own, other, queens, side, flags, stack, start)
    if end == start:
        return -WIN - depth
    if depth <= 0 and not captured_by(stack[start]):
        lead = count(own & queens) - count(other & queens)
        return MAN * (count(own) - count(other) - lead) + queen * lead
    best = -2 * WIN
    for index in range(start, end):
        a, b, q = after(own, other, queens, side, stack[index])
        floor = max(alpha, best)
        score = -_search(a, b, q, 1 - side, flags, queen, depth - 1, -beta, -floor, stack, end)
        best = max(best, score)
        if best >= beta:
            break
    return best
