"""The last step of a course: fitting the sharpness alone to who really won.

A plain game costs a fifteenth of one that gives lessons, so thousands of them can say whether the
chances come true.
"""

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis.engine.search import FACES, search, workspace
from sobretaula.parxis.position import MOST_COLOURS, NOBODY
from sobretaula.parxis.turn import play_unchecked, throw
from training.parxis.descent import BATCH, Adam, as_network, as_weights, paces
from training.parxis.self_play import LESSON, LONGEST_GAME

LESSONS_A_GAME = 24
BATCHES = 1500
RATE = 1e-3


def temper(network, course, seed):
    """A copy of the network, with its sharpness fitted to the results of the course's games."""
    chance = np.random.default_rng([seed, course.games])
    lessons = _results(network, course, chance)
    pace = paces(haste=1)
    for name in set(network.dtype.names) - {"sharpness"}:
        as_network(pace)[name] = 0
    adam = Adam(as_weights(network), pace)
    for rate in np.linspace(RATE, 0, 10, endpoint=False):
        adam.fit(lessons, chance.integers(len(lessons), size=BATCHES // 10 * BATCH), rate)
    return as_network(adam.weights)


def _results(network, course, chance):
    """A few positions of each game, each with the result as its outlook."""
    game, (line, layers), kept = np.zeros(LONGEST_GAME, LESSON), workspace(), []
    for _ in range(course.games):
        line[0]["position"] = course.any_opening(chance)
        if throws := _play_game(network, line, layers, game, chance):
            kept.append(game[chance.integers(throws, size=LESSONS_A_GAME)])
    return np.concatenate(kept)


@compiled()
def _play_game(network, line, layers, lessons, chance):
    """Play out ``line[0]``, and say how many lessons it filled: none if the game did not end."""
    position = line[0].position
    for count, lesson in enumerate(lessons):
        if position.winner != NOBODY:
            for played in lessons[:count]:
                for colour in range(MOST_COLOURS):
                    played.outlook[colour] = position.team[colour] == position.winner
            return count
        lesson.position = position
        other_die = chance.integers(1, FACES + 1) if position.two_dice else 0
        throw(position, chance.integers(1, FACES + 1), other_die)
        while position.legal:
            search(network, line, layers, 0, 0)
            play_unchecked(position, line[0].best)
    return 0
