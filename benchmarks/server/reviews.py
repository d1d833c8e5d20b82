"""How long a review takes, and what a live table feels: ``python -m benchmarks.server.reviews``."""

import statistics
import tempfile
import time

from tests.serving import Server, ok

GAMES = [("generala", 2), ("generala", 4), ("parxis", 2), ("parxis", 4), ("dames", 2)]
EACH = 5


def act_until(server, done):
    """The milliseconds of each action at a table of people, until `done`."""
    times, view = [], None
    while not done(times):
        if view is None or view["outcome"]:
            view = (table := server.table("parxis")).view()
        began = time.perf_counter()
        view = table.step(view)
        times.append(1000 * (time.perf_counter() - began))
        time.sleep(0.02)
    return times


def p99(times):
    return statistics.quantiles(times, n=100)[-1]


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        meanwhile = []
        for game, players in GAMES:
            seconds, events = [], []
            for _ in range(EACH):
                table = server.table(game, [4] * players)
                events.append(table.wait(lambda view: view["outcome"])["events"])
                began, path = time.perf_counter(), f"/api/reviews/{table.id}"
                ok(table.request("POST", "/review"))
                meanwhile += act_until(
                    server, lambda _, p=path: server.http.get(p).status_code != 202
                )
                seconds.append(time.perf_counter() - began)
            print(
                f"{game}, {players} players, {statistics.median(events):.0f} events: "
                f"median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s"
            )
        alone = act_until(server, lambda times: len(times) >= 500)
        print(f"A live action's p99: {p99(alone):.0f} ms alone, {p99(meanwhile):.0f} ms meanwhile")


if __name__ == "__main__":
    main()
