"""Each level against the one below it, and level 1 against random play."""

import argparse

from sobretaula.match import RandomBot, play_match
from sobretaula.parxis import Bot

SEED = 2025


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    games = parser.parse_args().games
    name, below = "random play", RandomBot(SEED)
    for level in range(1, 6):
        bot = Bot(level, seed=SEED + level)
        share = play_match("parxis", [bot, below], games, seed=SEED + level).standings[0].share
        print(f"level {level} against {name}: {share:.1%} of {games} games", flush=True)
        name, below = f"level {level}", bot


if __name__ == "__main__":
    main()
