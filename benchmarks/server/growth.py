"""Whether anything slows as games and databases grow: ``python -m benchmarks.server.growth``.

The stored games are copies of one whole game of Generala for two, under new ids.
"""

import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil

from sobretaula.core import tokens
from tests.serving import Server

SIZES = (100, 100_000)
CHAT_LINES = 50_000
LISTED, STARTS, SPAN = 50, 5, 200


def timed(work, *arguments, **options):
    began = time.perf_counter()
    return work(*arguments, **options), time.perf_counter() - began


def early_and_late(server):
    """Actions of a long game, each beside one of a new game so that both meet the same noise."""
    seats, rules = [f"P{seat}" for seat in range(40)], {"served_generala_wins": False}
    long, new = (server.table("generala", seats, rules=rules) for _ in range(2))

    def choose(moves):
        return moves[-1]

    views = {long.id: long.view(), new.id: new.view()}
    for _ in range(2200):
        views[long.id] = long.step(views[long.id], choose)
    times = {long.id: [], new.id: []}
    for table in [new, long] * SPAN:
        views[table.id], seconds = timed(table.step, views[table.id], choose)
        times[table.id].append(1000 * seconds)
    early, late = (statistics.median(times[table.id]) for table in (new, long))
    print(f"An action: {early:.2f} ms among the first {SPAN}, {late:.2f} ms after 2,200")


def chat_with_many_lines(server):
    """A line and the view that shows it, at a new table and at one with many lines stored."""
    new, old = server.table("dames"), server.table("dames")
    with closing(sqlite3.connect(server.database)) as connection, connection:
        (author,) = connection.execute("SELECT id FROM people").fetchone()
        lines = [(old.id, number, author) for number in range(CHAT_LINES)]
        connection.executemany("INSERT INTO chat VALUES (?, ?, ?, 'Hola')", lines)

    def say(table):
        table.request("POST", "/chat", json={"text": "Hola"})
        table.view()

    few, many = (statistics.median(timed(say, t)[1] for _ in range(SPAN)) for t in (new, old))
    print(f"A chat line: {1000 * few:.2f} ms, and {1000 * many:.2f} ms after {CHAT_LINES:,}")


def copy_game(database, original, ids):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("CREATE TEMP TABLE copies (id TEXT PRIMARY KEY) WITHOUT ROWID")
        connection.executemany("INSERT INTO copies VALUES (?)", [[each] for each in ids])
        for table, key in (("tables", "id"), ("changes", "table_id")):
            names = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            columns = ", ".join("c.id" if name == key else f"t.{name}" for name in names)
            source = f"copies c CROSS JOIN {table} t WHERE t.{key} = ?"
            connection.execute(f"INSERT INTO {table} SELECT {columns} FROM {source}", [original])
        mine = "INSERT INTO holdings SELECT person, ?, hidden FROM holdings WHERE thing = ?"
        connection.executemany(mine, [(each, original) for each in ids[: LISTED - 1]])


def with_stored_games(folder, count):
    with Server(folder) as server:
        anna = server.person("Anna")
        table = anna.table("generala", rules={"served_generala_wins": False})
        table.play_to_the_end()
        server.stop()
        ids = [tokens.new_id() for _ in range(count - 1)]
        copy_game(server.database, table.id, ids)
        starts = []
        for _ in range(STARTS):
            server.stop()
            starts.append(timed(server.start)[1])
        memory = psutil.Process(server.process.pid).memory_info().rss
        lobbies = [timed(anna.me) for _ in range(200)]
        assert len(lobbies[0][0]["tables"]) == LISTED
        print(
            f"{count:>7,} games, {Path(server.database).stat().st_size / 1e6:5.0f} MB on disk: "
            f"ready in {statistics.median(starts):.2f} s with {memory / 1e6:.0f} MB, a lobby of "
            f"{LISTED} in {1000 * statistics.median(seconds for _, seconds in lobbies):.2f} ms"
        )


def main():
    with tempfile.TemporaryDirectory() as folder:
        with Server(Path(folder, "long")) as server:
            early_and_late(server)
            chat_with_many_lines(server)
        for count in SIZES:
            with_stored_games(Path(folder, str(count)), count)


if __name__ == "__main__":
    main()
