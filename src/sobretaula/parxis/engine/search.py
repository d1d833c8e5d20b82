"""Expectimax over the throws to come, with the network at the leaves.

Depth counts throws, so a bonus and a second die are always played out, and an extra throw is one
like any other. Below the root each player makes the move that looks best at once for their team,
and only that is searched on. The search ends when any team earns a place.
"""

from typing import Any, TypeAlias

import numba
import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis.engine.network import LAYERS, NETWORK, Network, evaluate
from sobretaula.parxis.kernel import kernel, routine
from sobretaula.parxis.moves import CHOICES, is_move
from sobretaula.parxis.position import MOST_COLOURS, NOBODY, POSITION, Position
from sobretaula.parxis.turn import play_unchecked, throw

FACES = 6
MAX_DEPTH = 2
# A throw is followed by a move for each die, and a bonus for each piece captured or brought home.
_PLIES = (MAX_DEPTH + 1) * (1 + 2 + 32) + 2

#: An array of `NODE`: the line being searched, from the root down.
Line: TypeAlias = Any
_WORDS = POSITION.itemsize // 4
NODE = np.dtype(
    {
        # `words` is the position over again, as plain numbers to hash.
        "names": ["position", "words", "chances", "best"],
        "formats": [POSITION, ("u4", _WORDS), ("f8", MOST_COLOURS), "i8"],
        "offsets": [0, 0, POSITION.itemsize, POSITION.itemsize + 8 * MOST_COLOURS],
    },
    align=True,
)

# Two dice reach most positions in both orders, so the latest results of each depth are kept.
_SLOT_BITS = 7
_SLOTS = (MAX_DEPTH + 1) << _SLOT_BITS
_FACTORS = np.random.default_rng(0).integers(-(2**63), 2**63, _WORDS) | 1

#: A record of `SCRATCH`: the network's layers, and the cache of results.
Scratch: TypeAlias = Any
SCRATCH = np.dtype(
    [("layers", LAYERS), ("hashes", "i8", _SLOTS), ("chances", "f8", (_SLOTS, MOST_COLOURS))], True
)


def workspace() -> tuple[Line, Scratch]:
    """The memory that one thread needs to search. It is good for one set of weights."""
    scratch = np.empty(1, SCRATCH)[0]
    scratch["hashes"] = 0
    return np.empty(_PLIES, NODE), scratch


@kernel
def _hash(node: Any) -> int:
    total = 0
    for n in range(_WORDS):
        total += np.int64(node.words[n]) * _FACTORS[n]
    return total


@kernel
def _only_move(position: Position) -> int:
    """The choice that is forced, or `NOBODY`."""
    count, last = 0, NOBODY
    for choice in range(CHOICES):
        if is_move(position, choice):
            count, last = count + 1, choice
    return last if count == 1 else NOBODY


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
        numba.from_dtype(SCRATCH),
        numba.int64,
        numba.int64,
    ),
    _nrt=False,
    error_model="numpy",
    no_cfunc_wrapper=True,
)
def search(network: Network, line: Line, scratch: Scratch, ply: int, depth: int | np.int64) -> None:
    """Work out the chances of ``line[ply]``, and its best choice if a move is due."""
    node, child = line[ply], line[ply + 1]
    position, mover = node.position, node.position.mover
    if position.winner != NOBODY:
        for colour in range(MOST_COLOURS):
            node.chances[colour] = position.team[colour] == position.winner
    elif position.legal:
        node.best = forced = _only_move(position) if depth else NOBODY
        for choice in range(CHOICES if forced == NOBODY else 0):
            if is_move(position, choice):
                child.position = position
                play_unchecked(child.position, choice)
                search(network, line, scratch, ply + 1, np.int64(0))
                if node.best == NOBODY or child.chances[mover] > node.chances[mover]:
                    node.best = choice
                    _copy(node.chances, child.chances)
        if depth:
            child.position = position
            play_unchecked(child.position, node.best)
            search(network, line, scratch, ply + 1, depth)
            _copy(node.chances, child.chances)
    else:
        key = _hash(node)
        slot = (depth << _SLOT_BITS) + (key >> (64 - _SLOT_BITS) & (2**_SLOT_BITS - 1))
        if scratch.hashes[slot] == key:
            _copy(node.chances, scratch.chances[slot])
            return
        if depth:
            for colour in range(MOST_COLOURS):
                node.chances[colour] = 0
            for die in range(1, FACES + 1):
                for other_die in range(1, die + 1) if position.two_dice else range(1):
                    child.position = position
                    throw(child.position, die, other_die)
                    search(network, line, scratch, ply + 1, depth - 1)
                    likelihood = _likelihood(position, die, other_die)
                    for colour in range(MOST_COLOURS):
                        node.chances[colour] += likelihood * child.chances[colour]
        else:
            evaluate(network, position, scratch.layers)
            _copy(node.chances, scratch.layers.chances)
        scratch.hashes[slot] = key
        _copy(scratch.chances[slot], node.chances)


@routine
def best_at_once(network: Network, line: Line, scratch: Scratch) -> int:
    """The choice that looks best in ``line[0]`` with no throw ahead, for playing games in bulk."""
    forced = _only_move(line[0].position)
    if forced != NOBODY:
        return forced
    search(network, line, scratch, 0, 0)
    return int(line[0].best)
