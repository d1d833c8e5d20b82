"""Expectimax over the throws to come, with the network at the leaves.

Depth counts throws, so a bonus is always played out and a 6's extra throw is one like any other.
Below the root each player makes the move that looks best at once, and only that is searched on.
The search ends when anyone brings a last piece home.
"""

from typing import Any, TypeAlias

import numba
import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis.moves import is_move
from sobretaula.parxis.network import LAYERS, NETWORK, Layers, Network, evaluate
from sobretaula.parxis.position import COLOUR_COUNT, NOBODY, PIECES, POSITION
from sobretaula.parxis.turn import play_unchecked, throw

FACES = 6
# A throw is followed by one move, and a bonus for at most 12 captures and 3 pieces brought home.
MAX_DEPTH = 4
_PLIES = (MAX_DEPTH + 1) * 17 + 1

#: An array of `NODE`: the line being searched, from the root down.
Line: TypeAlias = Any
NODE = np.dtype([("position", POSITION), ("chances", "f8", COLOUR_COUNT), ("best", "i8")], True)


def workspace() -> tuple[Line, Layers]:
    """The memory that one thread needs to search."""
    return np.zeros(_PLIES, NODE), np.zeros(1, LAYERS)[0]


# Numba needs the signature of a function that calls itself, to load it safely from the cache.
@compiled(
    numba.void(
        numba.from_dtype(NETWORK),
        numba.from_dtype(NODE)[::1],
        numba.from_dtype(LAYERS),
        numba.int64,
        numba.int64,
    ),
    _nrt=False,
    error_model="numpy",
)
def search(network: Network, line: Line, layers: Layers, ply: int, depth: int | np.int64) -> None:
    """Work out the chances of ``line[ply]``, and its best piece if one is to be moved."""
    node, child = line[ply], line[ply + 1]
    position, mover = node.position, node.position.turn
    if position.finisher != NOBODY:
        for colour in range(COLOUR_COUNT):
            node.chances[colour] = colour == position.finisher
    elif position.legal:
        node.best = NOBODY
        for piece in range(PIECES * mover, PIECES * (mover + 1)):
            if is_move(position, piece):
                child.position = position
                play_unchecked(child.position, piece)
                search(network, line, layers, ply + 1, np.int64(0))
                if node.best == NOBODY or child.chances[mover] > node.chances[mover]:
                    node.best = piece
                    for colour in range(COLOUR_COUNT):
                        node.chances[colour] = child.chances[colour]
        if depth:
            child.position = position
            play_unchecked(child.position, node.best)
            search(network, line, layers, ply + 1, depth)
            for colour in range(COLOUR_COUNT):
                node.chances[colour] = child.chances[colour]
    elif depth:
        for colour in range(COLOUR_COUNT):
            node.chances[colour] = 0
        for die in range(1, FACES + 1):
            child.position = position
            throw(child.position, die)
            search(network, line, layers, ply + 1, depth - 1)
            for colour in range(COLOUR_COUNT):
                node.chances[colour] += child.chances[colour] / FACES
    else:
        evaluate(network, position, layers)
        for colour in range(COLOUR_COUNT):
            node.chances[colour] = layers.chances[colour]
