"""Check a folder of PDN files against what is known of them: ``check_pdn.py FOLDER``.

- ``expected.tsv`` gives each game's file, number, status, plies and final position.
- Every file in ``grammar/`` must parse, though its games may be for another board.
- Every game in ``other-rules/`` must be refused as a game on a 10 × 10 board.

Each listed file must also come through a round trip with its tags, moves and comments.
"""

import csv
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from sobretaula.dames import pdn


def listed_faults(folder: Path) -> Iterator[str]:
    expected = defaultdict(list)
    with (folder / "expected.tsv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            expected[row["file"]].append((row["status"], int(row["plies"]), row["fen"]))
    for name in sorted({*expected, *(path.name for path in folder.glob("*.pdn"))}):
        games = pdn.read((folder / name).read_bytes()).games
        found = [(game.status, game.plies, game.fen) for game in games]
        for number, (want, got) in enumerate(zip_longest(expected[name], found), 1):
            if want != got:
                yield f"{name}, game {number}: expected {want}, got {got}"
        again = pdn.read(pdn.write(games)).games
        for number, (game, copy) in enumerate(zip_longest(games, again), 1):
            if not (game and copy and is_kept(game, copy)):
                yield f"{name}, game {number}: changed by a round trip"
        print(f"{name}: {len(games)} games")


def is_kept(game: pdn.JudgedGame, copy: pdn.JudgedGame) -> bool:
    fields = ("main_line", "result", "rules", "status", "fen")
    same = all(getattr(game, field) == getattr(copy, field) for field in fields)
    return same and game.tags.items() <= copy.tags.items()


def unlisted_faults(folder: Path, statuses: set[str]) -> Iterator[str]:
    paths = sorted(folder.glob("*.pdn"))
    if not paths:
        yield f"{folder.name}: no files"
    for path in paths:
        for game in pdn.read(path.read_bytes()).games:
            is_named = "ok" in statuses or "10 × 10" in str(game.message)
            if game.status not in statuses or not is_named:
                yield f"{folder.name}/{path.name}: {game.status}: {game.message}"
    print(f"{folder.name}: {len(paths)} files")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: check_pdn.py FOLDER")
    folder = Path(sys.argv[1])
    faults = [
        *listed_faults(folder),
        *unlisted_faults(folder / "grammar", {"ok", "unsupported"}),
        *unlisted_faults(folder / "other-rules", {"unsupported"}),
    ]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
