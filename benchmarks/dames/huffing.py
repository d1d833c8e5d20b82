"""Level 5 with huffing, against one that always captures and always huffs.

    python -m benchmarks.dames.huffing

One such opponent is level 5 of the compulsory game, with that game's tables. The other knows about
huffing, and so that we may lapse. All search the same number of positions for a move, so that other
programs running change nothing. Games come in pairs from four random plies, with colours swapped.
"""

import argparse
from dataclasses import replace

from sobretaula.dames import Bot, Rules, State, endgames
from sobretaula.dames.engine.searcher import Effort, Searcher
from sobretaula.dames.rules import PRESETS
from sobretaula.match import play_match


def level_5(nodes, seed):
    bot = Bot(5, seed=seed)
    bot._effort = replace(bot._effort, nodes=nodes, seconds=float("inf"))
    return bot


class Compulsory:
    """It takes every capture to be compulsory, its opponent's too."""

    def __init__(self, rules, nodes, seed):
        self._rules, self._bot = rules, level_5(nodes, seed)

    def choose(self, state):
        if huffs := state.huffs():
            return max(huffs, key=lambda huff: self._chance(state.play(huff)))
        return state.parse(str(self._bot.choose(self._compulsory(state))))

    def _chance(self, state):
        return self._bot.evaluate(self._compulsory(state))[state.turn]

    def _compulsory(self, state):
        return State._reach(self._rules, state.position, state.quiet, state.history, state.forzosa)


class Knowing:
    """It searches the game with huffing, but chooses only among the huffs or the due moves."""

    def __init__(self, rules, nodes):
        self._searcher = Searcher(rules, Effort(nodes))

    def choose(self, state):
        moves = state.huffs() or state.due_moves()
        return self._searcher.rank(state, among=moves)[0].move if moves[1:] else moves[0]


class Counting:
    """A bot, and how many of its moves were lapses."""

    def __init__(self, bot):
        self._bot, self.lapses = bot, 0

    def choose(self, state):
        move = self._bot.choose(state)
        self.lapses += not move.is_huff and move not in state.due_moves()
        return move


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opponent", choices=["compulsory", "knowing"], default="compulsory")
    parser.add_argument("--rules", choices=PRESETS, default="traditional")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--nodes", type=int, default=20_000, help="for each move")
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    compulsory, rules = PRESETS[args.rules], Rules.preset(args.rules, capture="huff")
    endgames.build(compulsory)
    endgames.build(rules)
    ours = Counting(level_5(args.nodes, args.seed))
    if args.opponent == "knowing":
        bots = [ours, Knowing(rules, args.nodes)]
    else:
        bots = [ours, Compulsory(compulsory, args.nodes, args.seed)]
    match = play_match("dames", bots, args.games, rules=rules, seed=args.seed, opening_plies=4)
    standing = match.standings[0]
    print(f"{standing.wins}-{standing.draws}-{standing.losses}  {standing.share:.1%}", end="")
    print(f"  {ours.lapses / args.games:.1f} lapses a game")


if __name__ == "__main__":
    main()
