"""Each level against the one below it, and level 1 against random play.

The two take alternate seats, so that equals would win half the games at any of the tables.
"""

from benchmarks.parxis.tables import TABLES, parser_for
from sobretaula.match import Estimate, RandomBot, play_match
from sobretaula.parxis import Bot

SEED = 2025
LEVELS = range(1, 6)


def share_won(table, level, games):
    rules, players = TABLES[table]
    below = Bot(level - 1, seed=SEED) if level > 1 else RandomBot(SEED)
    bots = [Bot(level, seed=SEED + level), below] * (players // 2)
    match = play_match("parxis", bots, games, rules=rules, seed=SEED + level)
    won = sum(any(seat in game.winners for seat in game.seats[::2]) for game in match.games)
    return Estimate.of_share(won, games)


def main():
    parser = parser_for(__doc__, games=1000)
    parser.add_argument("--levels", nargs="+", type=int, choices=LEVELS, default=LEVELS)
    options = parser.parse_args()
    for table in options.tables:
        for level in options.levels:
            share = share_won(table, level, options.games)
            print(f"{table}, level {level}: {share:.0%} of {options.games} games", flush=True)


if __name__ == "__main__":
    main()
