"""No game is lost to a killed process, a full disk or a locked database."""

import json
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import psutil
import pytest

from sobretaula import catalog
from sobretaula.core.record import Record
from sobretaula.core.replay import replay
from sobretaula.parlour.storage import opening, schema
from tests.serving import eventually, next_action, refused


class Player:
    """Plays flat out, and resends whatever got no answer, as a page does."""

    def __init__(self, guest, seed):
        self.guest, self.random = guest, random.Random(seed)
        self.view, self.unanswered, self.acknowledged = guest.view(), None, []

    def play_until_killed(self):
        try:
            while not self.view["outcome"]:
                self.act()
        except httpx.TransportError:
            pass

    def act(self):
        once = {"id": str(self.view["seq"]), "nonce": str(self.random.random())}
        self.unanswered = self.unanswered or next_action(self.view, self.random.choice) | once
        self.view, self.unanswered = self.guest.act(**self.unanswered), None
        self.acknowledged.append(self.view["last"]["event"])


def test_every_acknowledged_action_survives_sigkill_and_no_throw_is_drawn_again(
    start_server, database
):
    server = start_server(database=database)
    players = [Player(server.table("parxis", list("ABCD")), seed) for seed in range(20)]
    for kill in range(1, 6):
        with ThreadPoolExecutor(len(players)) as pool:
            playing = [pool.submit(player.play_until_killed) for player in players]
            eventually(lambda: all(len(p.acknowledged) >= 4 * kill for p in players))  # noqa: B023
            server.stop(kill=True)
        assert [future.exception() for future in playing] == [None] * len(players)
        server.start()
    for player in players:
        player.act()
        record = player.guest.record()
        assert record["events"] == player.acknowledged
        replay(
            catalog.game("parxis"), Record.from_json(json.dumps(record).encode()), check_dice=True
        )


def test_a_bots_turn_and_every_seat_go_on_after_a_restart(start_server, database):
    server = start_server("--bot-pause", "60", database=database)
    anna = server.table("generala", [1, None])
    pere = anna.join("Pere")
    assert pere.request("POST", "/chat", json={"text": "Hola"}).status_code == 204
    assert server.stop() == 0
    pere.server = start_server(database=database)
    bot_due_now(database)
    view = pere.wait(lambda view: view["turn"] == 1 or view["outcome"])
    assert (view["you"]["seats"], view["chat"][0]["text"]) == ([1], "Hola")


def bot_due_now(database):
    """As if the minute's pause had passed."""
    engine = opening.open_engine(opening.locate(database))
    with engine.begin() as connection:
        connection.execute(schema.tables.update().values(due_at=0))
    engine.dispose()


def test_a_locked_database_refuses_the_action_and_leaves_the_game(start_server):
    server = start_server()
    anna = server.table("generala")
    before = anna.view()
    with closing(sqlite3.connect(server.database)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        assert refused(anna.attempt("throw", id="a")) == (503, "database.unavailable")
        assert anna.view() == before
    assert anna.act("throw", id="a")["events"] == 1


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a limit on file size")
def test_a_full_disk_refuses_the_action_and_leaves_the_game(start_server):
    server = start_server()
    anna = server.table("generala", rules={"served_generala_wins": False})
    before = anna.step()
    process, unlimited = psutil.Process(server.process.pid), psutil.RLIM_INFINITY
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, unlimited))  # Less than one page of the log takes.
    assert refused(anna.attempt("play", move="keep none")) == (503, "database.unavailable")
    assert anna.view() == before
    process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
    after = anna.act("play", move="keep none")
    server.restart()
    assert anna.view() == after
