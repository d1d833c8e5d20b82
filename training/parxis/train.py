"""Train the Parxís value network from nothing, by temporal difference in self-play.

    python -m training.parxis.train --out src/sobretaula/parxis/weights.npz

It uses one core. The same seed gives the same weights on the same kind of processor.
"""

import argparse
import math
import time
from pathlib import Path

import numpy as np

from sobretaula.parxis import weights
from training.parxis import self_play
from training.parxis.descent import BATCH, Adam, as_network, first_weights

ROUNDS = 1500
LESSONS_A_ROUND = 20_000
#: Lessons from one game are much alike, so each batch is drawn from the last few rounds.
MEMORY = 16 * LESSONS_A_ROUND
BATCHES_A_ROUND = 200
FIRST_RATE, LAST_RATE = 1e-3, 1e-5
FIRST_DECAY, LAST_DECAY = 0.9, 0.7
ROUNDS_A_REPORT = 50


def train(rounds, seed):
    """The network and its mean squared error, after each round."""
    chance = np.random.default_rng(seed)
    adam = Adam(first_weights(chance))
    network, memory, seen = as_network(adam.weights), np.zeros(MEMORY, self_play.LESSON), 0
    for number in range(rounds):
        early = (1 + math.cos(math.pi * number / rounds)) / 2
        decay = LAST_DECAY + early * (FIRST_DECAY - LAST_DECAY)
        lessons = self_play.play(network, LESSONS_A_ROUND, decay, chance)
        memory[np.arange(seen, seen + len(lessons)) % MEMORY] = lessons
        seen += len(lessons)
        picks = chance.integers(min(seen, MEMORY), size=BATCHES_A_ROUND * BATCH)
        yield network, adam.fit(memory, picks, LAST_RATE + early * (FIRST_RATE - LAST_RATE))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, required=True, help="rewritten at every report")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for number, (network, error) in enumerate(train(options.rounds, options.seed), start=1):
        if number % ROUNDS_A_REPORT == 0 or number == options.rounds:
            weights.write(network, options.out)
            minutes = time.process_time() / 60
            print(f"round {number}: error {math.sqrt(error):.4f}, {minutes:.1f} min", flush=True)


if __name__ == "__main__":
    main()
