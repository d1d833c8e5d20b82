"""The network alone, looking no throw ahead, against the baseline: whole games in compiled code.

It is the least that level 5 ever thinks, and takes seconds where `strength` takes minutes.
"""

import numpy as np

from benchmarks.parxis.baseline import baseline_choice
from benchmarks.parxis.tables import TABLES, parser_for
from sobretaula.core.jit import compiled
from sobretaula.match import Estimate
from sobretaula.parxis import State
from sobretaula.parxis.engine import weights
from sobretaula.parxis.engine.search import search, workspace
from sobretaula.parxis.position import NOBODY
from sobretaula.parxis.state import position_of, seating_of
from sobretaula.parxis.turn import play_unchecked, throw

SEED = 2029


@compiled()
def wins(network, line, layers, colour, dice):
    """Whether that colour's team wins from ``line[0]``, against baselines."""
    position = line[0].position
    while position.winner == NOBODY:
        throw(position, dice.integers(1, 7), dice.integers(1, 7) if position.two_dice else 0)
        while position.legal:
            if position.team[position.turn] == position.team[colour]:
                search(network, line, layers, 0, 0)
                play_unchecked(position, line[0].best)
            else:
                play_unchecked(position, baseline_choice(position))
    return position.winner == position.team[colour]


def main():
    options = parser_for(__doc__, games=2000).parse_args()
    for table in options.tables:
        state, dice, won = State.start(*TABLES[table]), np.random.default_rng(SEED), 0
        network, (line, layers) = weights.shipped(weights.kind_of(state.rules)), workspace()
        for game in range(options.games):
            line["position"][0] = position_of(state)
            won += wins(
                network, line, layers, seating_of(state).numbers[game % state.players], dice
            )
        share = Estimate.of_share(won, options.games)
        print(f"{table}: {share:.1%} of {options.games} games", flush=True)


if __name__ == "__main__":
    main()
