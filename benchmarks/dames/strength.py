"""Level 5 against the baseline, or each level against the one below.

    python -m benchmarks.dames.strength baseline
    python -m benchmarks.dames.strength levels

Games come in pairs from two random plies, with colours swapped.
"""

import argparse

from benchmarks.dames.baseline import Baseline
from sobretaula.dames import Bot, endgames
from sobretaula.dames.game import GAME
from sobretaula.dames.rules import PRESETS
from sobretaula.match import RandomBot, play_match


def report(title, bots, rules, games, seed):
    match = play_match("dames", bots, games, rules=rules, seed=seed, opening_plies=2)
    ours, milliseconds = match.standings[0], 1000 * match.seconds_per_move[0]
    tally = f"{ours.wins}-{ours.draws}-{ours.losses}"
    print(f"{title:32} {tally:10} {ours.share:.1%}  {milliseconds:.1f} ms a move", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponent", choices=["baseline", "levels"])
    parser.add_argument("--rules", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.05, help="for each move")
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    GAME.warm_up()
    for name in args.rules:
        rules, seed = PRESETS[name], args.seed
        endgames.build(rules)
        if args.opponent == "baseline":
            bots = [Bot(5, args.seconds, seed), Baseline(seed)]
            report(f"{name}, 5 v baseline", bots, rules, args.games, seed)
            continue
        for level in range(1, 6):
            below = Bot(level - 1, seed=seed + 1) if level > 1 else RandomBot(seed)
            bots = [Bot(level, args.seconds, seed), below]
            report(f"{name}, {level} v {level - 1 or 'random'}", bots, rules, args.games, seed)


if __name__ == "__main__":
    main()
