"""Learn the network by self-play: ``python -m training.dames``.

Each round plays games under the three presets with the last round's network, and fits that network
further to the latest games. A match against the last one shows what it gained. Games and layers
are saved in ``work/``, so a run can be stopped and taken up again. Everything is seeded.
"""

import argparse
import gzip
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sobretaula.dames.engine import network as engine
from sobretaula.dames.engine.inputs import kind_of
from sobretaula.dames.rules import PRESETS
from sobretaula.match import Estimate
from training.dames import calibration, fitting, selfplay
from training.dames.samples import samples_of

WORK = Path(__file__).with_name("work")
WEIGHTS = Path(engine.__file__).with_name("weights.gz")

MATCH_PAIRS, MATCH_NODES = 200, 1000
#: Self-play has the tables of five pieces, so the network learns their results too.
TABLE_PIECES = 5


class Round(NamedTuple):
    #: For each preset, times its share.
    plies: int
    nodes: int
    #: It learns from the games of this many rounds, and sees each position `epochs` times.
    window: int
    epochs: float
    rate: float
    #: Traditional, Spanish and English. Spanish games are mostly drawn, so each teaches less.
    shares: tuple[int, int, int] = (1, 1, 1)


ROUNDS = [
    Round(4_000_000, 300, window=1, epochs=2, rate=0.007),
    Round(3_000_000, 250, window=1, epochs=2, rate=0.005),
    Round(4_000_000, 250, window=2, epochs=1.5, rate=0.005),
    Round(5_000_000, 300, window=3, epochs=1.5, rate=0.005),
    Round(4_500_000, 350, window=4, epochs=2.5, rate=0.004),
    Round(3_000_000, 450, window=4, epochs=2, rate=0.004, shares=(3, 5, 1)),
    Round(3_000_000, 450, window=4, epochs=2.5, rate=0.003, shares=(3, 5, 1)),
]


def saved(name, make):
    """The arrays in that file, made now if it is not there."""
    path, draft = WORK / f"{name}.npz", WORK / f"{name}.draft.npz"
    if not path.exists():
        np.savez(draft, *make())
        draft.replace(path)
    return list(np.load(path).values())


def games_of(number, preset):
    def play():
        plies, nodes, *_, shares = ROUNDS[number]
        plies *= shares[list(PRESETS).index(preset)]
        network, seed = fitting.rounded(layers_of(number - 1)), seed_of(number, preset)
        return [selfplay.play_games(PRESETS[preset], network, plies, nodes, seed, TABLE_PIECES)]

    return saved(f"games-{number}-{preset}", play)[0]


def layers_of(number):
    """The network after that round."""
    if number < 0:
        return fitting.untrained(np.random.default_rng(0))
    return fitting.Layers(*saved(f"layers-{number}", lambda: learn(number)))


def learn(number):
    _, _, window, epochs, rate, _ = ROUNDS[number]
    samples = np.concatenate(
        [
            samples_of(games_of(played, preset), rules)
            for played in range(number + 1 - window, number + 1)
            for preset, rules in PRESETS.items()
        ]
    )
    samples = samples.take(np.random.default_rng(number).permutation(len(samples)))
    before = layers_of(number - 1)
    after = fitting.fit(before, samples, int(epochs * len(samples)), rate)
    networks = fitting.rounded(after), fitting.rounded(before)
    for preset, rules in PRESETS.items():
        points = selfplay.duel(rules, *networks, MATCH_PAIRS, MATCH_NODES, seed_of(number, preset))
        print(f"Round {number}, {preset}: {Estimate.of_mean(points.tolist()):.1%}", flush=True)
    return after


def seed_of(number, preset):
    return 10 * number + list(PRESETS).index(preset)


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    WORK.mkdir(exist_ok=True)
    network = fitting.rounded(layers_of(len(ROUNDS) - 1))
    for preset, rules in PRESETS.items():
        man, spread = calibration.calibrate(rules, network)
        network["man"][kind_of(rules.flags)], network["spread"][kind_of(rules.flags)] = man, spread
        print(f"{preset}: a man is {man:.0f}, the spread {spread:.0f}")
    WEIGHTS.write_bytes(gzip.compress(network.tobytes(), mtime=0))


if __name__ == "__main__":
    main()
