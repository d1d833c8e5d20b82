"""Counting the leaves of the game tree: the test of a move generator, and of its speed."""

import numpy as np

from sobretaula.core.checks import check_range
from sobretaula.core.jit import compiled
from sobretaula.dames.bits import ZERO, count, lowest
from sobretaula.dames.generator import MAX_MOVES, Moves, after, generate
from sobretaula.dames.huffing import after_huff, huffable_after
from sobretaula.dames.state import State

_DEPTHS = range(65)


def perft(state: State, depth: int) -> int:
    """How many ways there are to play `depth` moves, huffs included, whatever the draws say.

    >>> perft(State.start(), 5)
    7361
    """
    check_range("depth", depth, _DEPTHS)
    if depth == 0:
        return 1
    stack = np.empty(depth * MAX_MOVES, np.int64)
    if state.rules.capture == "huff":
        flags = state.rules.flags
        return _leaves_with_huffs(*state.position, state.huffable, flags, depth, stack, 0)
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


@compiled("i8(i8, i8, i8, i8, i8, i8, i8, i8[::1], i8)", _nrt=False)
def _leaves_with_huffs(
    own: int, other: int, queens: int, side: int, huffable: int,
    flags: int, depth: int, stack: Moves, start: int,
) -> int:  # fmt: skip
    end = generate(own, other, queens, side, flags, stack, start) if other else start
    if depth == 1:
        return end - start + count(huffable)
    total = 0
    for move in stack[start:end]:
        pieces = huffable_after(own, other, queens, side, flags, move, stack, end)
        reached = after(own, other, queens, side, move)
        total += _leaves_with_huffs(*reached, 1 - side, pieces, flags, depth - 1, stack, end)
    while huffable:
        reached = after_huff(own, other, queens, lowest(huffable))
        total += _leaves_with_huffs(*reached, side, ZERO, flags, depth - 1, stack, end)
        huffable &= huffable - 1
    return total
