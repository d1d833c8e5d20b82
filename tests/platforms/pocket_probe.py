"""What the engines say of fixed positions. It runs both here and in the pocket's Python."""

import random
import time

from sobretaula import catalog
from sobretaula.core.game import Setup
from sobretaula.dames import State
from sobretaula.dames.endgames import probe
from sobretaula.dames.engine.searcher import Effort, Searcher
from sobretaula.dames.rules import PRESETS

_TABLES = [
    ("generala", 2, {}),
    ("generala", 3, {"in_order": True}),
    ("parxis", 4, {}),
    ("parxis", 2, {"pieces": 2}),
]


def searches(nodes):
    """The best move, its score and the nodes, in openings and middle games; and nodes a second."""
    found, seconds = [], 0
    for rules in PRESETS.values():
        state, chance = State.start(rules), random.Random(3)
        for ply in range(17):
            if ply % 8 == 0:
                searcher, began = Searcher(rules, Effort(nodes, tables=False)), time.perf_counter()
                move, score = searcher.rank(state)[0]
                seconds += time.perf_counter() - began
                found.append([str(move), score, searcher.nodes])
            state = state.play(chance.choice(state.moves()))
    return found, sum(nodes for _, _, nodes in found) / seconds


def endgames():
    return [
        probe(State.from_fen(fen)) for fen in ("B:WK1:BK4,K8,K12", "W:WK1:BK32", "W:W30:BK1,K5")
    ]


def values():
    """The coach's value of every move, along a game of each kind that has dice."""
    found = []
    for name, players, options in _TABLES:
        game, chance = catalog.game(name), random.Random(5)
        state = game.start(game.rules.from_options(options), players, Setup())
        for turn in range(150):
            if state.outcome:
                break
            if state.dice_due:
                state = state.throw([chance.randint(1, 6) for _ in range(state.dice_due)])
                continue
            if turn % 3 == 0:
                analysed = sorted(game.coach().analyse(state), key=lambda one: str(one.move))
                found += [float(one.value) for one in analysed]
            state = state.play(chance.choice(state.moves()))
    return found
