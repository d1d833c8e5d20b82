"""The last step of a course: fitting the sharpness and the curves, so that the chances come true.

Temporal difference teaches which move is better, but in a long game it is slow to learn how much a
lead is worth. That is fitted here, by table and by stage of the race, to who won plain games, less
their luck. The fit is kept smooth, since a sharpness that jumped from one position to the next
would spoil the choice of moves.
"""

from dataclasses import replace

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis.engine import inputs
from sobretaula.parxis.engine.network import CURVE_POINTS, LAYERS, evaluate
from sobretaula.parxis.position import MOST_COLOURS
from training.parxis import plain_games
from training.parxis.descent import as_network, as_weights

#: The positions of one game are so alike that it takes this many to say something new.
POSITIONS_A_FACT = 5
#: What is expected of the change before the evidence: its size, and its step from knot to knot.
LIKELY_CHANGE, LIKELY_STEP = 0.2, 0.05
#: The same for a curve: its height, and how much it turns at each of its points.
LIKELY_HEIGHT, LIKELY_BEND = 0.4, 0.2
NEWTON_STEPS = 6

_FIRST_KNOTS = (inputs.PROGRESS, *range(inputs.LARGE_PROGRESS, inputs.LARGE_ARM, inputs.KNOTS))
_KNOTS = np.add.outer(_FIRST_KNOTS, range(inputs.KNOTS))
_FITTED = np.r_[
    _KNOTS.ravel(),
    inputs.NEIGHBOURS : inputs.STREAK,
    inputs.LARGE_TABLE : inputs.LARGE_GAPS,
    inputs.TEAM : inputs.TEAM_HOME,
]


def temper(network, samples):
    """A copy of the network, with its sharpness and its curves fitted to who won."""
    scores, signals = _scores_and_signals(network, samples, _FITTED, np.zeros(1, LAYERS)[0])
    # Each partner is listed with the team's chance, and counts for a part of it.
    positions = samples["position"]
    sizes = positions["team_size"][:, np.newaxis]
    members = positions["playing"] / sizes
    won = members * (samples["won"] - samples["luck"])
    tempered, change = (
        as_network(as_weights(network)),
        _fit_sharpness(scores, signals, members, won),
    )
    tempered["sharpness"][_FITTED] += change
    chances = _shares(members * np.exp(np.exp(signals @ change)[:, np.newaxis] * scores))
    teams = positions["playing"].sum(axis=1) // positions["team_size"]
    for board, count in np.ndindex(tempered["curve"].shape[:2]):
        at = (positions["board"] == board) & (teams == count)
        tempered["curve"][board, count] = _fit_curve(chances[at], sizes[at], won[at])
    return tempered


def _shares(amounts):
    return amounts / amounts.sum(axis=1, keepdims=True)


def _fit_sharpness(scores, signals, members, won):
    """The change to it that makes the results likeliest, by Newton's method."""
    came_true = (won * scores).sum(axis=1)
    prior, change = POSITIONS_A_FACT * _prior(), np.zeros(len(_FITTED))
    for _ in range(NEWTON_STEPS):
        scale = np.exp(signals @ change)
        chances = _shares(members * np.exp(scale[:, np.newaxis] * scores))
        mean = (chances * scores).sum(axis=1)
        variance = (chances * scores**2).sum(axis=1) - mean**2
        slope = signals.T @ (scale * (mean - came_true)) + prior @ change
        curvature = (signals.T * (scale**2 * variance)) @ signals + prior
        change -= np.linalg.solve(curvature, slope)
    return change


def _fit_curve(chances, sizes, won):
    """The same for one curve. It is small, so one step from none is near enough."""
    along = (chances * sizes * (CURVE_POINTS - 1))[..., np.newaxis]
    nearness = np.maximum(1 - np.abs(along - np.arange(CURVE_POINTS)), 0)
    nearness -= np.einsum("lc,lcp->lp", chances, nearness)[:, np.newaxis]
    nearness, bends = nearness.reshape(-1, CURVE_POINTS), np.diff(np.eye(CURVE_POINTS), 2, axis=0)
    prior = np.eye(CURVE_POINTS) / LIKELY_HEIGHT**2 + bends.T @ bends / LIKELY_BEND**2
    curvature = (nearness.T * chances.ravel()) @ nearness + POSITIONS_A_FACT * prior
    return np.linalg.solve(curvature, nearness.T @ won.ravel())


def _prior():
    """The matrix of the penalty on a change that is large or rough."""
    each = np.eye(len(_FITTED))
    knots = each[: _KNOTS.size].reshape(*_KNOTS.shape, -1)
    steps = np.diff(knots, axis=1).reshape(-1, len(_FITTED))
    return each / LIKELY_CHANGE**2 + steps.T @ steps / LIKELY_STEP**2


@compiled()
def _scores_and_signals(network, samples, wanted, layers):
    """For each sample: the score of each colour's team, and the mean of the wanted inputs."""
    scores, signals = np.zeros((len(samples), MOST_COLOURS)), np.zeros((len(samples), len(wanted)))
    total = np.zeros(inputs.INPUTS)
    for row, sample in enumerate(samples):
        position, on, players = sample.position, layers.signals, 0
        evaluate(network, position, layers)
        total[:] = 0
        for colour in range(position.arms):
            if position.playing[colour]:
                scores[row, colour] = layers.scores[position.team[colour]]
                players += 1
                for n in range(on.count[colour]):
                    total[on.input[colour, n]] += on.strength[colour, n]
        for column, index in enumerate(wanted):
            signals[row, column] = total[index] / players
    return scores, signals


def results(network, course, seed):
    """The samples of each of the course's plain games."""
    chance = np.random.default_rng([seed, *course.games.values()])
    for table, games in course.games.items():
        at_table = replace(course, tables={table: 1})
        openings = (at_table.any_opening(chance) for _ in range(games))
        yield from plain_games.play(network, openings, chance)
