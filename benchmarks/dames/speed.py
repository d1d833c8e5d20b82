"""Perft and search, beside the peers, in CPU time: ``python -m benchmarks.dames.speed``.

It needs ``pip install -r benchmarks/requirements.txt`` and ``npm install`` in this folder.
"""

import random
import subprocess
import time
from pathlib import Path

import draughts

from sobretaula import dames
from sobretaula.dames.engine.searcher import Effort, Searcher
from sobretaula.dames.rules import PRESETS

ROUNDS = 3
#: Searches start after so many random plies, to take in the opening and the middle game.
PLIES = (0, 8, 16, 24)


def rate(work):
    """The best of a few rounds, in what `work` counts for each second."""
    best = 0
    for _ in range(ROUNDS):
        began = time.process_time()
        done = work()
        best = max(best, done / (time.process_time() - began))
    return best


def py_draughts_perft(board, depth):
    moves = board.legal_moves
    if depth == 1:
        return len(moves)
    leaves = 0
    for move in moves:
        board.push(move)
        leaves += py_draughts_perft(board, depth - 1)
        board.pop()
    return leaves


def rapid_draughts_rate():
    command = ["node", Path(__file__).with_name("perft.js"), "9"]
    runs = (subprocess.check_output(command, text=True).split() for _ in range(ROUNDS))
    return max(int(leaves) / float(seconds) for leaves, seconds in runs)


def py_draughts_search():
    nodes = 0
    for plies in PLIES:
        board, chance = draughts.AmericanBoard(), random.Random(plies)
        for _ in range(plies):
            board.push(chance.choice(board.legal_moves))
        engine = draughts.SimpleEngine(depth_limit=7)
        engine.get_best_move(board)
        nodes += engine.nodes
    return nodes


def our_search(rules):
    nodes = 0
    for plies in PLIES:
        state, chance = dames.State.start(rules), random.Random(plies)
        for _ in range(plies):
            state = state.play(chance.choice(state.moves()))
        searcher = Searcher(rules, Effort(nodes=1_500_000, tables=False))
        searcher.rank(state)
        nodes += searcher.nodes
    return nodes


def main():
    rapid = rapid_draughts_rate()
    python = rate(lambda: py_draughts_perft(draughts.AmericanBoard(), 6))
    print(f"Perft, million leaves a second: rapid-draughts {rapid / 1e6:.2f}, ", end="")
    print(f"py-draughts {python / 1e6:.2f}")
    for name, rules in PRESETS.items():
        ours = rate(lambda rules=rules: dames.perft(dames.State.start(rules), 11))
        print(f"  {name:12} {ours / 1e6:6.1f}  {ours / rapid:5.0f} x  {ours / python:5.0f} x")

    python = rate(py_draughts_search)
    print(f"Search, million nodes a second: py-draughts {python / 1e6:.3f}")
    for name, rules in PRESETS.items():
        ours = rate(lambda rules=rules: our_search(rules))
        print(f"  {name:12} {ours / 1e6:6.2f}  {ours / python:5.0f} x")


if __name__ == "__main__":
    main()
