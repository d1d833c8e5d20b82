"""Level 5 against the baseline under each house rule, to show that none makes it foolish."""

import argparse
from itertools import takewhile

from benchmarks.parxis.baseline import Baseline
from sobretaula.match import play_match
from sobretaula.parxis import Bot, Rules

SEED = 2026


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    games = parser.parse_args().games
    for name, usual in takewhile(lambda option: option[0] != "board", Rules().options().items()):
        for value in Rules.choices()[name]:
            # With one piece there is never a choice, and with two players no place to play for.
            if value != usual and (name, value) not in (("pieces", 1), ("play_on", True)):
                rules = Rules(**{name: value})
                match = play_match("parxis", [Bot(), Baseline()], games, rules=rules, seed=SEED)
                print(f"{name}={value}: {match.standings[0].share:.1%} of {games}", flush=True)


if __name__ == "__main__":
    main()
