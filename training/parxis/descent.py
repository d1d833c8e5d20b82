"""Fitting the network to lessons: the gradient of the cross-entropy, and Adam."""

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis.engine import inputs
from sobretaula.parxis.engine.network import HALF, LAYERS, NETWORK, WIDTH, evaluate
from sobretaula.parxis.position import MOST_COLOURS, are_partners

BATCH = 256
MOMENTUM, SMOOTHING = np.float32(0.9), np.float32(0.999)
# Adam's usual guard against dividing by zero, large enough here to keep rare inputs calm.
EPSILON = np.float32(1e-6)

_BROAD_INPUTS = (
    slice(inputs.NEIGHBOURS, inputs.STREAK),
    slice(inputs.TALLY, inputs.PIECE),
    slice(inputs.LARGE_TABLE, inputs.LARGE_GAPS),
    slice(inputs.LARGE_PROGRESS, inputs.LARGE_ARM),
    slice(inputs.TEAM, inputs.PARTNER_BEHIND),
)

arithmetic = compiled(fastmath=True, error_model="numpy")


def as_network(weights):
    """A flat array of float32, seen as the network's record."""
    return weights.view(NETWORK)[0]


def first_weights(chance):
    """Random, but silent about whatever the usual table lacks."""
    weights = np.zeros(NETWORK.itemsize // 4, np.float32)
    spreads = {"inputs": 0.03, "mixing": 0.12, "from_judgement": 0.05, "from_summary": 0.05}
    for name, spread in spreads.items():
        usual = as_network(weights)[name][: inputs.USUAL_INPUTS]
        usual[:] = chance.normal(0, spread, usual.shape)
    return weights


def as_weights(network):
    """A flat copy of a network's record."""
    return np.frombuffer(bytearray(network.tobytes()), np.float32)


def paces(haste):
    """How fast each weight learns. With no haste all go alike, and the sharpness stays at 1.

    A new kind of table most changes what the table and the race are worth, so those weights go
    `haste` times as fast as the rest, which keep most of what they knew.
    """
    flat = np.ones(NETWORK.itemsize // 4, np.float32)
    network = as_network(flat)
    network["sharpness"] = network["curve"] = 0
    if haste:
        for broad in _BROAD_INPUTS:
            network["inputs"][broad] = network["sharpness"][broad] = haste
        network["inputs"][inputs.USUAL_INPUTS :] = haste
    return flat


class Adam:
    def __init__(self, weights, paces):
        self.weights, self._paces = weights, paces
        self._gradient, self._mean, self._square = np.zeros((3, len(weights)), np.float32)
        self._layers = np.zeros(1, LAYERS)[0]

    def fit(self, lessons, picks, rate):
        """Learn the picked lessons in batches. Gives their mean squared error beforehand."""
        network, gradient, error = as_network(self.weights), as_network(self._gradient), 0.0
        rates = np.float32(rate) * self._paces
        for batch in picks.reshape(-1, BATCH):
            error += add_gradients(network, gradient, self._layers, lessons, batch)
            _step(self.weights, self._gradient, self._mean, self._square, rates)
        return error / len(picks)


@arithmetic
def _step(weights, gradient, mean, square, rates):
    # The floors keep the averages of a silent input from fading into slow subnormal numbers.
    floor, one = np.float32(1e-15), np.float32(1)
    for n in range(len(weights)):
        slope = gradient[n] / np.float32(BATCH) + floor
        mean[n] += (one - MOMENTUM) * (slope - mean[n])
        square[n] += (one - SMOOTHING) * (slope * slope - square[n])
        weights[n] -= rates[n] * mean[n] / (np.sqrt(square[n]) + EPSILON)
        gradient[n] = 0


@arithmetic
def add_gradients(network, gradient, layers, lessons, batch):
    """Add each lesson's gradient to `gradient`. Gives the sum of their squared errors."""
    by_score = np.zeros(MOST_COLOURS, np.float32)
    # A row is for the colour's own judgement, its rivals' and its partners', a third each.
    by_mixed = np.zeros((MOST_COLOURS, 3 * HALF), np.float32)
    by_summary = np.zeros(WIDTH, np.float32)
    error = 0.0
    for pick in batch:
        position = lessons[pick].position
        evaluate(network, position, layers)
        by_mixed[:] = 0
        for colour in range(position.arms):
            miss = layers.chances[colour] - lessons[pick].target[colour]
            by_score[colour] = layers.share * miss
            error += miss**2 / position.team_size
            if position.playing[colour]:
                _through_judgement(network, gradient, layers, colour, by_score[colour], by_mixed)
        _to_others(position, by_mixed)
        _through_sharpness(gradient, position, layers, lessons[pick].target)
        for colour in range(position.arms):
            if position.playing[colour]:
                by_summary[:] = 0
                if position.team_size > 1:
                    _through_partners(
                        network, gradient, layers, colour, by_mixed[colour], by_summary
                    )
                slopes = by_score[colour], by_mixed[colour], by_summary
                _through_summary(network, gradient, layers, colour, *slopes)
    return error


@arithmetic
def _through_sharpness(gradient, position, layers, target):
    slope, players, signals = 0.0, 0, layers.signals
    for colour in range(position.arms):
        if position.playing[colour]:
            miss = layers.chances[colour] - target[colour]
            slope += miss * layers.scores[position.team[colour]]
            players += 1
    slope /= players * position.team_size
    for colour in range(position.arms):
        for n in range(signals.count[colour]):
            gradient.sharpness[signals.input[colour, n]] += slope * signals.strength[colour, n]


@arithmetic
def _through_judgement(network, gradient, layers, colour, by_score, by_mixed):
    for unit in range(HALF):
        judgement = layers.judgement[colour, unit]
        gradient.from_judgement[unit] += by_score * judgement
        slope = by_score * network.from_judgement[unit] * np.float32(judgement > 0)
        gradient.bias[unit] += slope
        by_mixed[colour, unit] = slope


@arithmetic
def _to_others(position, by_mixed):
    """From each colour's judgement to what its rivals and its partners told it."""
    rivals = -position.team_size
    for colour in range(position.arms):
        rivals += position.playing[colour]
    for colour in range(position.arms):
        for other in range(position.arms):
            if other == colour or not (position.playing[colour] and position.playing[other]):
                continue
            first, share = HALF, np.float32(1 / rivals)
            if are_partners(position, colour, other):
                first, share = WIDTH, np.float32(1 / (position.team_size - 1))
            slopes, source = by_mixed[colour, first:], by_mixed[other]
            for unit in range(HALF):
                slopes[unit] += share * source[unit]


@arithmetic
def _through_partners(network, gradient, layers, colour, by_mixed, by_summary):
    for unit in range(WIDTH):
        summary, slope = layers.summary[colour, unit], np.float32(0)
        if summary > 0:
            for onward in range(HALF):
                slope += by_mixed[WIDTH + onward] * network.to_partners[unit, onward]
            for onward in range(HALF):
                gradient.to_partners[unit, onward] += by_mixed[WIDTH + onward] * summary
        by_summary[unit] = slope


@arithmetic
def _through_summary(network, gradient, layers, colour, by_score, by_mixed, by_summary):
    for unit in range(WIDTH):
        summary, slope = layers.summary[colour, unit], np.float32(0)
        if summary > 0:
            gradient.from_summary[unit] += by_score * summary
            slope = by_summary[unit] + by_score * network.from_summary[unit]
            for onward in range(WIDTH):
                slope += by_mixed[onward] * network.mixing[unit, onward]
            for onward in range(WIDTH):
                gradient.mixing[unit, onward] += by_mixed[onward] * summary
        by_summary[unit] = slope
    signals = layers.signals
    for n in range(signals.count[colour]):
        index, strength = signals.input[colour, n], signals.strength[colour, n]
        for unit in range(WIDTH):
            gradient.inputs[index, unit] += strength * by_summary[unit]
