"""Level 5 against the baseline, or against random play, with its processor time for a move."""

import time

import numpy as np

from benchmarks.parxis.baseline import Baseline
from benchmarks.parxis.tables import TABLES, parser_for, seated
from sobretaula.match import RandomBot, play_match
from sobretaula.parxis import Bot
from sobretaula.parxis.game import GAME

SEED = 2024
PLAYERS = ("level-5", "baseline", "random")


class Clocked:
    """Notes the processor time of each choice that was not forced."""

    def __init__(self, bot):
        self.bot, self.seconds = bot, []

    def choose(self, state):
        began = time.thread_time()
        move = self.bot.choose(state)
        if len(state.moves()) > 1:
            self.seconds.append(time.thread_time() - began)
        return move


def main():
    parser = parser_for(__doc__, games=2000)
    parser.add_argument("--player", choices=PLAYERS, default="level-5")
    parser.add_argument("--against", choices=PLAYERS, default="baseline")
    parser.add_argument("--seconds", type=float, default=0.005, help="level 5's time for a move")
    options = parser.parse_args()
    players = dict(
        zip(PLAYERS, (Bot(5, options.seconds), Baseline(), RandomBot(SEED)), strict=True)
    )
    GAME.warm_up()
    for table in options.tables:
        player = Clocked(players[options.player])
        bots = seated(table, player, players[options.against])
        match = play_match("parxis", bots, options.games, rules=TABLES[table][0], seed=SEED)
        times = 1000 * np.array(player.seconds)
        print(
            f"{table}: {match.standings[0].share:.1%} of {options.games} games, "
            f"{times.mean():.2f} ms a move (99% under {np.percentile(times, 99):.2f} ms)",
            flush=True,
        )


if __name__ == "__main__":
    main()
