"""Whole random four-player games a second on one thread, beside ludopy in the same run.

To compare with another release, run its own copy of this benchmark straight afterwards.
"""

import random
import time

import ludopy
import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.match import RandomBot, play_match
from sobretaula.parxis import Rules
from sobretaula.parxis.moves import is_move
from sobretaula.parxis.position import NOBODY, PIECES, POSITION, opening
from sobretaula.parxis.turn import play_unchecked, throw

ROUNDS = 5


@compiled()
def play_out(positions):
    moves = np.zeros(PIECES, np.int64)
    for position in positions:
        while position.winner == NOBODY:
            throw(position, 1 + int(6 * random.random()), 0)
            while position.legal:
                count = 0
                for choice in range(PIECES):
                    moves[count] = choice
                    count += is_move(position, choice)
                play_unchecked(position, moves[int(count * random.random())])


def compiled_games(games):
    play_out(np.full(games, opening(Rules(), range(4), 0), POSITION))


def state_games(games):
    play_match("parxis", [RandomBot()] * 4, games, seed=random.getrandbits(32))


def ludopy_games(games):
    for _ in range(games):
        game, won = ludopy.Game(), False
        while not won:
            (_, pieces, *_), _ = game.get_observation()
            won = game.answer_observation(random.choice(pieces) if len(pieces) else -1)[-1]


def main():
    players = {compiled_games: 20_000, state_games: 20, ludopy_games: 30}
    rates = {play: [] for play in players}
    for _ in range(ROUNDS):
        for play, games in players.items():
            play(1)
            began = time.thread_time()
            play(games)
            rates[play].append(games / (time.thread_time() - began))
    peer = np.median(rates[ludopy_games])
    for play, measured in rates.items():
        rate = np.median(measured)
        print(f"{play.__name__}: {rate:,.0f} a second, {rate / peer:.1f} × ludopy")


if __name__ == "__main__":
    main()
