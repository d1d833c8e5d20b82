"""Train the Parxís value networks from nothing, by temporal difference in self-play.

    python -m training.parxis.train --out src/sobretaula/parxis/engine/weights [KIND ...]

The usual table's is trained first, and the others begin as one that is already in that folder.
It uses one core. The same seed gives the same weights on the same kind of processor.
"""

import argparse
import math
import time
from pathlib import Path

import numpy as np

from sobretaula.parxis.engine import weights
from training.parxis import self_play, tempering
from training.parxis.courses import COURSES
from training.parxis.descent import BATCH, Adam, as_network, as_weights, first_weights, paces

LESSONS_A_ROUND = 20_000
#: Lessons from one game are much alike, so each batch is drawn from the last few rounds.
MEMORY = 16 * LESSONS_A_ROUND
ROUNDS_A_REPORT = 10


def train(course, seed, first=None):
    """After each round: the network, and its mean squared error."""
    chance = np.random.default_rng(seed)
    adam = Adam(first_weights(chance) if first is None else as_weights(first), paces(course.haste))
    network, memory, seen = as_network(adam.weights), np.zeros(MEMORY, self_play.LESSON), 0
    network["curve"] = 0  # The gradient knows nothing of it, and tempering fits it afresh.
    for number in range(course.rounds):
        early = (1 + math.cos(math.pi * number / course.rounds)) / 2
        rate, decay = (
            end + early * (at_first - end) for at_first, end in (course.rates, course.decays)
        )
        lessons = self_play.play(network, course, LESSONS_A_ROUND, decay, chance)
        memory[np.arange(seen, seen + len(lessons)) % MEMORY] = lessons
        seen += len(lessons)
        picks = chance.integers(min(seen, MEMORY), size=course.batches * BATCH)
        yield network, adam.fit(memory, picks, rate)


def take_course(kind, folder, seed):
    """Train one network, writing its file as it goes."""
    course, path = COURSES[kind], folder / f"{kind}.npz"
    first = course.after and weights.read(folder / f"{course.after}.npz")
    for number, (network, error) in enumerate(train(course, seed, first), start=1):
        if number % ROUNDS_A_REPORT == 0 or number == course.rounds:
            weights.write(network, path)
            figures = f"error {math.sqrt(error):.4f}, {time.process_time() / 60:.1f} min"
            print(f"{kind}, round {number}: {figures}", flush=True)


def temper(kind, folder, seed):
    """Temper the network in the folder, if its course has plain games."""
    course, path = COURSES[kind], folder / f"{kind}.npz"
    if course.games:
        network = weights.read(path)
        samples = np.concatenate(list(tempering.results(network, course, seed)))
        weights.write(tempering.temper(network, samples), path)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kinds", nargs="*", help=f"all by default: {', '.join(COURSES)}")
    parser.add_argument("--out", type=Path, required=True, help="a folder, written at each report")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--temper-only", action="store_true", help="the weights in that folder")
    options = parser.parse_args()
    if unknown := set(options.kinds) - COURSES.keys():
        parser.error(f"no such kind of table: {', '.join(sorted(unknown))}")
    options.out.mkdir(parents=True, exist_ok=True)
    for kind in options.kinds or COURSES:
        if not options.temper_only:
            take_course(kind, options.out, options.seed)
        temper(kind, options.out, options.seed)


if __name__ == "__main__":
    main()
