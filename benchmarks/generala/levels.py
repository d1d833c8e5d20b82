"""The five levels, alone and each against the next: ``python -m benchmarks.generala.levels``."""

import argparse

from sobretaula.generala import Bot, Rules
from sobretaula.match import RandomBot, play_match


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    games, seed, scored = options.games, options.seed, Rules(served_generala_wins=False)
    print(f"Level  Mean total alone, and share of wins against the level below; {games} games each")
    for level in range(1, 6):
        bot = Bot(level, seed=seed)
        below = Bot(level - 1, seed=seed + 1) if level > 1 else RandomBot(seed + 1)
        (alone,) = play_match("generala", [bot], games, rules=scored, seed=seed).standings
        ahead, _ = play_match("generala", [bot, below], games, seed=seed).standings
        print(f"{level:5}  {alone.score:.1f}  {ahead.share:.1%}", flush=True)


if __name__ == "__main__":
    main()
