"""The order in which the search tries moves: the one that was best before, and then by history.

In the hottest loops an index is made unsigned, which spares Numba's check for a negative one.
"""

import numpy as np

from sobretaula.dames.bits import count
from sobretaula.dames.engine.search_state import SearchState
from sobretaula.dames.generator import MOVE_BITS, captured_by, inlined

#: The bits of a listed move that are the move, and not its priority.
MOVE = (1 << MOVE_BITS) - 1
_MAX_HISTORY = 2**14


@inlined
def order(state: SearchState, ply: int, start: int, end: int, stored_move: int) -> None:
    """Write each move's priority in the bits above it."""
    history = state.history[state.side[ply]]
    for index in range(start, end):
        move = state.stack[np.uint64(index)]
        priority = history[move & 4095] + _MAX_HISTORY * (1 + 2 * count(captured_by(move)))
        if move & 4095 == stored_move:
            priority += 64 * _MAX_HISTORY
        state.stack[np.uint64(index)] = move | priority << MOVE_BITS


@inlined
def next_move(state: SearchState, start: int, end: int) -> int:
    """Bring the most promising move that is left to `start`."""
    best: int = state.stack[np.uint64(start)]
    for index in range(start + 1, end):
        move = state.stack[np.uint64(index)]
        best, state.stack[np.uint64(index)] = max(best, move), min(best, move)
    state.stack[np.uint64(start)] = best
    return best & MOVE


@inlined
def credit(state: SearchState, ply: int, depth: int, start: int, refutation: int) -> None:
    """Raise the history score of the move that refuted, and lower that of those tried before it."""
    history, bonus = state.history[state.side[ply]], min(32 * depth * depth, _MAX_HISTORY // 4)
    for index in range(start, refutation + 1):
        move = state.stack[np.uint64(index)] & 4095
        change = bonus if index == refutation else -bonus
        history[move] += change - history[move] * bonus // _MAX_HISTORY
