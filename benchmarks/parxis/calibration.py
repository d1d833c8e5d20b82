"""Whether the chances that level 5 gives come true, counted over fresh games.

So that thousands of long games are cheap, every seat plays the network's best move without
looking ahead. Before a random few of the throws, every team's chance is worked out as
``Bot().evaluate`` does.
"""

import numpy as np

from benchmarks.parxis.tables import TABLES, parser_for
from sobretaula.core.jit import compiled
from sobretaula.parxis import State
from sobretaula.parxis.engine import judging, weights
from sobretaula.parxis.engine.search import best_at_once, search, workspace
from sobretaula.parxis.length import expected_throws
from sobretaula.parxis.position import NOBODY
from sobretaula.parxis.state import position_of
from sobretaula.parxis.turn import play_unchecked, throw

SEED = 2031
DECILES = 10
#: A game gives about so many forecasts, and a long one gives one in so many throws.
FORECASTS_A_GAME, THROWS_A_FORECAST = 8, 40


@compiled()
def play_game(network, line, scratch, depth, sampled, chance):
    """For each team and decile: how many forecasts there were, and their sum. And the winner."""
    position = line[0].position
    counts, said = np.zeros((position.arms, DECILES)), np.zeros((position.arms, DECILES))
    while position.winner == NOBODY:
        if chance.random() < sampled:
            search(network, line, scratch, 0, depth)
            for colour in range(position.arms):
                if position.team[colour] == colour:
                    decile = min(int(line[0].chances[colour] * DECILES), DECILES - 1)
                    counts[colour, decile] += 1
                    said[colour, decile] += line[0].chances[colour]
        throw(position, chance.integers(1, 7), chance.integers(1, 7) if position.two_dice else 0)
        while position.legal:
            play_unchecked(position, best_at_once(network, line, scratch))
    return counts, said, position.winner


def forecasts(table, games, seed=SEED):
    """For each game and decile: the number of forecasts, their sum, and how many came true."""
    state, chance = State.start(*TABLES[table]), np.random.default_rng(seed)
    network, (line, scratch) = weights.shipped(weights.kind_of(state.rules)), workspace()
    depth = judging.depth_for(state)
    sampled = max(FORECASTS_A_GAME / expected_throws(*TABLES[table]), 1 / THROWS_A_FORECAST)
    for _ in range(games):
        line["position"][0] = position_of(state)
        counts, said, winner = play_game(network, line, scratch, depth, sampled, chance)
        yield counts.sum(axis=0), said.sum(axis=0), counts[winner]


def report(title, games):
    counts, said, won = np.moveaxis(np.array(list(games)), 1, 0)
    total = counts.sum(axis=0)
    gap = (won - said).sum(axis=0) / total
    # The forecasts of one game stand or fall together, so the interval counts games.
    scatter = (won - said - gap * counts) / total
    margin = 1.96 * np.sqrt((scatter**2).sum(axis=0))
    # Even true chances have a worst decile. This is its mean size over so many games.
    flukes = np.random.default_rng(SEED).multivariate_normal(0 * gap, scatter.T @ scatter, 10_000)
    noise, worst = np.abs(flukes).max(axis=1).mean(), np.abs(gap).argmax()
    print(
        f"{title}, {len(counts)} games: at worst {100 * gap[worst]:+.1f} "
        f"± {100 * margin[worst]:.1f} points, in decile {worst + 1}; "
        f"noise alone would give {100 * noise:.1f}\n  won less said:",
        *(f"{100 * points:+.1f}±{100 * by:.1f}" for points, by in zip(gap, margin, strict=True)),
        flush=True,
    )


def main():
    options = parser_for(__doc__, games=6000).parse_args()
    for table in options.tables:
        report(table, forecasts(table, options.games))


if __name__ == "__main__":
    main()
