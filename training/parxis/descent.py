"""Fitting the network to lessons: the gradient of the cross-entropy, and Adam."""

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis.network import HALF, LAYERS, NETWORK, WIDTH, evaluate
from sobretaula.parxis.position import COLOUR_COUNT

BATCH = 256
MOMENTUM, SMOOTHING = np.float32(0.9), np.float32(0.999)
# Adam's usual guard against dividing by zero, large enough here to keep rare inputs calm.
EPSILON = np.float32(1e-6)

arithmetic = compiled(fastmath=True, error_model="numpy")


def as_network(weights):
    """A flat array of float32, seen as the network's record."""
    return weights.view(NETWORK)[0]


def first_weights(chance):
    weights = np.zeros(NETWORK.itemsize // 4, np.float32)
    spreads = {"inputs": 0.03, "mixing": 0.12, "from_judgement": 0.05, "from_summary": 0.05}
    for name, spread in spreads.items():
        as_network(weights)[name] = chance.normal(0, spread, NETWORK[name].shape)
    return weights


class Adam:
    def __init__(self, weights):
        self.weights = weights
        self._gradient, self._mean, self._square = np.zeros((3, len(weights)), np.float32)
        self._layers = np.zeros(1, LAYERS)[0]

    def fit(self, lessons, picks, rate):
        """Learn the picked lessons in batches. Gives their mean squared error beforehand."""
        network, gradient, error = as_network(self.weights), as_network(self._gradient), 0.0
        for batch in picks.reshape(-1, BATCH):
            error += add_gradients(network, gradient, self._layers, lessons, batch)
            _step(self.weights, self._gradient, self._mean, self._square, np.float32(rate))
        return error / len(picks)


@arithmetic
def _step(weights, gradient, mean, square, rate):
    # The floors keep the averages of a silent input from fading into slow subnormal numbers.
    floor, one = np.float32(1e-15), np.float32(1)
    for n in range(len(weights)):
        slope = gradient[n] / np.float32(BATCH) + floor
        mean[n] += (one - MOMENTUM) * (slope - mean[n])
        square[n] += (one - SMOOTHING) * (slope * slope - square[n])
        weights[n] -= rate * mean[n] / (np.sqrt(square[n]) + EPSILON)
        gradient[n] = 0


@arithmetic
def add_gradients(network, gradient, layers, lessons, batch):
    """Add each lesson's gradient to `gradient`. Gives the sum of their squared errors."""
    by_score = np.zeros(COLOUR_COUNT, np.float32)
    by_mixed = np.zeros((COLOUR_COUNT, WIDTH), np.float32)
    by_summary = np.zeros(WIDTH, np.float32)
    error = 0.0
    for pick in batch:
        position = lessons[pick].position
        evaluate(network, position, layers)
        by_mixed[:] = 0
        for colour in range(COLOUR_COUNT):
            by_score[colour] = layers.chances[colour] - lessons[pick].target[colour]
            error += by_score[colour] ** 2
            if position.playing[colour]:
                _through_judgement(network, gradient, layers, colour, by_score[colour], by_mixed)
        _to_rivals(position, by_mixed)
        for colour in range(COLOUR_COUNT):
            if position.playing[colour]:
                slopes = by_score[colour], by_mixed[colour], by_summary
                _through_summary(network, gradient, layers, colour, *slopes)
    return error


@arithmetic
def _through_judgement(network, gradient, layers, colour, by_score, by_mixed):
    for unit in range(HALF):
        judgement = layers.judgement[colour, unit]
        gradient.from_judgement[unit] += by_score * judgement
        slope = by_score * network.from_judgement[unit] * np.float32(judgement > 0)
        gradient.bias[unit] += slope
        by_mixed[colour, unit] = slope


@arithmetic
def _to_rivals(position, by_mixed):
    share = np.float32(1 / (position.playing.sum() - 1))
    for unit in range(HALF):
        total = np.float32(0)
        for colour in range(COLOUR_COUNT):
            total += by_mixed[colour, unit]
        for colour in range(COLOUR_COUNT):
            by_mixed[colour, HALF + unit] = share * (total - by_mixed[colour, unit])


@arithmetic
def _through_summary(network, gradient, layers, colour, by_score, by_mixed, by_summary):
    for unit in range(WIDTH):
        summary, slope = layers.summary[colour, unit], np.float32(0)
        if summary > 0:
            gradient.from_summary[unit] += by_score * summary
            slope = by_score * network.from_summary[unit]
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
