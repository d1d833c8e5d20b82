"""Searching a full collection, and what a live table feels of that and of a long think.

``python -m benchmarks.study.search [--games 50000] [--folder KEPT] [--postgres]``

A `--folder` that has been filled before is used as it is.
"""

import argparse
import random
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from benchmarks.clubs.large import beside_a_live_table, report, timed
from sobretaula.dames import Rules, State
from tests.parlour.studies.collecting import Collector
from tests.serving import Device, Server, ok

GAMES_A_PART = 500
LINES, PLIES, REQUESTS = 2000, 60, 15
ENGLISH = Rules.preset("english")


def random_line(chance):
    state, moves = State.start(ENGLISH), []
    while not state.outcome and len(moves) < PLIES:
        moves.append(move := chance.choice(state.moves()))
        state = state.play(move)
    return list(map(str, moves))


def made_up(chance, line):
    tags = {
        "Event": f"Campionat Obert de Vila{chance.randrange(300)}",
        "Date": f"{chance.randrange(1900, 2025)}.{chance.randint(1, 12):02}.15",
        "Black": f"Núria Puig{chance.randrange(1000)}",
        "White": f"Joan Ferrer{chance.randrange(1000)}",
        "GameType": "21",
    }
    heading = "".join(f'[{name} "{text}"]\n' for name, text in tags.items())
    return f"{heading}\n{' '.join(line)} {chance.choice(['1-0', '0-1', '1/2-1/2'])}\n\n"


def fill(server, collector, lines, games):
    chance, collection = random.Random(1), ok(collector.ask("POST", "/collections", name="All"))
    times = []
    with beside_a_live_table(server):
        for start in range(0, games, GAMES_A_PART):
            numbers = range(start, min(start + GAMES_A_PART, games))
            part = "".join(made_up(chance, lines[n % LINES]) for n in numbers)
            times.append(timed(server, lambda p=part: ok(collector.add(collection["id"], p))))
        report(f"Adding {GAMES_A_PART} games", times)


def searches(server, collector, lines):
    def after(moves):
        steps = [{"move": move} for move in moves]
        return {"position": {"game": "dames", "rules": ENGLISH.options(), "steps": steps}}

    [collection] = ok(collector.ask("GET", "/collections"))["collections"]
    print(f"{collection['games']} games. With nothing else going on:")
    with beside_a_live_table(server):
        time.sleep(3)
    for title, sought in {
        "Everything": {},
        "A player": {"player": "nuria puig123"},
        "An event": {"event": "vila299"},
        "Years and a result": {"since": "1950", "until": "1959", "result": "draw"},
        "The tree of the starting position": after([]),
        "The tree after two plies": after(lines[0][:2]),
        "A position at the 40th ply": after(max(lines, key=len)[:40]),
        "All five at once": {"player": "puig1", "event": "obert", "since": "1950"}
        | {"result": "first"}
        | after(lines[0][:1]),
    }.items():
        ask = partial(collector.search, collection["id"], **sought)
        with beside_a_live_table(server):
            report(f"{title} ({ask()['count']})", [timed(server, ask) for _ in range(REQUESTS)])


@contextmanager
def thinking_longer(server):
    done = threading.Event()

    def think():
        while not done.is_set():
            ok(server.http.post("/api/positions/longer", json={"game": "dames"}))

    (asker := threading.Thread(target=think)).start()
    try:
        yield
    finally:
        done.set()
        asker.join()


def hints(server):
    """A hint is a search of a fixed size, so its time shows any core that it has to share."""
    table = server.table("dames", hints=True)
    table.act("play", move="9-14")
    times = []
    for _ in range(REQUESTS):
        time.sleep(0.2)
        times.append(timed(server, lambda: ok(table.request("GET", "/hint"))))
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50_000)
    parser.add_argument("--folder")
    parser.add_argument("--postgres", action="store_true")
    asked, chance = parser.parse_args(), random.Random(0)
    lines = [random_line(chance) for _ in range(LINES)]
    print(f"{sum(map(len, lines)) / LINES:.0f} plies a game")
    with ExitStack() as stack:
        folder, database = asked.folder or stack.enter_context(tempfile.TemporaryDirectory()), None
        if asked.postgres:
            from tests.postgres import Postgres

            database = stack.enter_context(Postgres()).new_database()
        server, token = (
            stack.enter_context(Server(folder, database=database)),
            Path(folder, "token"),
        )
        if not token.exists():
            token.write_text(server.person("Anna").token)
        collector = Collector(Device(server, token.read_text()))
        if not collector.collections():
            fill(server, collector, lines, asked.games)
        searches(server, collector, lines)
        hints(server)
        for title, meanwhile in (
            ("alone", ExitStack()),
            ("in a long think", thinking_longer(server)),
        ):
            with meanwhile, beside_a_live_table(server):
                report(f"A hint {title}", hints(server))


if __name__ == "__main__":
    main()
