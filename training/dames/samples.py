"""From the plies of games to what the network should learn of each position."""

import numba
import numpy as np

from sobretaula.dames.engine.network import LOGIT
from sobretaula.dames.engine.search_state import PROVEN

#: The mover's view of a position, under the rules in `flags`, and its chance of winning.
SAMPLE = np.dtype(
    [*((name, "i8") for name in ("own", "other", "queens")), ("flags", "i4"), ("target", "f4")]
)

#: How much of a position's target comes from later in the game, and not from its own search.
LOOK_AHEAD = 0.8
#: A far win is worth a little less than a near one, which teaches the winner to get on with it.
DISCOUNT = 0.997
#: A proven win is worth at least this, from -1 to 1, even where the game then threw it away.
SURE = 0.96


def samples_of(plies, rules):
    """One for each position whose best move captures nothing."""
    quiet = plies[plies["is_quiet"]]
    samples = np.zeros(len(quiet), SAMPLE)
    for name in ("own", "other", "queens"):
        samples[name] = quiet[name]
    samples["flags"] = rules.flags
    samples["target"] = _targets(plies)[plies["is_quiet"]]
    return samples


@numba.njit
def _targets(plies):
    """Temporal differences, from the end. What follows a stray move says nothing of before it."""
    targets, later = np.zeros(len(plies), np.float32), 0.0
    for index in range(len(plies) - 1, -1, -1):
        ply = plies[index]
        later = float(ply.result) if ply.is_last else -DISCOUNT * later
        if abs(ply.score) < PROVEN:
            searched = np.tanh(ply.score / LOGIT / 2)
            later = searched if ply.strayed else searched + LOOK_AHEAD * (later - searched)
        elif ply.strayed or later * np.sign(ply.score) < 0.8:
            later = np.sign(ply.score) * SURE
        targets[index] = (1 + later) / 2
    return targets
