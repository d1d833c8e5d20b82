"""The search of the moves to choose from, a ply deeper at a time, compiled."""

from numba import int64

from sobretaula.core.jit import compiled
from sobretaula.dames.bits import ZERO
from sobretaula.dames.endgames.packing import Bytes
from sobretaula.dames.engine.network import Network
from sobretaula.dames.engine.search import CONTEXT, search
from sobretaula.dames.engine.search_state import (
    INFINITY,
    PROVEN,
    TABLE_WIN,
    WIN,
    SearchState,
    huff,
    play,
)
from sobretaula.dames.generator import inlined, origin_of
from sobretaula.dames.huffing import is_huff

MAX_DEPTH = 100
_FIRST_WINDOW = 30


@inlined
def _look(
    state: SearchState, network: Network, tables: Bytes, depth: int, low: int, high: int
) -> int:
    """The chooser's score of the position after a choice."""
    if state.side[1] == state.side[0]:
        return search(state, network, tables, 1, depth, low, high)
    return -search(state, network, tables, 1, depth - 1, -high, -low)


@inlined
def _score_of_choice(
    state: SearchState, network: Network, tables: Bytes, choice: int, depth: int, floor: int
) -> int:
    """The score of one of the moves to choose from: exact, if it is above the floor."""
    if is_huff(state.moves[choice]):
        huff(state, ZERO, origin_of(state.moves[choice]))
    else:
        play(state, ZERO, state.moves[choice])
    guess, window = state.scores[choice], _FIRST_WINDOW if depth > 3 else 2 * INFINITY
    if floor > -INFINITY:
        score = _look(state, network, tables, depth, floor, floor + 1)
        if score <= floor:
            return score
        guess = max(guess, score)
    while True:
        low, high = max(guess - window, floor), min(guess + window, INFINITY)
        guess = _look(state, network, tables, depth, low, high)
        if low < guess < high or guess <= floor or state.nodes > state.max_nodes:
            return guess
        window *= 3


@inlined
def is_settled(state: SearchState, depth: int, margin: int) -> bool:
    """Whether the choices that matter are proven, by a search deep enough to find no quicker."""
    for choice in range(state.choices if margin > INFINITY else 1):
        score = abs(state.scores[choice])
        if score < PROVEN or depth < 2 * ((WIN if score > TABLE_WIN else TABLE_WIN) - score):
            return False
    return True


@compiled(int64(*CONTEXT, int64, int64, int64), _nrt=False)
def deepen(
    state: SearchState,
    network: Network,
    tables: Bytes,
    first_depth: int,
    last_depth: int,
    margin: int,
) -> int:
    """Score and sort the choices, ever deeper. Those within `margin` of the best are exact.

    Gives how many choices, from the first, have their score from the deepest search.
    """
    for depth in range(first_depth, last_depth + 1):
        best = -INFINITY
        for choice in range(state.choices):
            floor = max(best - margin, -INFINITY)
            score = _score_of_choice(state, network, tables, choice, depth, floor)
            if state.nodes > state.max_nodes:
                return choice or int(state.choices)
            best, move, place = max(best, score), state.moves[choice], choice
            # A score at the floor is only a bound: the order that it had says more.
            while place and floor < score and state.scores[place - 1] < score:
                state.moves[place], state.scores[place] = (
                    state.moves[place - 1],
                    state.scores[place - 1],
                )
                place -= 1
            state.moves[place], state.scores[place] = move, score
        if is_settled(state, depth, margin):
            break
    return int(state.choices)
