"""What it costs ``sobretaula verify`` to refuse the worst files within the limits.

Each file is verified by a process of its own, whose CPU time and peak memory are printed, start-up
included. ``python benchmarks/files/refusals.py [WORD…]`` runs the cases with those words.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

MAX_BYTES = 8 * 2**20
SHUFFLE = ["1-5", "32-28", "5-1", "28-32"]
QUEENS = '[FEN "B:WK32:BK1"] '
RECORD = {"format": "sobretaula", "version": 1, "game": "dames", "rules": {}, "players": [{}, {}]}
THROW = {"type": "throw", "seat": 0, "key": "0" * 64}


def filled(piece: str, before: str = "", after: str = "") -> str:
    room = MAX_BYTES - len(f"{before}{after}".encode())
    return before + piece * (room // len(piece.encode())) + after


def record_with(fields: dict, item: str) -> str:
    before, after = json.dumps(RECORD | fields).split('"@"')
    return filled(f"{item},", f"{before}[", f"{item}]{after}")


def longest_record() -> str:
    moves = [*(SHUFFLE * 6250)[:-1], "1-32"]
    events = [{"type": "move", "seat": n % 2, "move": move} for n, move in enumerate(moves)]
    start = {"rules": {"automatic_draws": False}, "start": {"position": "B:WK32:BK1"}}
    return json.dumps(RECORD | start | {"events": events})


CASES: dict[str, Callable[[], str]] = {
    "one short game, for scale": lambda: "1. 11-15 15-11 *",
    "record: events of {}": lambda: record_with({"events": "@"}, "{}"),
    "record: players of null": lambda: record_with({"players": "@"}, "null"),
    "record: dice of texts": lambda: record_with({"events": [THROW | {"dice": "@"}]}, '"ab"'),
    "record: colours of 0.5": lambda: record_with({"start": {"colours": "@"}}, "0.5"),
    "record: unknown fields": lambda: json.dumps(RECORD | {f"{n:x}": 0 for n in range(680_000)}),
    "record: last of 25,000 moves illegal": longest_record,
    "PDN: one move over and over": lambda: filled("11-15 "),
    "PDN: short illegal games": lambda: filled("1. 11-15 15-11 *\n"),
    "PDN: longest games, last move illegal": lambda: filled(
        QUEENS + " ".join(SHUFFLE * 5200) + " 1-2 *\n"
    ),
    "PDN: games for 10 × 10": lambda: filled("1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 *\n"),
    "PDN: bad positions": lambda: filled(f'[FEN "B:W{"1,2,3,4," * 100}:B1"] *\n'),
    "PDN: empty games": lambda: filled('[A "b"]'),
    "PDN: comments": lambda: filled('[A "b"] 1. 11-15' + " {}" * 100_000),
    "PDN: open brackets": lambda: filled('[A "b"] 1. 11-15 ' + "(" * 60),
    "PDN: square brackets": lambda: filled("[", '[A "b"] 1. 11-15 {'),
    "PDN: broken tags": lambda: filled('[A "' + "b" * 1900 + "\n"),
    "PDN: remarks": lambda: filled("a 11-15 ", "1. 11-15 "),
    "PDN: words": lambda: filled("ab "),
    "PDN: numbers": lambda: filled("1 "),
    "PDN: dots": lambda: filled(". "),
    "PDN: line ends": lambda: filled("é\n"),
    "PDN: an open comment": lambda: filled("\n", "1. 11-15 {"),
}


def verify(path: Path) -> tuple[float, int]:
    """The CPU seconds and the peak megabytes."""
    command = [sys.executable, "-m", "sobretaula", "verify", str(path)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != 1:
        sys.exit("The file was not refused.")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // unit


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file")
        for name, content in CASES.items():
            if not sys.argv[1:] or any(word in name for word in sys.argv[1:]):
                path.write_bytes(content().encode())
                seconds, megabytes = verify(path)
                print(f"{name:40} {seconds:5.1f} s {megabytes:4} MB", flush=True)


if __name__ == "__main__":
    main()
