"""Games in which every seat plays the network's best move without looking ahead.

They show how often a chance comes true. A throw's *luck* is the chances after it less their mean
over all throws, so it averages nothing however wrong the network is. A result less the luck on the
way to it therefore has the same mean as the result, and far less noise.
"""

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis.engine.search import FACES, best_at_once, search, workspace
from sobretaula.parxis.position import MOST_COLOURS, NOBODY, POSITION
from sobretaula.parxis.turn import play_unchecked, throw

#: A game that has not ended after so many kept positions is an error, never a dropped game.
_MOST_KEPT = 5000

#: A position in which a throw was due. For each colour: 1 if its team went on to win, and its luck.
SAMPLE = np.dtype(
    [("position", POSITION), ("won", "f8", MOST_COLOURS), ("luck", "f8", MOST_COLOURS)], align=True
)


def play(network, openings, chance):
    """For each opening: about sixty samples from a game that begins there."""
    samples, (line, scratch) = np.zeros(_MOST_KEPT, SAMPLE), workspace()
    for opening in openings:
        line["position"][0] = opening
        game = samples[: _play_game(network, line, scratch, samples, _stride(opening), chance)]
        game["won"] = opening["team"] == line["position"]["winner"][0]
        yield game.copy()


def _stride(opening):
    """The throws from one sample to the next. A long game has one winner, like a short one.

    It goes by the table, since a stride that knew the game's length would know how it went.
    """
    pieces, dice = int((opening["steps"] < opening["goal"]).sum()), 1 + int(opening["two_dice"])
    return max(pieces * int(opening["arms"]) // (10 * dice), 1)


@compiled()
def _play_game(network, line, scratch, samples, stride, chance):
    """Play out ``line[0]``, and say how many samples it filled."""
    position, throws, kept = line[0].position, chance.integers(0, stride), 0
    luck = np.zeros(MOST_COLOURS)
    while position.winner == NOBODY:
        if throws % stride == 0:
            if kept == len(samples):
                raise RuntimeError("the game does not end")
            samples[kept].position = position
            samples[kept].luck[:] = luck
            kept += 1
        search(network, line, scratch, 0, 1)
        luck -= line[0].chances
        other_die = chance.integers(1, FACES + 1) if position.two_dice else 0
        throw(position, chance.integers(1, FACES + 1), other_die)
        search(network, line, scratch, 0, 0)
        luck += line[0].chances
        throws += 1
        while position.legal:
            play_unchecked(position, best_at_once(network, line, scratch))
    for sample in samples[:kept]:
        sample.luck[:] = luck - sample.luck
    return kept
