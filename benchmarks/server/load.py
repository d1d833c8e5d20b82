"""Our server and boardgame.io under the same load, on loopback.

npm install --no-package-lock --prefix benchmarks/server
python -m benchmarks.server.load [family] [paced] [flat] [bots] [--against COMMIT] [--all]
"""

import argparse
import json
import math
import subprocess
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import zip_longest
from select import select
from subprocess import PIPE
from typing import NamedTuple

import psutil
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.server.contenders import HERE, NODE, Contender, boardgame_io, sobretaula
from tests.serving import Guest, Server, eventually

FLAT_OUT_TABLES = 200
TURN_SECONDS = 2
BOTS = 50


class Load(NamedTuple):
    tables: int
    #: Of each turn.
    seconds: float
    #: Between a table's actions. 0 is flat out.
    milliseconds: int
    turns: int = 1


def measure(
    name: str,
    starting: AbstractContextManager[Contender],
    load: Load,
    meanwhile: Callable[[Contender], None] = lambda _: None,
) -> Iterator[None]:
    """Print one row. It pauses before each turn, so that other servers can have theirs."""
    with starting as contender:
        ports = ",".join(map(str, contender.ports))
        command = [NODE, str(HERE / "generator.js"), contender.client, ports, *map(str, load[:3])]
        processes, cpu, memory = [psutil.Process(pid) for pid in contender.pids], 0.0, 0
        with subprocess.Popen(command, 0, stdin=PIPE, stdout=PIPE) as generator:
            generator.stdout.readline()
            for _ in range(load.turns):
                yield
                cpu -= _cpu(processes)
                generator.stdin.write(b"play\n")
                while not select([generator.stdout], [], [], 0.5)[0]:
                    memory = max(memory, sum(process.memory_info().rss for process in processes))
                    meanwhile(contender)
                cpu += _cpu(processes)
                generator.stdout.readline()
            figures = json.loads(generator.communicate()[0])
        kept = contender.kill(figures["shown"])
    lost = sum(max(seq - kept.get(t, 0), 0) for t, seq in figures["shown"].items())
    actions, seconds = figures["actions"], figures["seconds"]
    print(
        f"{name:<34}{actions / seconds:>10.0f}{figures['p50']:>9.2f}{figures['p99']:>9.1f}"
        f"{memory / 1e6:>7.0f}{cpu / seconds:>7.0%}"
        f"{cpu / actions * 1e6:>11.0f}{figures['failed']:>8}{lost:>9}",
        flush=True,
    )


def in_turns(*rows: Iterator[None]) -> None:
    """A machine's speed drifts, and this way all the servers meet the same."""
    for _ in zip_longest(*rows):
        pass


class BusyBots:
    """Keeps games of level-5 Dames going, so that as many bots always want to think."""

    def __init__(self) -> None:
        self.tables: list[Guest] = []
        self.alone = self.crowded = 0.0

    def __call__(self, contender: Contender) -> None:
        server = contender.server
        self.tables = [table for table in self.tables if not table.view()["outcome"]]
        while len(self.tables) < BOTS:
            self.tables.append(server.table("dames", [5, 5]))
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
    parser.add_argument("parts", nargs="*", default=["family", "paced", "flat"])
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=16)
    parser.add_argument("--against", metavar="COMMIT", help="also run the server of that commit")
    parser.add_argument("--all", action="store_true", help="also by HTTP, PostgreSQL and memory")
    asked = parser.parse_args()
    paced = Load(asked.tables, asked.seconds, 1000)
    turns = math.ceil(asked.seconds / TURN_SECONDS)
    flat = Load(FLAT_OUT_TABLES, TURN_SECONDS, 0, turns)
    family = Load(1, TURN_SECONDS, 100, turns)
    paced_title = f"{asked.tables} tables, 1 action a second"

    def rows(load: Load) -> Iterator[Iterator[None]]:
        yield measure("Sobretaula, SQLite", sobretaula(), load)
        if asked.against:
            yield measure(f"  at commit {asked.against}", sobretaula(commit=asked.against), load)
        if asked.all:
            yield measure("Sobretaula, SQLite, by HTTP", sobretaula(by_http=True), load)
            yield measure("Sobretaula, PostgreSQL", sobretaula(postgres=True), load)
            two = sobretaula(postgres=True, processes=2)
            yield measure("  players on different processes", two, load)
            yield measure("boardgame.io, in memory", boardgame_io(files=False), load)
        yield measure("boardgame.io, flat files", boardgame_io(files=True), load)

    if "family" in asked.parts:
        _heading("One table, 10 actions a second")
        in_turns(*rows(family))
    if "paced" in asked.parts:
        _heading(paced_title)
        for row in rows(paced):
            in_turns(row)
    if "flat" in asked.parts:
        _heading(f"{FLAT_OUT_TABLES} tables, flat out")
        in_turns(*rows(flat))
    if "bots" in asked.parts:
        bots = BusyBots()
        bots.time_one_alone()
        _heading(paced_title)
        name = f"Sobretaula, with {BOTS} level-5 bots"
        in_turns(measure(name, sobretaula("--metrics"), paced, bots))
        print(
            f"A bot thinks {bots.alone * 1e3:.0f} ms alone, and {bots.crowded * 1e3:.0f} ms here."
        )


if __name__ == "__main__":
    main()
