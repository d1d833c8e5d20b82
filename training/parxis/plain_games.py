"""Games in which every seat plays the network's best move without looking ahead.

They are cheap enough to play by the thousand, to see how often a chance comes true.
"""

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis.engine.search import FACES, best_at_once, workspace
from sobretaula.parxis.position import MOST_COLOURS, NOBODY, POSITION
from sobretaula.parxis.turn import play_unchecked, throw

#: A game that has not ended after so many kept positions is an error, never a dropped game.
_MOST_KEPT = 1000

#: A position in which a throw was due, and for each colour whether its team went on to win.
SAMPLE = np.dtype([("position", POSITION), ("won", "f8", MOST_COLOURS)], align=True)


def play(network, openings, chance):
    """For each opening: about a dozen samples from a game that begins there."""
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
    return max(pieces * int(opening["arms"]) // (2 * dice), 1)


@compiled()
def _play_game(network, line, scratch, samples, stride, chance):
    """Play out ``line[0]``, and say how many samples it filled."""
    position, throws, kept = line[0].position, chance.integers(0, stride), 0
    while position.winner == NOBODY:
        if throws % stride == 0:
            if kept == len(samples):
                raise RuntimeError("the game does not end")
            samples[kept].position = position
            kept += 1
        other_die = chance.integers(1, FACES + 1) if position.two_dice else 0
        throw(position, chance.integers(1, FACES + 1), other_die)
        throws += 1
        while position.legal:
            play_unchecked(position, best_at_once(network, line, scratch))
    return kept
