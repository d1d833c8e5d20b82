"""The value network: from a position in which a throw is due, each team's chance of winning.

Every colour goes through the same weights, so one network serves any number of players.

    its signals ──> summary (64) ──┬──> judgement (32) ──> score ──> softmax over the teams
    the mean of its rivals' ───────┤
    the mean of its partners' ─────┘

A team's score is the mean of its colours'. All scores are multiplied by one *sharpness*, which says
how much a lead is worth at this table and at this stage of the game. Last, each chance is bent a
little by a *curve*. In a long game the softmax is too sure of a slight lead and too shy of a clear
one, and since 45% is a lead among four teams and none between two, each number has its own curve.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from sobretaula.parxis.board import BOARDS
from sobretaula.parxis.engine.features import describe
from sobretaula.parxis.engine.inputs import INPUTS, SIGNALS, Signals
from sobretaula.parxis.engine.rows import sum_rows
from sobretaula.parxis.kernel import arithmetic
from sobretaula.parxis.position import MOST_COLOURS, Position, are_partners

WIDTH = 64
HALF = WIDTH // 2
#: The curve is a line through so many points, evenly spaced from a chance of 0 to one of 1.
CURVE_POINTS = 11

#: A record of `NETWORK`: the weights.
Network: TypeAlias = Any
NETWORK = np.dtype(
    [
        ("inputs", "f4", (INPUTS, WIDTH)),
        # The first half of a row goes to the colour's own judgement, the second to its rivals'.
        ("mixing", "f4", (WIDTH, WIDTH)),
        ("to_partners", "f4", (WIDTH, HALF)),
        ("bias", "f4", HALF),
        ("from_judgement", "f4", HALF),
        ("from_summary", "f4", WIDTH),
        # What each input adds to the logarithm of the sharpness.
        ("sharpness", "f4", INPUTS),
        # For each board and number of teams: by what part of itself a chance grows, before they
        # add up to 1 again.
        ("curve", "f4", (len(BOARDS), MOST_COLOURS + 1, CURVE_POINTS)),
    ],
    align=True,
)

#: A record of `LAYERS`: all that one evaluation works out, which training reads back.
Layers: TypeAlias = Any
LAYERS = np.dtype(
    [
        ("summary", "f4", (MOST_COLOURS, WIDTH)),
        ("mixed", "f4", (MOST_COLOURS, WIDTH)),
        ("for_partners", "f4", (MOST_COLOURS, HALF)),
        ("judgement", "f4", (MOST_COLOURS, HALF)),
        ("all_rivals", "f4", HALF),
        # The units of one summary that are above zero, and their values.
        ("firing", "u4", WIDTH),
        ("fired", "f4", WIDTH),
        # By team, and then by colour.
        ("scores", "f8", MOST_COLOURS),
        ("chances", "f8", MOST_COLOURS),
        # What a colour's score counts for in its team's.
        ("share", "f8"),
        ("signals", SIGNALS),
    ],
    align=True,
)

_ZERO = np.float32(0)


@arithmetic
def evaluate(network: Network, position: Position, layers: Layers) -> None:
    """Leave in ``layers.chances`` the chance of each colour's team."""
    describe(position, layers.signals)
    for unit in range(HALF):
        layers.all_rivals[unit] = 0
    for colour in range(MOST_COLOURS):
        layers.scores[colour] = layers.chances[colour] = 0
    players, sharpness = 0, 0.0
    for colour in range(position.arms):
        if position.playing[colour]:
            _summarise(network, layers, colour, position.team_size > 1)
            sharpness += _sharpness(network, layers.signals, colour)
            players += 1
    layers.share = math.exp(sharpness / players) / position.team_size
    for colour in range(position.arms):
        if position.playing[colour]:
            score = _score(network, position, layers, colour, players - position.team_size)
            layers.scores[position.team[colour]] += layers.share * score
    for colour in range(position.arms):
        if position.playing[colour]:
            layers.chances[colour] = math.exp(layers.scores[position.team[colour]])
    _add_up_to_one(position, layers)
    curve = network.curve[position.board, players // position.team_size]
    for colour in range(position.arms):
        along = layers.chances[colour] * (CURVE_POINTS - 1)
        point = min(int(along), CURVE_POINTS - 2)
        growth = curve[point] + (along - point) * (curve[point + 1] - curve[point])
        layers.chances[colour] *= 1 + growth
    _add_up_to_one(position, layers)


@arithmetic
def _add_up_to_one(position: Position, layers: Layers) -> None:
    """Partners each hold their team's chance, which counts once."""
    total = 0.0
    for colour in range(position.arms):
        total += layers.chances[colour]
    for colour in range(position.arms):
        layers.chances[colour] *= position.team_size / total


@arithmetic
def _sharpness(network: Network, signals: Signals, colour: int) -> float:
    total = _ZERO
    for n in range(signals.count[colour]):
        total += signals.strength[colour, n] * network.sharpness[signals.input[colour, n]]
    return float(total)


@arithmetic
def _summarise(network: Network, layers: Layers, colour: int, has_partners: bool) -> None:
    signals, summary, mixed = layers.signals, layers.summary[colour], layers.mixed[colour]
    on, strengths = signals.input[colour], signals.strength[colour]
    sum_rows(summary, network.inputs, on, strengths, signals.count[colour])
    for unit in range(WIDTH):
        summary[unit] = max(summary[unit], _ZERO)
    # Most units are silent. Listing the others without a branch is what makes this fast.
    count = 0
    for unit in range(WIDTH):
        layers.firing[count], layers.fired[count] = unit, summary[unit]
        count += summary[unit] > 0
    sum_rows(mixed, network.mixing, layers.firing, layers.fired, count)
    for unit in range(HALF):
        layers.all_rivals[unit] += mixed[HALF + unit]
    if has_partners:
        told = layers.for_partners[colour]
        sum_rows(told, network.to_partners, layers.firing, layers.fired, count)


@arithmetic
def _score(network: Network, position: Position, layers: Layers, colour: int, rivals: int) -> float:
    mixed, judgement, share = layers.mixed[colour], layers.judgement[colour], np.float32(1 / rivals)
    for unit in range(HALF):
        of_rivals = share * (layers.all_rivals[unit] - mixed[HALF + unit])
        judgement[unit] = network.bias[unit] + mixed[unit] + of_rivals
    for other in range(position.arms if position.team_size > 1 else 0):
        if are_partners(position, colour, other):
            part = np.float32(1 / (position.team_size - 1))
            for unit in range(HALF):
                judgement[unit] += part * layers.for_partners[other, unit]
                judgement[unit] -= share * layers.mixed[other, HALF + unit]
    score = _ZERO
    for unit in range(HALF):
        judgement[unit] = max(judgement[unit], _ZERO)
        score += judgement[unit] * network.from_judgement[unit]
    for unit in range(WIDTH):
        score += layers.summary[colour, unit] * network.from_summary[unit]
    return float(score)
