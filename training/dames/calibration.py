"""What a score means: how it turns into a chance, and how much of it is a man."""

import numpy as np

from sobretaula.dames.engine.search_state import PROVEN
from training.dames import selfplay
from training.dames.fitting import logistic

PLIES, NODES, SEED = 60_000, 2_000, 99


def calibrate(rules, network):
    """The score of being a man up, and the spread that best predicts games with no slips."""
    plies = selfplay.play_games(rules, network, PLIES, NODES, SEED, careful=True)
    pieces = np.bitwise_count(plies["own"] | plies["other"])
    # With all the pieces on the board, the opening's random moves may still be to come.
    samples = plies[plies["is_quiet"] & (abs(plies["score"]) < PROVEN) & (pieces < 24)]
    results = (1 + samples["result"]) / 2
    spreads = np.arange(40, 400, 2)
    errors = [np.mean((logistic(samples["score"] / s) - results) ** 2) for s in spreads]
    men = samples[samples["queens"] == 0]
    lead = np.bitwise_count(men["own"]).astype(int) - np.bitwise_count(men["other"])
    return np.mean((men["score"] * lead)[abs(lead) == 1]), spreads[np.argmin(errors)]
