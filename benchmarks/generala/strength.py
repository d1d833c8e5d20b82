"""Level 5 against the solitaire optimum: ``python -m benchmarks.generala.strength``.

Counting wins takes a million games to see a tenth of a point, so the wins are also found another
way. Were everyone to play for points, each would win an equal share. Each of level 5's turns
changes that chance by an amount that can be computed before the dice are thrown, and over a game
these gains add up, on average, to its whole advantage.
"""

import argparse
from dataclasses import dataclass, field, replace

import numpy as np

from benchmarks.generala.baseline import ForPoints
from sobretaula.generala import Bot, Move, Rules, State
from sobretaula.generala.engine import plan
from sobretaula.generala.engine.chances import WinChances
from sobretaula.match import Estimate, Played, play_match


@dataclass
class Measured:
    """Level 5, adding up what its turns gain."""

    bot: Bot = field(default_factory=Bot)
    gain: float = 0

    def choose(self, state: State) -> Move:
        if state.throws == 1:
            start = replace(state, dice=(), throws=0)
            change = plan.for_the_win(start).endings(start) - plan.for_points(start).endings(start)
            self.gain += change @ np.maximum(WinChances(start).entry_chances(), 0)
        return self.bot.choose(state)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--games", type=int, default=6000, help="a multiple of the players")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    ours, shares = Measured(), []

    def note(_: Played) -> None:
        shares.append(1 / options.players + ours.gain)
        ours.gain = 0

    bots = [ours, *[ForPoints()] * (options.players - 1)]
    rules = Rules(served_generala_wins=False)
    match = play_match(
        "generala", bots, options.games, rules=rules, seed=options.seed, progress=note
    )
    us, them = match.standings[:2]
    print(f"Level 5 against {options.players - 1} playing for points, {options.games} games")
    print(f"  share of wins, from gains  {Estimate.of_mean(shares):.2%}")
    print(f"  share of wins, counted     {us.share:.2%}")
    print(f"  mean total                 {us.score:.1f} against {them.score:.1f}")


if __name__ == "__main__":
    main()
