"""Level 5 against the first release's, at equal time.

    python -m benchmarks.dames.first_release PYTHON

PYTHON is the interpreter of an environment in which commit 9aa6709 is installed. Games come in
pairs from four random plies, with colours swapped. A game that reaches the four-piece tables, which
both players have, takes its result from them. With ``--level``, it shows that a gentle level is as
gentle as it was.
"""

import argparse
import json
import random
import subprocess
import time
from collections import Counter

from sobretaula.dames import Bot, State, endgames
from sobretaula.dames.engine.searcher import Effort, Searcher
from sobretaula.dames.game import GAME
from sobretaula.dames.rules import PRESETS
from sobretaula.match import Estimate

#: Reads whether the game is new and the moves that it has not seen, and answers with its own.
_OLD_PLAYER = """
import json, sys, time
from sobretaula.dames import Bot, Rules, State, endgames
preset, level, seconds, seed = json.loads(sys.argv[1])
rules, bot = Rules.preset(preset), Bot(level, seconds, seed)
endgames.build(rules)
bot.choose(State.start(rules))
for line in sys.stdin:
    is_new, moves = json.loads(line)
    state = State.start(rules) if is_new else state
    for move in moves:
        state = state.play(move)
    began = time.process_time()
    move = bot.choose(state)
    print(move, time.process_time() - began, flush=True)
    state = state.play(move)
"""


class Old:
    def __init__(self, python, *settings):
        self.process = subprocess.Popen(
            [python, "-I", "-c", _OLD_PLAYER, json.dumps(settings)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.game, self.known, self.times = None, 0, []

    def choose(self, state, played):
        is_new, self.game = played is not self.game, played
        unseen = played[0 if is_new else self.known :]
        print(json.dumps([is_new, unseen]), file=self.process.stdin, flush=True)
        move, seconds = self.process.stdout.readline().split()
        self.known = len(played) + 1
        self.times += [float(seconds)] * (len(state.moves()) > 1)
        return move


class New:
    def __init__(self, *settings):
        self.bot, self.times = Bot(*settings), []

    def choose(self, state, _):
        began = time.process_time()
        move = self.bot.choose(state)
        self.times += [time.process_time() - began] * (len(state.moves()) > 1)
        return str(move)


def opening(rules, choices):
    state, moves = State.start(rules), []
    for _ in range(4):
        moves.append(str(choices.choice(state.moves())))
        state = state.play(moves[-1])
    return state, moves


def first_seats_points(players, state, moves, judge):
    played = list(moves)
    while not state.outcome:
        if judge and (state.position.own | state.position.other).bit_count() <= 4:
            score = judge.rank(state)[0].score * (-1 if state.turn else 1)
            return (1 + (score > 0) - (score < 0)) / 2
        played.append(players[state.turn].choose(state, played))
        state = state.play(played[-1])
    return float(0 in state.outcome.winners) if state.outcome.winners else 0.5


def play(preset, args):
    rules, choices = PRESETS[preset], random.Random(args.seed)
    endgames.build(rules)
    judge = Searcher(rules, Effort(1000)) if args.level == 5 else None
    settings = (args.level, args.seconds, args.seed)
    new, old, pairs = New(*settings), Old(args.python, preset, *settings), []
    with old.process:
        while 2 * len(pairs) < args.games:
            start = opening(rules, choices)
            first = first_seats_points((new, old), *start, judge)
            pairs.append((first, 1 - first_seats_points((old, new), *start, judge)))
            if len(pairs) % 50 == 0 or 2 * len(pairs) >= args.games:
                report(preset, pairs, new, old)


def report(preset, pairs, *players):
    tally = Counter(points for pair in pairs for points in pair)
    share = Estimate.of_mean([sum(pair) / 2 for pair in pairs])
    ours, theirs = (1000 * sum(player.times) / len(player.times) for player in players)
    print(
        f"{preset}: {share:.1%} of {2 * len(pairs)} games, {tally[1]}-{tally[0.5]}-{tally[0]},"
        f" at {ours:.1f} ms of CPU a choice against {theirs:.1f}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--rules", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--level", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.02, help="for each move")
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    GAME.warm_up()
    for preset in args.rules:
        play(preset, args)


if __name__ == "__main__":
    main()
