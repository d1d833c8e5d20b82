import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.serving import eventually

BOTS = """
class Runner:
    def choose(self, state):
        return state.moves()[0]

class Cheat:
    def choose(self, state):
        return "1-32"
"""


@pytest.fixture(autouse=True)
def mybot(command, monkeypatch):
    Path("mybot.py").write_text(BOTS, encoding="utf-8")
    monkeypatch.setattr("sys.path", list(sys.path))
    yield
    sys.modules.pop("mybot", None)


@pytest.mark.parametrize("game", ["dames", "generala"])
def test_a_bot_plays_at_a_live_table_as_a_computer(server, command, game):
    anna = server.table(game, [None, "Anna"])
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(command, "join", f"{server.url}/t/{anna.id}", "mybot:Runner")
        try:
            eventually(lambda: anna.view()["turn"] == 1)
            if game == "dames":
                anna.act("offer_draw")
                eventually(lambda: anna.view()["offer"] is None)
            bot, person = anna.view()["seats"]
        finally:
            anna.act("resign")
        ran = running.result()
    assert (bot["name"], bot["program"], person["program"]) == ("Runner", True, False)
    assert (ran.code, "Runner wins" in ran.out) == (0, True)


def test_a_faulty_bot_stops_and_finds_its_seat_again(server, command):
    anna = server.table("dames", [None, "Anna"])
    link = f"{server.url}/t/{anna.id}"
    ran = command("join", link, "mybot:Cheat", "--name", "Meu")
    assert (ran.code, "“mybot:Cheat” failed" in ran.err) == (1, True)
    assert "refused" in command("join", link, "mybot:Runner").err
    anna.act("resign")
    assert "Meu wins" in command("join", link, "mybot:Runner", "--name", "Meu").out


def test_what_is_not_a_link_or_a_bot_is_named(command):
    assert "not a table’s link" in command("join", "file:///t/a", "mybot:Runner").err
    assert "not a bot" in command("join", "http://localhost/t/a", "5").err
