"""Expectimax over the throws to come, with the network at the leaves.

Depth counts throws, so a bonus and a second die are always played out, and an extra throw is one
like any other. Below the root each player makes the move that looks best at once for their team,
and only that is searched on. The search ends when any team earns a place.
"""

from typing import Any, TypeAlias

import numba
import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis.engine.network import LAYERS, NETWORK, Layers, Network, evaluate
from sobretaula.parxis.kernel import kernel
from sobretaula.parxis.moves import CHOICES, is_move
from sobretaula.parxis.position import MOST_COLOURS, NOBODY, POSITION, Position
from sobretaula.parxis.turn import play_unchecked, throw

FACES = 6
MAX_DEPTH = 2
# A throw is followed by a move for each die, and a bonus for each piece captured or brought home.
_PLIES = (MAX_DEPTH + 1) * (1 + 2 + 32) + 2

#: An array of `NODE`: the line being searched, from the root down.
Line: TypeAlias = Any
NODE = np.dtype([("position", POSITION), ("chances", "f8", MOST_COLOURS), ("best", "i8")], True)


def workspace() -> tuple[Line, Layers]:
    """The memory that one thread needs to search."""
    return np.empty(_PLIES, NODE), np.empty(1, LAYERS)[0]


@kernel
def _copy(chances: Any, others: Any) -> None:
    for colour in range(MOST_COLOURS):
        chances[colour] = others[colour]


@kernel
def _likelihood(position: Position, die: int, other_die: int) -> float:
    """The chance of a throw whose faces may come in either order."""
    if not position.two_dice:
        return 1 / FACES
    return (1 if die == other_die else 2) / FACES**2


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
    no_cfunc_wrapper=True,
)
def search(network: Network, line: Line, layers: Layers, ply: int, depth: int | np.int64) -> None:
    """Work out the chances of ``line[ply]``, and its best choice if a move is due."""
    node, child = line[ply], line[ply + 1]
    position, mover = node.position, node.position.mover
    if position.winner != NOBODY:
        for colour in range(MOST_COLOURS):
            node.chances[colour] = position.team[colour] == position.winner
    elif position.legal:
        node.best = NOBODY
        for choice in range(CHOICES):
            if is_move(position, choice):
                child.position = position
                play_unchecked(child.position, choice)
                search(network, line, layers, ply + 1, np.int64(0))
                if node.best == NOBODY or child.chances[mover] > node.chances[mover]:
                    node.best = choice
                    _copy(node.chances, child.chances)
        if depth:
            child.position = position
            play_unchecked(child.position, node.best)
            search(network, line, layers, ply + 1, depth)
            _copy(node.chances, child.chances)
    elif depth:
        for colour in range(MOST_COLOURS):
            node.chances[colour] = 0
        for die in range(1, FACES + 1):
            for other_die in range(1, die + 1) if position.two_dice else range(1):
                child.position = position
                throw(child.position, die, other_die)
                search(network, line, layers, ply + 1, depth - 1)
                likelihood = _likelihood(position, die, other_die)
                for colour in range(MOST_COLOURS):
                    node.chances[colour] += likelihood * child.chances[colour]
    else:
        evaluate(network, position, layers)
        _copy(node.chances, layers.chances)
