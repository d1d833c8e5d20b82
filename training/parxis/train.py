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
from training.parxis import self_play
from training.parxis.courses import COURSES
from training.parxis.descent import BATCH, Adam, as_network, as_weights, first_weights, paces
from training.parxis.tempering import temper

LESSONS_A_ROUND = 20_000
#: Lessons from one game are much alike, so each batch is drawn from the last few rounds.
MEMORY = 16 * LESSONS_A_ROUND
ROUNDS_A_REPORT = 10


def train(course, seed, first=None):
    """The network and its mean squared error after each round, from `first` or from nothing."""
    chance = np.random.default_rng(seed)
    adam = Adam(first_weights(chance) if first is None else as_weights(first), paces(course.haste))
    network, memory, seen = as_network(adam.weights), np.zeros(MEMORY, self_play.LESSON), 0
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


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kinds", nargs="*", help=f"all by default: {', '.join(COURSES)}")
    parser.add_argument("--out", type=Path, required=True, help="a folder, written at each report")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.kinds) - COURSES.keys():
        parser.error(f"no such kind of table: {', '.join(sorted(unknown))}")
    options.out.mkdir(parents=True, exist_ok=True)
    for kind in options.kinds or COURSES:
        course = COURSES[kind]
        first = course.after and weights.read(options.out / f"{course.after}.npz")
        for number, (network, error) in enumerate(train(course, options.seed, first), start=1):
            if number % ROUNDS_A_REPORT == 0 or number == course.rounds:
                weights.write(network, options.out / f"{kind}.npz")
                figures = f"error {math.sqrt(error):.4f}, {time.process_time() / 60:.1f} min"
                print(f"{kind}, round {number}: {figures}", flush=True)
        if course.games:
            weights.write(temper(network, course, options.seed), options.out / f"{kind}.npz")


if __name__ == "__main__":
    main()
