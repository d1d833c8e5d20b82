"""The evaluation: a network, learned from self-play, that corrects a plain count of the pieces.

The rows of a position's inputs are added, clipped and squared. A narrow layer for the phase of
the game turns that into a *score*: `LOGIT` times the log-odds of the mover's result in the games
that it learned from. All rules share the patterns; each kind of queen has the rest to itself.
"""

import gzip
from functools import cache
from importlib.resources import files
from typing import Any, BinaryIO, TypeAlias, cast

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.dames.bits import BITS, count, lowest
from sobretaula.dames.engine.inputs import (
    BLOCKS,
    INPUTS,
    KINDS,
    PATTERNS,
    PHASES,
    counts,
    kind_of,
    pattern,
    phase_of,
    planes,
)
from sobretaula.dames.engine.vectors import WIDTH, dot, plus, row, squared
from sobretaula.dames.generator import facing, inlined

NARROW = 8
LOGIT = 200
MAN, QUEEN = 200, 300
MAX_SCORE = 9_000

#: The first two layers hold integers: their weights times these.
FIRST_UNIT, SECOND_UNIT = 128, 512
HEADS = KINDS * PHASES

#: `man` is the score of being a man up, and `spread` the score that makes the odds e to 1 between
#: strong players: both are fitted on self-play.
WEIGHTS = np.dtype(
    [
        ("patterns", "i1", (PATTERNS, WIDTH)),
        ("first", "<i2", (KINDS * INPUTS, WIDTH)),
        ("second", "<i2", (HEADS * NARROW, WIDTH)),
        ("second_bias", "<i4", (HEADS * NARROW,)),
        ("last", "<f4", (HEADS * NARROW,)),
        ("last_bias", "<f4", (HEADS,)),
        ("man", "<f4", (KINDS,)),
        ("spread", "<f4", (KINDS,)),
    ],
    align=True,
)
#: One record of `WEIGHTS`.
Network: TypeAlias = Any


@cache
def shipped() -> Network:
    with files(__package__).joinpath("weights.gz").open("rb") as file:
        return read_network(cast(BinaryIO, file))


def read_network(file: BinaryIO) -> Network:
    room = _aligned_room()
    with gzip.open(file) as unpacked:
        for piece in np.array_split(room, 64):  # All at once would take the memory twice.
            piece[:] = np.frombuffer(unpacked.read(len(piece)), np.uint8)
    return room.view(WEIGHTS)[0]


def blank_network() -> Network:
    return _aligned_room().view(WEIGHTS)[0]


def _aligned_room() -> Any:
    """It starts on a cache line, where vector loads are fastest."""
    room = np.zeros(WEIGHTS.itemsize + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][: WEIGHTS.itemsize]


@inlined
def material(own: int, other: int, queens: int) -> int:
    pieces, crowned = count(own) - count(other), count(own & queens) - count(other & queens)
    return MAN * pieces + (QUEEN - MAN) * crowned


@inlined
def head_of(own: int, other: int, queens: int, flags: int) -> int:
    return kind_of(flags) * PHASES + phase_of(own, other, queens)


@compiled(_nrt=False, no_cfunc_wrapper=True)
def evaluate(network: Network, own: int, other: int, queens: int, side: int, flags: int) -> int:
    """The score for the mover, who should have no capture to make."""
    own, other, queens = facing(own, other, queens, side)
    hidden = row(network.patterns, pattern(own, other, 0))
    for block in range(1, len(BLOCKS)):
        hidden = plus(hidden, row(network.patterns, pattern(own, other, block)))
    start = kind_of(flags) * INPUTS
    for counted in counts(own, other, queens):
        hidden = plus(hidden, row(network.first, start + counted))
    for squares in planes(own, other, queens, flags):
        while squares:
            hidden = plus(hidden, row(network.first, start + lowest(squares)))
            squares &= squares - 1
        start += BITS
    hidden, head = squared(hidden), head_of(own, other, queens, flags)
    correction = network.last_bias[np.uint64(head)]
    for narrow in range(NARROW):
        unit = np.uint64(head * NARROW + narrow)
        total = dot(hidden, row(network.second, unit)) + network.second_bias[unit]
        correction += np.float32(max(total, 0)) * network.last[unit]
    return max(-MAX_SCORE, min(material(own, other, queens) + int(correction), MAX_SCORE))
