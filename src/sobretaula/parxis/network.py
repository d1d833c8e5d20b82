"""The value network: from a position in which a throw is due, each colour's chance of winning.

Every colour goes through the same weights, so one network serves two, three and four players.

    its signals ──> summary (64) ──┬──> judgement (32) ──> score ──> softmax over the colours
    the mean of its rivals' ───────┘
"""

import math
from typing import Any, TypeAlias

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis.features import INPUTS, SIGNALS, describe
from sobretaula.parxis.position import COLOUR_COUNT, Position

WIDTH = 64
HALF = WIDTH // 2

#: A record of `NETWORK`: the weights.
Network: TypeAlias = Any
NETWORK = np.dtype(
    [
        ("inputs", "f4", (INPUTS, WIDTH)),
        # The first half of a row goes to the colour's own judgement, the second to its rivals'.
        ("mixing", "f4", (WIDTH, WIDTH)),
        ("bias", "f4", HALF),
        ("from_judgement", "f4", HALF),
        ("from_summary", "f4", WIDTH),
    ],
    align=True,
)

#: A record of `LAYERS`: all that one evaluation works out, which training reads back.
Layers: TypeAlias = Any
LAYERS = np.dtype(
    [
        ("summary", "f4", (COLOUR_COUNT, WIDTH)),
        ("mixed", "f4", (COLOUR_COUNT, WIDTH)),
        ("judgement", "f4", (COLOUR_COUNT, HALF)),
        ("all_rivals", "f4", HALF),
        ("firing", "u4", WIDTH),
        ("chances", "f8", COLOUR_COUNT),
        ("signals", SIGNALS),
    ],
    align=True,
)

arithmetic = compiled(_nrt=False, error_model="numpy", fastmath=True)
_ZERO = np.float32(0)


@arithmetic
def evaluate(network: Network, position: Position, layers: Layers) -> None:
    """Leave each colour's chance in ``layers.chances``."""
    describe(position, layers.signals)
    for unit in range(HALF):
        layers.all_rivals[unit] = 0
    rivals = -1
    for colour in range(COLOUR_COUNT):
        if position.playing[colour]:
            _summarise(network, layers, colour)
            rivals += 1
    total = 0.0
    for colour in range(COLOUR_COUNT):
        playing = position.playing[colour]
        odds = math.exp(_score(network, layers, colour, rivals)) if playing else 0.0
        layers.chances[colour] = odds
        total += odds
    for colour in range(COLOUR_COUNT):
        layers.chances[colour] /= total


@arithmetic
def _summarise(network: Network, layers: Layers, colour: int) -> None:
    signals, summary, mixed = layers.signals, layers.summary[colour], layers.mixed[colour]
    for unit in range(WIDTH):
        summary[unit] = mixed[unit] = 0
    for n in range(signals.count[colour]):
        row, strength = network.inputs[signals.input[colour, n]], signals.strength[colour, n]
        for unit in range(WIDTH):
            summary[unit] += strength * row[unit]
    # Most units are silent. Listing the others without a branch is what makes this fast.
    count = 0
    for unit in range(WIDTH):
        layers.firing[count] = unit
        count += summary[unit] > 0
        summary[unit] = max(summary[unit], _ZERO)
    for n in range(count):
        row, strength = network.mixing[layers.firing[n]], summary[layers.firing[n]]
        for unit in range(WIDTH):
            mixed[unit] += strength * row[unit]
    for unit in range(HALF):
        layers.all_rivals[unit] += mixed[HALF + unit]


@arithmetic
def _score(network: Network, layers: Layers, colour: int, rivals: int) -> float:
    mixed, share, score = layers.mixed[colour], np.float32(1 / rivals), _ZERO
    for unit in range(HALF):
        of_rivals = share * (layers.all_rivals[unit] - mixed[HALF + unit])
        judgement = max(network.bias[unit] + mixed[unit] + of_rivals, _ZERO)
        layers.judgement[colour, unit] = judgement
        score += judgement * network.from_judgement[unit]
    for unit in range(WIDTH):
        score += layers.summary[colour, unit] * network.from_summary[unit]
    return float(score)
