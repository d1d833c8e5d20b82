"""Fitting the network to samples, in floating point, and rounding it for the engine."""

from typing import NamedTuple

import numba
import numpy as np

from sobretaula.dames.bits import BITS, lowest
from sobretaula.dames.engine.inputs import (
    BLOCKS,
    INPUTS,
    KINDS,
    PATTERNS,
    counts,
    kind_of,
    pattern,
    planes,
)
from sobretaula.dames.engine.network import (
    FIRST_UNIT,
    HEADS,
    LOGIT,
    MAN,
    NARROW,
    SECOND_UNIT,
    blank_network,
    head_of,
    material,
)
from sobretaula.dames.engine.vectors import CEILING, WIDTH

BATCH = 8192
#: Most patterns are rare, so they are pulled harder towards nothing.
DECAY, PATTERN_DECAY = 0.02, 0.2
#: Patterns are rounded to multiples of this, which makes their file much smaller.
PATTERN_STEP = 3

_MAX_INPUTS = 64
_CEILING = np.float32(CEILING / FIRST_UNIT)
_ZERO = np.float32(0)
compiled = numba.njit(fastmath=True, error_model="numpy")


class Layers(NamedTuple):
    """`first` has the patterns' rows, then those of each kind of queen.

    A head's row in `last` is the narrow layer's biases, its weights, and the last bias.
    """

    first: np.ndarray
    second: np.ndarray
    last: np.ndarray


def untrained(random):
    first = np.zeros((PATTERNS + KINDS * INPUTS, WIDTH))
    first[PATTERNS:].reshape(KINDS, INPUTS, WIDTH)[:, : 4 * BITS] = random.normal(
        0, 0.12, (4 * BITS, WIDTH)
    )
    second = np.tile(random.normal(0, 0.1, (NARROW, WIDTH)), (HEADS, 1))
    last = np.tile([*[0.3] * NARROW, *random.normal(0, 0.05, NARROW), 0], (HEADS, 1))
    return Layers(*(layer.astype(np.float32) for layer in (first, second, last)))


def rounded(layers):
    network, unit = blank_network(), FIRST_UNIT**2 // 2 * SECOND_UNIT
    steps = np.rint(layers.first[:PATTERNS] * FIRST_UNIT / PATTERN_STEP)
    network["patterns"] = np.clip(steps * PATTERN_STEP, -127, 127)
    network["first"] = np.rint(layers.first[PATTERNS:] * FIRST_UNIT)
    network["second"] = np.rint(layers.second * SECOND_UNIT)
    network["second_bias"] = np.rint(layers.last[:, :NARROW].ravel() * unit)
    network["last"] = layers.last[:, NARROW:-1].ravel() * LOGIT / unit
    network["last_bias"] = layers.last[:, -1] * LOGIT
    network["man"], network["spread"] = MAN, LOGIT
    return network


def fit(layers, samples, shown, rate):
    """New layers, after AdamW has been shown so many samples, in order, at a falling rate."""
    layers = Layers(*(layer.copy() for layer in layers))
    gradient, mean, square = (Layers(*map(np.zeros_like, layers)) for _ in range(3))
    steps, batches = shown // BATCH, len(samples) // BATCH
    for step in range(steps):
        pace = np.float32(rate * min((step + 1) / 60, 1) * (1 - step / steps))
        used = _add_gradient(layers, gradient, samples[step % batches * BATCH :][:BATCH])
        for layer, arrays in enumerate(zip(layers, gradient, mean, square, strict=True)):
            rows = used if layer == 0 else np.arange(len(arrays[0]))
            _descend(*arrays, rows, pace, PATTERNS if layer == 0 else 0)
    return layers


@compiled
def log_odds(layers, samples):
    rows, hidden, narrow = _scratch()
    found = np.zeros(len(samples), np.float32)
    for index, sample in enumerate(samples):
        found[index] = _forward(layers, sample, rows[: _list_inputs(sample, rows)], hidden, narrow)
    return found


def surprise(layers, samples):
    """The mean squared error of the chances."""
    return float(np.mean((logistic(log_odds(layers, samples)) - samples["target"]) ** 2))


def logistic(log_odds):
    return (1 + np.tanh(log_odds / 2)) / 2


@compiled
def _scratch():
    rows = np.zeros(_MAX_INPUTS, np.uint32)
    return rows, np.zeros(WIDTH, np.float32), np.zeros(NARROW, np.float32)


@compiled
def _list_inputs(sample, rows):
    """Write the sample's rows of the first layer, and give their number."""
    own, other, queens, flags = sample.own, sample.other, sample.queens, np.int64(sample.flags)
    for block in range(len(BLOCKS)):
        rows[block] = pattern(own, other, block)
    listed, start = len(BLOCKS), PATTERNS + kind_of(flags) * INPUTS
    for counted in counts(own, other, queens):
        rows[listed] = start + counted
        listed += 1
    for squares in planes(own, other, queens, flags):
        while squares:
            rows[listed] = start + lowest(squares)
            listed += 1
            squares &= squares - 1
        start += BITS
    return listed


@compiled
def _forward(layers, sample, rows, hidden, narrow):
    """The log-odds. `hidden` is left clipped but not squared, and `narrow` rectified."""
    first, second, last = layers
    hidden[:] = 0
    for row in rows:
        for unit in range(WIDTH):
            hidden[unit] += first[row, unit]
    for unit in range(WIDTH):
        hidden[unit] = min(max(hidden[unit], _ZERO), _CEILING)
    head = head_of(sample.own, sample.other, sample.queens, np.int64(sample.flags))
    total = last[head, -1] + np.float32(material(sample.own, sample.other, sample.queens) / LOGIT)
    for node in range(NARROW):
        weighed, row = last[head, node], np.uint64(head * NARROW + node)
        for unit in range(WIDTH):
            weighed += second[row, unit] * hidden[unit] * hidden[unit]
        narrow[node] = max(weighed, _ZERO)
        total += narrow[node] * last[head, NARROW + node]
    return total


@compiled
def _add_gradient(layers, gradient, batch):
    """Of the cross-entropy between the network's chance and the target. Gives the rows used."""
    (_, second, last), (first_slope, second_slope, last_slope) = layers, gradient
    room, hidden, narrow = _scratch()
    blame, is_used = np.zeros(WIDTH, np.float32), np.zeros(len(first_slope), np.bool_)
    for sample in batch:
        rows = room[: _list_inputs(sample, room)]
        total = _forward(layers, sample, rows, hidden, narrow)
        error = np.float32(1 / (1 + np.exp(-total)) - sample.target)
        head = head_of(sample.own, sample.other, sample.queens, np.int64(sample.flags))
        last_slope[head, -1] += error
        blame[:] = 0
        for node in range(NARROW):
            if narrow[node] > 0:
                share, row = error * last[head, NARROW + node], np.uint64(head * NARROW + node)
                last_slope[head, node] += share
                last_slope[head, NARROW + node] += error * narrow[node]
                for unit in range(WIDTH):
                    second_slope[row, unit] += share * hidden[unit] * hidden[unit]
                for unit in range(WIDTH):
                    blame[unit] += share * second[row, unit]
        for unit in range(WIDTH):
            blame[unit] *= hidden[unit] + hidden[unit] if hidden[unit] < _CEILING else _ZERO
        for row in rows:
            is_used[row] = True
            for unit in range(WIDTH):
                first_slope[row, unit] += blame[unit]
    return np.flatnonzero(is_used)


@compiled
def _descend(weights, gradient, mean, square, rows, pace, patterns):
    """One step for these rows, which clears their gradient. The first so many are patterns."""
    # The tiny terms keep idle weights out of slow, denormal arithmetic.
    tiny, fast, slow, least = np.float32(1e-20), np.float32(0.1), np.float32(5e-3), np.float32(1e-3)
    for row in rows:
        decay = np.float32(PATTERN_DECAY if row < patterns else DECAY)
        weight, slope, first, second = weights[row], gradient[row], mean[row], square[row]
        for unit in range(len(weight)):
            first[unit] += fast * (slope[unit] - first[unit] + tiny)
            second[unit] += slow * (slope[unit] * slope[unit] - second[unit] + tiny)
        for unit in range(len(weight)):
            weight[unit] -= pace * (
                first[unit] / (np.sqrt(second[unit]) + least) + decay * weight[unit]
            )
        slope[:] = 0
