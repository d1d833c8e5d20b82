"""Whether the chances that level 5 gives come true, counted over fresh games.

So that thousands of long games are cheap, every seat plays the network's best move without
looking ahead. Before about sixty throws of each game, every team's chance is worked out as
``Bot().evaluate`` does, and set beside its result less its luck from there on.
"""

from dataclasses import replace
from itertools import product, repeat

import numpy as np

from benchmarks.parxis.tables import TABLES, parser_for
from sobretaula.cli.choices import house_rules
from sobretaula.parxis import Rules, State
from sobretaula.parxis.engine import judging, weights
from sobretaula.parxis.engine.search import search, workspace
from sobretaula.parxis.game import GAME
from sobretaula.parxis.state import position_of
from training.parxis import plain_games

SEED = 2033
DECILES = 10
#: The deciles from 60% to 90%, where chances that are too sure or too shy show most.
FAVOURITES = slice(6, 9)


def seatings(rules):
    """These rules on every board, for every number of players and size of team."""
    for board, size in product(Rules.choices()["board"], Rules.choices()["team_size"]):
        for players in range(2 * size, board + 1, size):
            yield replace(rules, board=board, team_size=size), players


def forecasts(rules, players, games):
    """For each game and decile: the number of forecasts, and the wins less the chances given."""
    state = State.start(rules, players)
    opening, depth = position_of(state), judging.depth_for(state)
    teams = np.unique(opening["team"][opening["playing"] > 0])
    network, (line, scratch) = weights.shipped(weights.kind_of(rules)), workspace()
    chance = np.random.default_rng([SEED, rules.board, rules.team_size, players])
    for samples in plain_games.play(network, repeat(opening, games), chance):
        said = np.zeros((len(samples), len(teams)))
        for row, position in zip(said, samples["position"], strict=True):
            line["position"][0] = position
            search(network, line, scratch, 0, depth)
            row[:] = line["chances"][0, teams]
        deciles = np.minimum(said * DECILES, DECILES - 1).astype(int).ravel()
        misses = ((samples["won"] - samples["luck"])[:, teams] - said).ravel()
        yield np.bincount(deciles, None, DECILES), np.bincount(deciles, misses, DECILES)


def gaps(counts, misses):
    """In points: each column's gap, and what each game adds to its error.

    The forecasts of one game stand or fall together, so the intervals count games.
    """
    total = np.maximum(counts.sum(axis=0), 1)
    gap = misses.sum(axis=0) / total
    return 100 * gap, 100 * (misses - gap * counts) / total


def in_words(gap, scatter):
    return f"{gap:+.1f} ± {1.96 * np.linalg.norm(scatter):.1f}"


def report(title, games):
    counts, misses = np.moveaxis(np.array(games), 1, 0)
    gap, scatter = gaps(counts, misses)
    favourites = gaps(counts[:, FAVOURITES].sum(axis=1), misses[:, FAVOURITES].sum(axis=1))
    # Even true chances have a worst decile. This is its mean size over so many games.
    flukes = np.random.default_rng(SEED).multivariate_normal(0 * gap, scatter.T @ scatter, 10_000)
    noise, worst = np.abs(flukes).max(axis=1).mean(), np.abs(gap).argmax()
    print(
        f"{title}, {len(games)} games: favourites {in_words(*favourites)}; "
        f"at worst {in_words(gap[worst], scatter[:, worst])}, in decile {worst + 1}; "
        f"noise alone would give {noise:.1f}\n  won less said:",
        ", ".join(map(in_words, gap, scatter.T)),
        flush=True,
    )


def main():
    parser = parser_for(__doc__, games=2000)
    parser.add_argument("--seatings", metavar="RULES", help="every seating, as in: quick")
    options = parser.parse_args()
    tables = {name: TABLES[name] for name in options.tables}
    if options.seatings:
        tables = {
            f"{players} in teams of {rules.team_size} on board {rules.board}": (rules, players)
            for rules, players in seatings(house_rules(GAME, [options.seatings]))
        }
    together = []
    for title, table in tables.items():
        games = list(forecasts(*table, options.games))
        report(title, games)
        together += games
    report("together", together)


if __name__ == "__main__":
    main()
