"""What thinking costs the server: ``python -m benchmarks.server.engines [PART…]``.

The parts are first, memory and files. All are counts of memory or of CPU time, but for the
seconds that a bad file takes.
"""

import json
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress

import psutil

from tests.serving import Server, eventually, ok

GAMES = ("generala", "parxis", "dames")
MEGABYTE = 2**20


def processes(server):
    own = psutil.Process(server.process.pid)
    return [own, *own.children(recursive=True)]


@contextmanager
def peak_memory(server):
    """Yields a list that ends up holding each process's RSS, at the moment of their largest sum."""
    peak, stop = [], threading.Event()

    def watch():
        while not stop.wait(0.02):
            with suppress(psutil.NoSuchProcess):
                now = [process.memory_info().rss // MEGABYTE for process in processes(server)]
                peak[:] = max(peak, now, key=sum)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        stop.set()
        watcher.join()


def play_with_hints(table):
    """A person who asks for a hint at every move, and plays the first legal one instead."""

    def mine(view):
        return view["outcome"] or view["turn"] in view["you"]["seats"]

    while not (view := table.wait(mine))["outcome"]:
        if view["moves"]:
            ok(table.request("GET", "/hint"))
        table.step(view, choose=lambda moves: moves[0])
    ok(table.request("POST", "/review"))
    path = f"/api/reviews/{table.id}"
    eventually(lambda: table.server.http.get(path).status_code == 200, seconds=300)


def memory(server):
    """Three games at once against level 5, each with its hints and its review."""
    # Threads that share a client can close each other's idle connections.
    server.http.headers["Connection"] = "close"
    with peak_memory(server) as peak:
        tables = [server.table(game, ["Anna", 5]) for game in GAMES]
        players = [threading.Thread(target=play_with_hints, args=[table]) for table in tables]
        for player in players:
            player.start()
        for player in players:
            player.join()
    assert all(server.http.get(f"/api/reviews/{table.id}").status_code == 200 for table in tables)
    print(f"A family's parlour: {sum(peak)} MB at most, in processes of {peak} MB.")


def first(server):
    """The same on a first start, which compiles the engines and then builds the endgame tables."""
    with peak_memory(server.launch()) as peak:
        server.start()
    print(f"Compiling: {sum(peak)} MB at most, in processes of {peak} MB.")
    memory(server)


def bad_files():
    def record(**fields):
        sound = {"format": "sobretaula", "version": 1, "game": "dames", "rules": {}}
        return json.dumps(sound | {"players": [{}, {}]} | fields, separators=(",", ":"))

    junk, shuffle = [{}] * 2_700_000, ["1-5", "32-28", "5-1", "28-32"] * 6000
    moves = [{"type": "move", "seat": n % 2, "move": m} for n, m in enumerate([*shuffle, "9-9"])]
    endless = {"rules": {"automatic_draws": False}, "start": {"position": "B:WK32:BK1"}}
    yield "games", "events of {}", record(events=junk)
    yield "games", "players of {}", record(players=junk)
    yield "games", "events of 0", record(events=[0] * 4_000_000)
    yield "review", "a slip in the last of 24,001 moves", record(events=moves, **endless)
    yield "review", "open brackets", "1. 11-15 " + "(" * (MEGABYTE - 9)
    yield "review", "one move again and again", "1. " + "11-15 " * (MEGABYTE // 6 - 1)
    yield "review", "illegal games", "1. 11-20 *\n" * (MEGABYTE // 11)
    yield "tree", "prose", "a " * (MEGABYTE // 2)
    yield "pdn", "nodes of {}", json.dumps({"nodes": junk[:250_000]})
    yield "pdn", "unknown fields", json.dumps({f"{n:x}": 0 for n in range(85_000)})


def files(server):
    """The first file also waits for a worker to start."""
    for route, name, text in bad_files():
        own, began = processes(server)[0], time.perf_counter()
        cpu = [sum(process.cpu_times()[:2]) for process in processes(server)]
        with peak_memory(server) as peak:
            answer = server.http.post(f"/api/files/{route}", content=text)
            seconds = time.perf_counter() - began
            time.sleep(0.05)
        assert answer.status_code == 422, answer.text[:200]
        spent = sum(sum(process.cpu_times()[:2]) for process in processes(server)) - sum(cpu)
        print(
            f"{name}: {seconds:.2f} s; CPU {spent:.2f} s, of which the server's "
            f"{sum(own.cpu_times()[:2]) - cpu[0]:.2f} s; processes of {peak} MB"
        )


def main():
    parts = {part.__name__: part for part in (first, memory, files)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            empty_cache = {"SOBRETAULA_CACHE": f"{folder}/cache"} if name == "first" else {}
            server = Server(folder, env={"SOBRETAULA_ENDGAMES": "on"} | empty_cache)
            try:
                parts[name](server if empty_cache else server.start())
            finally:
                server.stop(kill=True)


if __name__ == "__main__":
    main()
