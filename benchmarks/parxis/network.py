"""The network alone, looking no throw ahead: whole games in compiled code.

One side plays against baselines. With ``--rival``, every other side plays with that file's
weights, so that equals win half the games. It takes seconds where `strength` takes minutes.
"""

from pathlib import Path

import numpy as np

from benchmarks.parxis.baseline import baseline_choice
from benchmarks.parxis.tables import TABLES, parser_for
from sobretaula.core.jit import compiled
from sobretaula.match import Estimate
from sobretaula.parxis import State
from sobretaula.parxis.engine import weights
from sobretaula.parxis.engine.search import best_at_once, workspace
from sobretaula.parxis.position import NOBODY
from sobretaula.parxis.state import position_of
from sobretaula.parxis.turn import play_unchecked, throw

SEED = 2029


@compiled()
def wins(line, is_ours, ours, rival, dice):
    """Whether one of our teams wins from ``line[0]``. A rival of None is the baseline."""
    position = line[0].position
    while position.winner == NOBODY:
        throw(position, dice.integers(1, 7), dice.integers(1, 7) if position.two_dice else 0)
        while position.legal:
            if is_ours[position.team[position.turn]]:
                play_unchecked(position, best_at_once(ours[0], line, ours[1]))
            elif rival is None:
                play_unchecked(position, baseline_choice(position))
            else:
                play_unchecked(position, best_at_once(rival[0], line, rival[1]))
    return is_ours[position.winner]


def share_won(table, games, network, rival=None, seed=SEED):
    start, dice, won = position_of(State.start(*TABLES[table])), np.random.default_rng(seed), 0
    teams, (line, scratch) = np.unique(start["team"][start["playing"] > 0]), workspace()
    rival, stride = (None, len(teams)) if rival is None else ((rival, workspace()[1]), 2)
    for game in range(games):
        line["position"][0] = start
        is_ours = np.zeros(start["arms"], bool)
        is_ours[teams[game % stride :: stride]] = True
        won += wins(line, is_ours, (network, scratch), rival, dice)
    return Estimate.of_share(won, games)


def main():
    parser = parser_for(__doc__, games=2000)
    parser.add_argument("--rival", type=Path, help="a file of weights")
    options = parser.parse_args()
    for table in options.tables:
        network = weights.shipped(weights.kind_of(TABLES[table][0]))
        rival = options.rival and weights.read(options.rival)
        share = share_won(table, options.games, network, rival)
        print(f"{table}: {share:.1%} of {options.games} games", flush=True)


if __name__ == "__main__":
    main()
