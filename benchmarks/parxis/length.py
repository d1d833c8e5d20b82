"""How long games last: the estimate beside games of level 3, or a search for the shortest rules."""

import random
from itertools import product
from statistics import fmean

from benchmarks.parxis.tables import TABLES, parser_for
from sobretaula.parxis import Bot, Rules, State
from sobretaula.parxis.length import expected_throws

SEED = 2028
#: A quick game may take this share of the classic game's throws, at every size of table.
QUICK = 1 / 3
SIZES = [(4, 2), (4, 3), (4, 4), (6, 5), (6, 6), (8, 7), (8, 8)]
SHORTENERS = {"dice": (1, 2), "pieces": (2, 3, 4), "pieces_out": (0, 1, 2), "six_counts": (7, 12)}
SHORTENERS |= {"bounce": (False, True), "barriers": ("anywhere", "safe_squares")}


def played(rules, players, games):
    """The mean throws, moves and real choices in a game between computers of level 3."""
    chance, bot, counts = random.Random(SEED), Bot(3, seed=SEED), []
    for _ in range(games):
        state, throws, moves, choices = State.start(rules, players), 0, 0, 0
        while state.outcome is None:
            if state.dice_due:
                state = state.throw([chance.randint(1, 6) for _ in range(state.dice_due)])
                throws += 1
            else:
                moves, choices = moves + 1, choices + (len(state.moves()) > 1)
                state = state.play(bot.choose(state))
        counts.append((throws, moves, choices))
    return [fmean(column) for column in zip(*counts, strict=True)]


def search():
    """Every mix of the options that shorten a game, by its worst share of the classic throws."""
    for values in product(*SHORTENERS.values()):
        options = dict(zip(SHORTENERS, values, strict=True))
        if options["dice"] == 2 and options["six_counts"] != Rules().six_counts:
            continue
        share = max(
            expected_throws(Rules(board=board, **options), players)
            / expected_throws(Rules(board=board), players)
            for board, players in SIZES
        )
        if share <= QUICK:
            changed = {name: v for name, v in options.items() if v != getattr(Rules(), name)}
            print(f"{share:.2f} {changed}", flush=True)


def main():
    parser = parser_for(__doc__, games=100)
    parser.add_argument("--search", action="store_true", help="list the rules that are quick")
    options = parser.parse_args()
    if options.search:
        return search()
    for table in options.tables:
        throws, moves, choices = played(*TABLES[table], options.games)
        print(
            f"{table}: estimated {expected_throws(*TABLES[table])} throws; played {throws:.0f}, "
            f"with {moves:.0f} moves, {choices:.0f} of them chosen",
            flush=True,
        )
    return None


if __name__ == "__main__":
    main()
