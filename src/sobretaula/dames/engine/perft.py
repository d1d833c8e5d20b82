"""Counting the leaves of the game tree: the test of a move generator, and of its speed."""

import numpy as np

from sobretaula.core.checks import check_range
from sobretaula.core.jit import compiled
from sobretaula.dames.generator import MAX_MOVES, Moves, after, generate
from sobretaula.dames.state import State

_DEPTHS = range(65)


def perft(state: State, depth: int) -> int:
    """How many ways there are to play `depth` plies, whatever the draw rules say.

    >>> perft(State.start(), 5)
    7361
    """
    check_range("depth", depth, _DEPTHS)
    if depth == 0:
        return 1
    stack = np.empty(depth * MAX_MOVES, np.int64)
    return _leaves(*state.position, state.rules.flags, depth, stack, 0)


@compiled("i8(i8, i8, i8, i8, i8, i8, i8[::1], i8)", _nrt=False)
def _leaves(
    own: int, other: int, queens: int, side: int, flags: int, depth: int, stack: Moves, start: int
) -> int:
    end = generate(own, other, queens, side, flags, stack, start)
    if depth == 1:
        return end - start
    total = 0
    for index in range(start, end):
        next_own, next_other, next_queens = after(own, other, queens, side, stack[index])
        if depth == 2:
            total += generate(next_own, next_other, next_queens, 1 - side, flags, stack, end) - end
        else:
            total += _leaves(
                next_own, next_other, next_queens, 1 - side, flags, depth - 1, stack, end
            )
    return total
