"""Each level against a table of the one below it, and level 1 against random play."""

from benchmarks.parxis.tables import TABLES, parser_for, seated
from sobretaula.match import RandomBot, play_match
from sobretaula.parxis import Bot

SEED = 2025


def main():
    options = parser_for(__doc__, games=1000).parse_args()
    for table in options.tables:
        name, below = "random play", RandomBot(SEED)
        for level in range(1, 6):
            bot, rules = Bot(level, seed=SEED + level), TABLES[table][0]
            bots = seated(table, bot, below)
            match = play_match("parxis", bots, options.games, rules=rules, seed=SEED + level)
            won = f"{match.standings[0].share:.1%} of {options.games} games"
            print(f"{table}, level {level} against {name}: {won}", flush=True)
            name, below = f"level {level}", bot


if __name__ == "__main__":
    main()
