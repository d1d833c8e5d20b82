"""Learn the three networks from nothing, by self-play: ``python -m training.dames``.

Each generation plays games with the best network so far, fits a candidate to them, and keeps it
only if it wins a match. Every generation is saved in ``work/``, so a run can be stopped and taken
up again. Everything is seeded.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sobretaula.dames.engine import network as engine
from sobretaula.dames.rules import PRESETS
from sobretaula.match import Estimate
from training.dames import calibration, fitting, selfplay

WORK = Path(__file__).with_name("work")
WEIGHTS = Path(engine.__file__).with_name("weights")

MATCH_PAIRS, MATCH_NODES = 400, 500
#: A candidate learns from this many generations of games, and sees each sample this many times.
WINDOW, EPOCHS = 2, 4


class Generation(NamedTuple):
    samples: int
    nodes: int
    rate: float


EARLY = [Generation(samples, 100, 0.004) for samples in (150_000, 200_000, 400_000)]
LATE = [
    Generation(800_000, 100, 0.004),
    Generation(1_600_000, 150, 0.003),
    Generation(2_400_000, 250, 0.002),
    Generation(2_400_000, 400, 0.0012),
]


def improve(preset, layers, generations, stage):
    rules, games = PRESETS[preset], []
    for number, generation in enumerate(generations):
        seed = 1000 * list(PRESETS).index(preset) + 100 * (stage == "late") + number
        saved = WORK / f"{preset}-{stage}-{number}.npz"
        if not saved.exists():
            best = fitting.rounded(layers)
            samples = selfplay.play_games(rules, best, generation.samples, generation.nodes, seed)
            window = np.concatenate([*games[1 - WINDOW :], samples])
            random = np.random.default_rng(seed)
            candidate = fitting.fit(layers, window, EPOCHS * len(window), generation.rate, random)
            new = fitting.rounded(candidate)
            points = selfplay.duel(rules, new, best, MATCH_PAIRS, MATCH_NODES, seed)
            share = Estimate.of_mean(points.tolist())
            print(f"{saved.stem}: {share:.1%} of {2 * MATCH_PAIRS} games", flush=True)
            draft = WORK / "draft.npz"
            np.savez(draft, samples=samples, **(candidate if share.value > 0.5 else layers))
            draft.replace(saved)
        layers = dict(np.load(saved))
        games.append(layers.pop("samples"))
    return layers


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=list(PRESETS), help="all, if none is named")
    args = parser.parse_args()
    WORK.mkdir(exist_ok=True)
    # Men are the same under all rules, so the first lessons are shared.
    shared = improve("traditional", fitting.untrained(np.random.default_rng(0)), EARLY, "early")
    for preset in args.presets:
        rules = PRESETS[preset]
        network = fitting.rounded(improve(preset, shared, LATE, "late"))
        network["man"], network["spread"] = calibration.calibrate(rules, network)
        print(f"{preset}: a man is {network['man']:.0f}, the spread {network['spread']:.0f}")
        (WEIGHTS / f"{rules.queen}.bin").write_bytes(network.tobytes())


if __name__ == "__main__":
    main()
