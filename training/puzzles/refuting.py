"""Hold the Dames puzzles against the endgame tables: ``python -m training.puzzles.refuting``.

A puzzle is refuted if a move of its solution is proven not to win, or another is proven to win too.
It is taken out of the bank. The largest tables in the cache are used, of five pieces at least.
"""

import json
from typing import Any

from sobretaula.dames import endgames
from sobretaula.dames.bits import count
from sobretaula.dames.engine.searcher import Effort, Searcher
from sobretaula.dames.rules import PRESETS, Rules
from sobretaula.dames.state import State
from training.puzzles.__main__ import BANK

NODES = 100_000
#: With more pieces than this, a search seldom brings every line into the tables.
MOST_PIECES = 9


def refutation(puzzle: dict[str, Any], rules: Rules) -> str | None:
    state = State.from_fen(puzzle["start"]["position"], rules)
    solver = state.turn
    for move in map(str, puzzle["line"]):
        pieces = count(state.position.own | state.position.other)
        if state.turn == solver and pieces <= MOST_PIECES:
            for found in Searcher(rules, Effort(NODES)).analyse(state):
                is_solution = found.move == state.parse(move)
                if found.proven is not None and (found.proven == 1) != is_solution:
                    verdict = "does not win" if is_solution else "wins too"
                    return f"at {state.fen()}, {found.move} {verdict}"
        state = state.play(move)
    return None


def main() -> None:
    for preset, rules in PRESETS.items():
        endgames.build(rules, 5)
        path, kept = BANK / f"dames-{preset}.jsonl", []
        for line in path.read_text().splitlines(keepends=True):
            if why := refutation(puzzle := json.loads(line), rules):
                print(f"{preset} {puzzle['id']}: {why}", flush=True)
            else:
                kept.append(line)
        path.write_text("".join(kept), newline="\n")
        print(f"{preset}: {len(kept)} are kept")


if __name__ == "__main__":
    main()
