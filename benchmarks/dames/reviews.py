"""Whether reviews blame the loser: ``python -m benchmarks.dames.reviews FILE [--every N]``.

FILE is a PDN file of games between strong players. The review never looks at a game's result.
"""

import argparse
import statistics
import time
from pathlib import Path

from sobretaula.dames import endgames, pdn
from sobretaula.dames.game import GAME
from sobretaula.parlour.reviews.judge import review
from sobretaula.parlour.reviews.judge.grades import FAULTS


def decisive(path):
    for number, game in enumerate(pdn.read(path.read_bytes()).games, 1):
        if game.status == "ok" and game.moves and game.result in ("1-0", "0-1", "2-0", "0-2"):
            yield number, game


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--every", type=int, default=1, help="review one decisive game in so many")
    options = parser.parse_args()
    games = list(decisive(options.file))[:: options.every]
    GAME.warm_up()
    endgames.build(games[0][1].rules)
    seconds, wrong, faults = [], [], [0, 0]
    for number, game in games:
        began = time.process_time()
        judged = review(game.to_record())
        seconds.append(time.process_time() - began)
        [seat] = judged.end.outcome.winners
        winner, loser = judged.players[seat], judged.players[1 - seat]
        if loser.error <= winner.error:
            wrong.append(number)
        for side, player in enumerate((winner, loser)):
            faults[side] += sum(player.grades.get(fault, 0) for fault in FAULTS)
    right = len(games) - len(wrong)
    print(f"The loser has the greater error in {right} of {len(games)} ({right / len(games):.1%}).")
    print(f"The others are games {wrong}.")
    print(f"Faults: {faults[0]} by the winners, {faults[1]} by the losers.")
    print(f"CPU for a game: median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s.")


if __name__ == "__main__":
    main()
