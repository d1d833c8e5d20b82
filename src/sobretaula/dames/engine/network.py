"""The evaluation: a small network, learned from self-play, for each kind of queen.

It sees the board from the mover's side, as four planes of bits: the mover's men and queens, then
the opponent's. Two rectified layers give a correction to a plain count of the pieces. The sum is
a *score*: `LOGIT` times the log-odds of the mover's result in the games that it learned from.
"""

from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.dames.bits import BITS, count, lowest
from sobretaula.dames.engine.vectors import WIDTH, dot, plus, rectified, row
from sobretaula.dames.generator import facing

INPUTS = 4 * BITS
NARROW = 16
LOGIT = 200
MAN, QUEEN = 200, 300
MAX_SCORE = 9_000

#: The first two layers hold integers: their weights times these.
FIRST_UNIT, SECOND_UNIT = 512, 1024

#: The first layer's last row is its bias. `man` is the score of being a man up, and `spread` the
#: score that makes the odds e to 1 between strong players: both are fitted on self-play.
WEIGHTS = np.dtype(
    [
        ("first", "<i2", (INPUTS + 1, WIDTH)),
        ("second", "<i2", (NARROW, WIDTH)),
        ("second_bias", "<i4", (NARROW,)),
        ("last", "<f4", (NARROW,)),
        ("last_bias", "<f4"),
        ("man", "<f4"),
        ("spread", "<f4"),
    ],
    align=True,
)
#: One record of `WEIGHTS`.
Network: TypeAlias = Any


@cache
def shipped(queen: str) -> Network:
    data = files(__package__).joinpath("weights", f"{queen}.bin").read_bytes()
    return network_from(data)


def network_from(data: bytes) -> Network:
    """A copy that starts on a cache line, where vector loads are fastest."""
    room = np.zeros(len(data) + 64, np.uint8)
    aligned = room[-room.ctypes.data % 64 :][: len(data)]
    aligned[:] = np.frombuffer(data, np.uint8)
    return aligned.view(WEIGHTS)[0]


@compiled(_nrt=False, no_cfunc_wrapper=True)
def evaluate(network: Network, own: int, other: int, queens: int, side: int) -> int:
    """The score for the mover, who should have no capture to make."""
    own, other, queens = facing(own, other, queens, side)
    hidden, plane = row(network.first, INPUTS), 0
    for pieces in (own & ~queens, own & queens, other & ~queens, other & queens):
        while pieces:
            hidden = plus(hidden, row(network.first, plane + lowest(pieces)))
            pieces &= pieces - 1
        plane += BITS
    hidden = rectified(hidden)
    correction = network.last_bias
    for unit in range(NARROW):
        total = dot(hidden, row(network.second, unit)) + network.second_bias[unit]
        correction += np.float32(max(total, 0)) * network.last[unit]
    material = MAN * (count(own) - count(other))
    material += (QUEEN - MAN) * (count(own & queens) - count(other & queens))
    return max(-MAX_SCORE, min(material + int(correction), MAX_SCORE))
