"""Building the endgame tables, and winning with them: ``python -m benchmarks.dames.endgames``.

The tables are built in an empty cache. Won endings are sampled at random and among the longest,
and level 5 plays each against the defence that the tables say lasts longest.
"""

import argparse
import itertools
import random
import resource
import tempfile
import time
from pathlib import Path

import psutil

from sobretaula.dames import Bot, State, endgames, probe
from sobretaula.dames.endgames import index, tables
from sobretaula.dames.game import GAME
from sobretaula.dames.rules import PRESETS
from tests.dames.positions import scattered

SAMPLED, LONGEST, ANY = 200_000, 100, 200


def entry(state):
    """Positive if the mover wins within the rules' count of quiet moves, and larger if slowly."""
    return index.look_up(endgames.for_play(state.rules).entries, *state.position)


def defence(state):
    """Any escape, or else the longest wait for the next capture or move of a man."""

    def merit(move):
        reached = state.play(move)
        if reached.outcome:
            return (state.turn in reached.outcome.winners or not reached.outcome.winners, 0)
        return (entry(reached) <= 0, entry(reached) if reached.quiet else 1)

    return max(state.moves(), key=merit)


def is_won(state, bot):
    winner = state.turn
    while state.outcome is None:
        state = state.play(bot.choose(state) if state.turn == winner else defence(state))
    return state.outcome.winners == (winner,)


def win_endings(rules):
    chance, bot = random.Random(1), Bot(5, seconds=0.01, seed=1)
    states = (scattered(rules, 4, chance, chance.choice([0.5, 1])) for _ in range(SAMPLED))
    won = [state for state in states if state.moves() and probe(state) == 1]
    allowed = [state for state in won if entry(state) > 0]
    longest = sorted(dict.fromkeys(allowed), key=entry, reverse=True)[:LONGEST]
    tried = [*longest, *allowed[:ANY]]
    print(
        f"  won {sum(is_won(state, bot) for state in tried)} of {len(tried)} endings, the longest "
        f"with {entry(longest[0]) - 1} quiet plies; the draw rules forbid "
        f"{len(won) - len(allowed)} of {len(won)} wins sampled"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--five", action="store_true", help="build the traditional five instead")
    five = parser.parse_args().five
    GAME.warm_up()
    with tempfile.TemporaryDirectory() as folder:
        tables.folder = lambda: Path(folder)
        endgames.build(PRESETS["traditional"], 2)
        for name, rules in itertools.islice(PRESETS.items(), 1 if five else None):
            began = time.perf_counter()
            megabytes = endgames.build(rules, 5 if five else 4).stat().st_size / 1e6
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
            print(f"{name}: {time.perf_counter() - began:.1f} s, a file of {megabytes:.0f} MB")
            print(f"  the process has peaked at {peak:.0f} MB") if five else win_endings(rules)
        memory, bots = psutil.Process().memory_info, [Bot(5) for _ in range(4)]
        before = memory().rss
        for bot in bots:
            bot.choose(State.start())
        print(f"Each thinking bot adds {(memory().rss - before) / len(bots) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
