"""A large club's pairings and standings, and what a live table feels meanwhile.

``python -m benchmarks.clubs.large [--entrants 200] [--members 500] [--results 50000] [--postgres]``
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager

import psutil

from benchmarks.server.reviews import act_until
from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.parlour.calls import Call
from sobretaula.parlour.clubs.results import ledger
from sobretaula.parlour.clubs.results.result import Facts, Player, Result
from sobretaula.parlour.context import Parlour
from sobretaula.parlour.settings import Settings
from sobretaula.parlour.storage import opening
from sobretaula.parlour.storage.database import Database
from sobretaula.parlour.thinking.thinker import InlineThinker
from tests.parlour.clubs.served import Club
from tests.serving import Server, ok

YEAR = 365 * 24 * 3600
AT_ONCE = 500


def made_up(chance, members, at):
    """Half are games of two, a quarter of four, and a quarter of two pairs."""
    sides, size = chance.choice([(2, 1), (2, 1), (4, 1), (2, 2)])
    players = [Player(member=member) for member in chance.sample(members, sides * size)]
    games = [game.name for game in catalog.games() if sides * size in game.seats]
    facts = Facts(
        game=chance.choice(games),
        at=at,
        sides=[players[side::sides] for side in range(sides)],
        places=[chance.randint(1, sides) for _ in range(sides)],
    )
    return Result(id=tokens.new_id(), facts=facts, source="hand")


async def fill(database, club_id, members, count):
    """Through the server's own ledger, but many to a transaction. They span five years."""
    stored = Database(opening.open_engine(opening.locate(database)))
    parlour = Parlour(stored, InlineThinker(), Settings())
    await parlour.start()
    chance, first = random.Random(0), time.time() - 5 * YEAR
    for start in range(0, count, AT_ONCE):
        numbers = range(start, min(start + AT_ONCE, count))
        made = [made_up(chance, members, first + 5 * YEAR * n / count) for n in numbers]
        some = {result.id: lambda _, new=result: new for result in made}
        await Call(parlour).commit(club_id, lambda t, some=some: ledger.write(t, club_id, some))
    await parlour.close()


def timed(server, work):
    """Seconds by the clock, and of CPU in the server and its workers."""

    def spent():
        process = psutil.Process(server.process.pid)
        return sum(sum(p.cpu_times()[:2]) for p in (process, *process.children(recursive=True)))

    cpu, began = spent(), time.perf_counter()
    work()
    return time.perf_counter() - began, spent() - cpu


def report(title, times):
    clock, cpu = zip(*times, strict=True)
    print(
        f"{title}: median {1000 * statistics.median(clock):.0f} ms, most {1000 * max(clock):.0f};"
        f" CPU mean {1000 * statistics.fmean(cpu):.0f} ms, most {1000 * max(cpu):.0f}"
    )


@contextmanager
def beside_a_live_table(server):
    done, times = threading.Event(), []
    player = threading.Thread(
        target=lambda: times.extend(act_until(server, lambda so_far: done.is_set() and so_far))
    )
    player.start()
    try:
        yield
    finally:
        done.set()
        player.join()
    middle = statistics.median(times)
    print(f"  a live table, {len(times)} actions: median {middle:.0f} ms, most {max(times):.0f}")


def swiss(club, entrants, **plan):
    event, chance, times = club.tournament(*list(club.ids)[:entrants], **plan), random.Random(0), []
    for number in range(1, event.view()["rounds_left"] + 1):
        times.append(timed(club.server, event.pair))
        # Each result answers the whole view, so most games are left to be ties.
        for game in chance.sample(games := event.games(), len(games) // 3):
            sides = len(game["entrants"])
            event.enter(game, chance.sample(range(1, sides + 1), sides))
        event.act("end_round", round=number)
    return times


def measure(server, asked):
    club = Club(server)
    roster = "\n".join(f"Nom{number} Puig" for number in range(asked.members - 1))
    added = ok(club.organiser.request("POST", f"{club.path}/roster", content=roster))["members"]
    club.ids = {member["name"]: member["id"] for member in added}
    server.stop()
    asyncio.run(fill(server.database, club.id, list(club.ids.values()), asked.results))
    server.start()
    print(f"{asked.members} members, {asked.results} results. With nothing else going on:")
    act_until(server, lambda times: len(times) > 20)
    with beside_a_live_table(server):
        time.sleep(3)
    member = f"/members/{added[1]['id']}"
    for title, path, query in [
        ("Standings", "/standings", {}),
        ("Standings of one game", "/standings", {"game": "dames"}),
        ("Standings of a season", "/standings", {"since": time.time() - YEAR}),
        ("A member's record", member, {}),
    ]:
        with beside_a_live_table(server):
            report(title, [timed(server, lambda: club.get(path, **query)) for _ in range(15)])  # noqa: B023
    for title, plan in [
        ("boards", {}),
        ("screens, laying the tables", {"on": "screens", "rounds": 3}),
        ("boards, tables of four", {"game": "parxis", "table_size": 4}),
    ]:
        with beside_a_live_table(server):
            report(
                f"Pairing a Swiss of {asked.entrants} on {title}",
                swiss(club, asked.entrants, **plan),
            )

    def void_the_first():
        first = club.get("/results", before=2)["results"][0]["id"]
        ok(club.send("PATCH", f"/results/{first}", void=True))
        while club.get("/standings")["rating_in_progress"]:
            time.sleep(3)

    with beside_a_live_table(server):
        report(
            "Every rating again, after voiding the first result", [timed(server, void_the_first)]
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in (("entrants", 200), ("members", 500), ("results", 50_000)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    parser.add_argument("--postgres", action="store_true")
    asked = parser.parse_args()
    with ExitStack() as stack:
        folder, database = stack.enter_context(tempfile.TemporaryDirectory()), None
        if asked.postgres:
            from tests.postgres import Postgres

            database = stack.enter_context(Postgres()).new_database()
        measure(stack.enter_context(Server(folder, database=database)), asked)


if __name__ == "__main__":
    main()
