"""Fitting the network to samples, in floating point, and rounding it for the engine."""

import numpy as np

from sobretaula.dames.bits import BITS
from sobretaula.dames.engine.network import (
    FIRST_UNIT,
    INPUTS,
    LOGIT,
    MAN,
    NARROW,
    QUEEN,
    SECOND_UNIT,
    WEIGHTS,
    network_from,
)
from sobretaula.dames.engine.vectors import WIDTH

BATCH = 1024
DECAY = 0.02

_MATERIAL = np.append(np.repeat([MAN, QUEEN, -MAN, -QUEEN], BITS) / LOGIT, 0).astype(np.float32)


def untrained(random):
    """Layers that add nothing to the count of the pieces."""
    layers = {
        "first": random.normal(0, 0.12, (INPUTS + 1, WIDTH)),
        "second": random.normal(0, 0.12, (WIDTH, NARROW)),
        "second_bias": np.full(NARROW, 0.3),
        "last": np.zeros(NARROW),
        "last_bias": np.zeros(1),
    }
    return {name: values.astype(np.float32) for name, values in layers.items()}


def rounded(layers):
    network = network_from(bytes(WEIGHTS.itemsize))
    unit = FIRST_UNIT * SECOND_UNIT
    network["first"] = np.rint(layers["first"] * FIRST_UNIT)
    network["second"] = np.rint(layers["second"].T * SECOND_UNIT)
    network["second_bias"] = np.rint(layers["second_bias"] * unit)
    network["last"] = layers["last"] * LOGIT / unit
    network["last_bias"] = layers["last_bias"][0] * LOGIT
    network["man"], network["spread"] = MAN, LOGIT
    return network


def inputs_of(samples):
    own, other, queens = samples["own"], samples["other"], samples["queens"]
    planes = np.stack([own & ~queens, own & queens, other & ~queens, other & queens], axis=1)
    octets = planes.astype("<i8").view(np.uint8).reshape(-1, 4, 8)
    inputs = np.ones((len(samples), INPUTS + 1), np.float32)
    inputs[:, :INPUTS] = np.unpackbits(octets, 2, BITS, "little").reshape(-1, INPUTS)
    return inputs


def forward(layers, inputs):
    """Both hidden layers, and the log-odds."""
    wide = np.maximum(inputs @ layers["first"], 0)
    narrow = np.maximum(wide @ layers["second"] + layers["second_bias"], 0)
    return wide, narrow, narrow @ layers["last"] + layers["last_bias"] + inputs @ _MATERIAL


def gradients(layers, samples):
    """Of the cross-entropy between the network's chance and the target."""
    inputs = inputs_of(samples)
    wide, narrow, log_odds = forward(layers, inputs)
    error = (logistic(log_odds) - samples["target"]) / len(samples)
    narrow_error = np.outer(error, layers["last"]) * (narrow > 0)
    wide_error = narrow_error @ layers["second"].T
    wide_error *= wide > 0
    return {
        "first": inputs.T @ wide_error,
        "second": wide.T @ narrow_error,
        "second_bias": narrow_error.sum(axis=0),
        "last": error @ narrow,
        "last_bias": error.sum(keepdims=True),
    }


def fit(layers, samples, shown, rate, random):
    """New layers, after AdamW has been shown so many samples at a rate that falls to nothing."""
    layers = {name: values.copy() for name, values in layers.items()}
    mean = {name: np.zeros_like(values) for name, values in layers.items()}
    square = {name: np.zeros_like(values) for name, values in layers.items()}
    steps = shown // BATCH
    for step in range(1, steps + 1):
        pace = rate * min(step / 200, 1) * (1 - step / steps)
        batch = samples.take(random.integers(len(samples), size=BATCH))
        for name, gradient in gradients(layers, batch).items():
            # The tiny terms keep the weights of unused inputs out of slow, denormal arithmetic.
            mean[name] += 0.1 * (gradient - mean[name] + 1e-20)
            square[name] += 0.005 * (gradient * gradient - square[name] + 1e-20)
            layers[name] -= pace * (
                mean[name] / (np.sqrt(square[name]) + 1e-8) + DECAY * layers[name]
            )
    return layers


def surprise(layers, samples):
    """The mean squared error of the chances."""
    *_, log_odds = forward(layers, inputs_of(samples))
    return float(np.mean((logistic(log_odds) - samples["target"]) ** 2))


def logistic(log_odds):
    return (1 + np.tanh(log_odds / 2)) / 2
