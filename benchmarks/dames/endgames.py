"""Building the endgame tables, checking them and winning with them.

    python -m benchmarks.dames.endgames --pieces 5

Tables that are in the cache are used as they are: name an empty folder in SOBRETAULA_CACHE to time
a build. Won endings are sampled at random and among the longest, and level 5 plays each against the
defence that the tables say lasts longest.
"""

import argparse
import random
import resource
import time

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.dames import Bot, endgames
from sobretaula.dames.bits import BITS, BOARD, FIRST_ROW, LAST_ROW, count
from sobretaula.dames.endgames.results import SLOWLY_WON, WON, result_of
from sobretaula.dames.endings import result_when_stuck
from sobretaula.dames.game import GAME
from sobretaula.dames.generator import MAX_MOVES, after, generate
from sobretaula.dames.rules import PRESETS
from tests.dames import solved
from tests.dames.positions import scattered

RESULTS, DISTANCES, LONGEST, ANY = 5_000_000, 10_000, 25, 25


@compiled()
def wrong_results(tables, pieces, flags, samples):
    """How many random positions have another result than the best of their moves."""
    np.random.seed(1)
    moves, wrong, start = np.empty(MAX_MOVES, np.int64), 0, np.int64(0)
    for _ in range(samples):
        own = other = queens = start
        while count(own | other) < pieces:
            square = 1 << np.random.randint(BITS) & BOARD & ~(own | other)
            choice = np.random.randint(4)
            is_own = not own or (other != 0 and choice & 1 == 1)
            own, other = own | square * is_own, other | square * (not is_own)
            queens |= square if choice & 2 else square & (LAST_ROW if is_own else FIRST_ROW)
        end = generate(own, other, queens, start, flags, moves, start)
        best = -1 if end else result_when_stuck(own, other, queens, flags)
        for move in moves[:end]:
            reached = after(own, other, queens, start, move)
            best = max(best, -np.sign(result_of(tables, *reached, start + 1, flags, moves, end)))
        wrong += best != np.sign(result_of(tables, own, other, queens, start, flags, moves, end))
    return wrong


def best_move(state):
    return max(state.moves(), key=lambda move: solved.merit(solved.after(state, move)))


def is_won(state, bot):
    winner = state.turn
    while state.outcome is None:
        state = state.play(bot.choose(state) if state.turn == winner else best_move(state))
    return state.outcome.winners == (winner,)


def check(name, pieces):
    rules, chance = PRESETS[name], random.Random(1)
    print(f"  the counts of up to four pieces agree: {solved.counts(rules) == solved.COUNTS[name]}")
    wrong = wrong_results(endgames.for_play(rules).entries, pieces, rules.flags, RESULTS)
    print(f"  {wrong} of {RESULTS:,} results differ from the best of their successors")
    states = (scattered(rules, pieces, chance, chance.choice([0.5, 1])) for _ in range(DISTANCES))
    values = {state: solved.stored(state) for state in states if state.moves()}
    wrong = sum(value != solved.after(state, best_move(state)) for state, value in values.items())
    print(f"  {wrong} of {len(values):,} distances differ")

    won = [state for state, (result, _) in values.items() if result == WON]
    slow = sum(result == SLOWLY_WON for result, _ in values.values())
    tried, bot = [*sorted(won, key=values.get)[-LONGEST:], *won[:ANY]], Bot(5, 0.002, seed=1)
    print(
        f"  won {sum(is_won(state, bot) for state in tried)} of {len(tried)} endings, the longest "
        f"at a distance of {max(map(values.get, tried))[1]}; the draw rules forbid "
        f"{slow} of {len(won) + slow} wins sampled"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pieces", type=int, choices=(4, 5, 6), default=5)
    parser.add_argument("--rules", nargs="+", choices=PRESETS, default=list(PRESETS))
    args = parser.parse_args()
    GAME.warm_up()
    for name in args.rules:
        began = time.process_time()
        megabytes = endgames.build(PRESETS[name], args.pieces).stat().st_size / 1e6
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
        print(
            f"{name}: {time.process_time() - began:.0f} s of CPU, a file of {megabytes:.1f} MB; "
            f"the process has peaked at {peak:.0f} MB"
        )
        check(name, args.pieces)


if __name__ == "__main__":
    main()
