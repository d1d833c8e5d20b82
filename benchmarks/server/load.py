"""Our server and boardgame.io under the same load, on loopback.

npm install --no-package-lock --prefix benchmarks/server
python -m benchmarks.server.load [paced] [flat] [bots] [postgres] [--first-release PYTHON]

For the first release, install commit 9aa6709 in an environment of its own, and give its Python.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

import psutil
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.server.contenders import HERE, NODE, Contender, boardgame_io, sobretaula
from tests.serving import Server, eventually, ok

FLAT_OUT_TABLES = 200
BOTS = 50


def measure(
    name: str,
    starting: AbstractContextManager[Contender],
    load: tuple[int, int, int],
    meanwhile: Callable[[Contender], None] | None = None,
) -> None:
    """Print one row. `load` is the tables, the seconds, and the milliseconds between actions."""
    with starting as contender:
        ports = ",".join(map(str, contender.ports))
        command = [NODE, str(HERE / "generator.js"), contender.client, ports, *map(str, load)]
        processes = [psutil.Process(pid) for pid in contender.pids]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as generator:
            generator.stdout.readline()
            cpu, memory, until = -_cpu(processes), 0, time.monotonic() + load[1]
            while time.monotonic() < until:
                memory = max(memory, sum(process.memory_info().rss for process in processes))
                if meanwhile:
                    meanwhile(contender)
                time.sleep(0.5)
            cpu += _cpu(processes)
            figures = json.loads(generator.stdout.readline())
    lost = sum(max(seq - contender.kept.get(t, 0), 0) for t, seq in figures["shown"].items())
    print(
        f"{name:<34}{figures['a_second']:>10.0f}{figures['p50']:>9.1f}{figures['p99']:>9.1f}"
        f"{memory / 1e6:>7.0f}{cpu / load[1]:>7.0%}"
        f"{cpu / load[1] / figures['a_second'] * 1e6:>11.0f}{figures['failed']:>8}{lost:>9}",
        flush=True,
    )


class BusyBots:
    """Keeps games of level-5 Dames going, so that as many bots always want to think."""

    def __init__(self) -> None:
        self.tables: list[dict[str, str]] = []
        self.alone = self.crowded = 0.0

    def __call__(self, contender: Contender) -> None:
        server = contender.server
        listed = ok(server.http.post("/api/lobby", json={"tables": self.tables}))["tables"]
        self.tables = [{"id": table["id"]} for table in listed if table["status"] != "over"]
        while len(self.tables) < BOTS:
            self.tables.append({"id": server.table("dames", [5, 5]).id})
        self.crowded = _mean_thought(server)[0]

    def time_one_alone(self) -> None:
        with sobretaula("--metrics") as contender:
            contender.server.table("dames", [5, 5])
            eventually(lambda: _mean_thought(contender.server)[1] >= 10)
            self.alone = _mean_thought(contender.server)[0]


def _mean_thought(server: Server) -> tuple[float, float]:
    """The mean seconds that bots have thought, and how many times."""
    families = text_string_to_metric_families(server.http.get("/metrics").text)
    value = {family.name: family.samples[0].value for family in families if family.samples}
    thoughts = value["sobretaula_thoughts"]
    return value["sobretaula_thinking_seconds"] / max(thoughts, 1), thoughts


def _cpu(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def _heading(title: str) -> None:
    print(f"\n{title:<34} actions/s   p50 ms   p99 ms     MB    CPU    µs each  failed     lost")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["paced", "flat", "bots", "postgres"])
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--first-release", type=Path, metavar="PYTHON")
    asked = parser.parse_args()
    loads = {
        "paced": (f"{asked.tables} tables, 1 action a second", (asked.tables, asked.seconds, 1000)),
        "flat": (f"{FLAT_OUT_TABLES} tables, flat out", (FLAT_OUT_TABLES, asked.seconds, 0)),
    }
    for part, (title, load) in loads.items():
        if part in asked.parts:
            _heading(title)
            measure("Sobretaula, SQLite", sobretaula(), load)
            measure("  by HTTP", sobretaula(by_http=True), load)
            if python := asked.first_release:
                measure("The first release, by HTTP", sobretaula(by_http=True, python=python), load)
            if "postgres" in asked.parts:
                measure("Sobretaula, PostgreSQL", sobretaula(postgres=True), load)
                measure(
                    "  players on different processes", sobretaula(postgres=True, processes=2), load
                )
            measure("boardgame.io, flat files", boardgame_io(files=True), load)
            measure("boardgame.io, in memory", boardgame_io(files=False), load)
    if "bots" in asked.parts:
        bots, (title, load) = BusyBots(), loads["paced"]
        bots.time_one_alone()
        _heading(title)
        measure(f"Sobretaula, with {BOTS} level-5 bots", sobretaula("--metrics"), load, bots)
        print(
            f"A bot thinks {bots.alone * 1e3:.0f} ms alone, and {bots.crowded * 1e3:.0f} ms here."
        )


if __name__ == "__main__":
    main()
