"""Reading time by size, and whether pydraughts reads ours: ``python -m benchmarks.dames.pdn FILE``.

FILE is any PDN file of English games. pydraughts has the same module name as py-draughts, so it
is installed in a temporary folder. Its reader takes White to lead each numbered pair after a FEN,
where the standard has Black lead an English game, so games from a FEN are counted apart.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from sobretaula import catalog
from sobretaula.core.game import Setup
from sobretaula.core.replay import Replay
from sobretaula.dames import Rules, State, pdn
from tests.random_games import random_steps, record_of

PEER, GAMES = "pydraughts==0.6.7", 100
ENGLISH = Rules.preset("english")

PEERS_READING = """
import json, sys
from draughts import Board, Move
from draughts.PDN import PDNReader

def last_position(text):
    [game] = PDNReader(pdn_text=text).games
    fen = game.tags.get("FEN", "startpos")
    board = Board("english", fen)
    try:
        for move in game.moves:
            board.push(Move(board, pdn_move=move))
    except Exception:
        return None
    return board.fen

print(json.dumps([last_position(text) for text in json.load(sys.stdin)]))
"""


def exports():
    """Random games and their last positions. Every other one begins from a FEN."""
    game = catalog.game("dames")
    for seed in range(GAMES):
        steps = list(random_steps(Replay.begin(game, ENGLISH, 2, Setup()), seed))
        if seed % 2:
            setup = Setup(position=steps[seed // 2 % 20].after.state.fen())
            steps = list(random_steps(Replay.begin(game, ENGLISH, 2, setup), seed))
        text = pdn.write([pdn.from_record(record_of(steps, seed), "en")])
        yield text, steps[-1].after.state.fen()


def compare_with_peer():
    texts, ours = zip(*exports(), strict=True)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "pip", "install", "-qt", folder, PEER], check=True)
        command, env = [sys.executable, "-c", PEERS_READING], os.environ | {"PYTHONPATH": folder}
        read = subprocess.check_output(command, input=json.dumps(texts), text=True, env=env)
    theirs = (fen and State.from_fen(fen, ENGLISH).fen() for fen in json.loads(read))
    agreed = defaultdict(list)
    for text, one, other in zip(texts, ours, theirs, strict=True):
        agreed["[FEN " in text].append(one == other)
    for is_set_up, same in agreed.items():
        how = "from a FEN" if is_set_up else "from the opening position"
        print(f"{PEER} reads {sum(same)} of {len(same)} exports to the same position, {how}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    data = parser.parse_args().file.read_bytes()
    pdn.read(data)
    for copies in (1, 10):
        began = time.process_time()
        games = pdn.read(b"\n\n".join([data] * copies)).games
        print(f"{copies:2} x: {len(games)} games in {time.process_time() - began:.2f} s")
    compare_with_peer()


if __name__ == "__main__":
    main()
