"""Whether the chances that `analyse` gives come true, in fresh games of level 5 against itself."""

import argparse

import numpy as np

from sobretaula.match import play_match
from sobretaula.parxis import Bot

SEED = 2027
DECILES = 10
GAMES = {2: 2000, 3: 2000, 4: 2000}


class Forecaster:
    """Plays every seat, and notes the chance that it gave to each move that was not forced."""

    def __init__(self):
        self.bot, self.forecasts, self.games = Bot(), [], []

    def choose(self, state):
        if len(state.moves()) == 1:
            return state.moves()[0]
        move, chance = self.bot.analyse(state)[0]
        self.forecasts.append((state.turn, chance))
        return move

    def settle(self, played):
        """Keep, for each decile, the game's number of forecasts, their sum, and those that won."""
        sums = np.zeros((3, DECILES))
        for seat, chance in self.forecasts:
            sums[:, min(int(chance * DECILES), DECILES - 1)] += 1, chance, seat in played.winners
        self.games.append(sums)
        self.forecasts.clear()


def report(title, games):
    counts, said, won = np.moveaxis(np.array(games), 1, 0)
    total = counts.sum(axis=0)
    gap = (won - said).sum(axis=0) / total
    # The forecasts of one game stand or fall together, so the interval counts games.
    margin = 1.96 * np.sqrt(((won - said - gap * counts) ** 2).sum(axis=0)) / total
    print(f"{title}, {len(games)} games")
    for n in range(DECILES):
        print(
            f"  said {said[:, n].sum() / total[n]:6.1%}, won {won[:, n].sum() / total[n]:6.1%}: "
            f"{100 * gap[n]:+.1f} ± {100 * margin[n]:.1f} points over {total[n]:.0f} moves",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of games")
    scale, all_games = parser.parse_args().scale, []
    for players, games in GAMES.items():
        bot = Forecaster()
        play_match("parxis", [bot] * players, int(games * scale), seed=SEED, progress=bot.settle)
        report(f"{players} players", bot.games)
        all_games += bot.games
    report("all tables", all_games)


if __name__ == "__main__":
    main()
