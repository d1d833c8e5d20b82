"""Level 5 against the baseline and against random play, with its time for a move."""

import argparse
import time

import numpy as np

from benchmarks.parxis.baseline import Baseline
from sobretaula.match import RandomBot, play_match
from sobretaula.parxis import Bot
from sobretaula.parxis.game import GAME

SEED = 2024


class Clocked:
    """Notes the processor time of each choice that was not forced."""

    def __init__(self, bot):
        self.bot, self.seconds = bot, []

    def choose(self, state):
        began = time.thread_time()
        move = self.bot.choose(state)
        if len(state.moves()) > 1:
            self.seconds.append(time.thread_time() - began)
        return move


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--baseline", action="store_true", help="measure the baseline instead")
    options = parser.parse_args()
    GAME.warm_up()
    tables = {"1 random": [RandomBot(SEED)]}
    if options.baseline:
        tables |= {"3 random": [RandomBot(SEED)] * 3}
    else:
        tables |= {"1 baseline": [Baseline()], "3 baselines": [Baseline()] * 3}
    for name, rivals in tables.items():
        player = Clocked(Baseline() if options.baseline else Bot())
        match = play_match("parxis", [player, *rivals], options.games, seed=SEED)
        times = 1000 * np.array(player.seconds)
        print(
            f"against {name}: {match.standings[0].share:.1%} of {options.games} games, "
            f"{times.mean():.2f} ms a move (99% under {np.percentile(times, 99):.2f} ms)",
            flush=True,
        )


if __name__ == "__main__":
    main()
