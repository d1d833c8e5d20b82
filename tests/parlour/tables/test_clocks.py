"""Clocks and timers through restarts, sleep, and across processes."""

import json
import time

import psutil

from sobretaula import catalog
from sobretaula.core.record import Record
from sobretaula.core.replay import replay
from tests.serving import Guest, refused


def running(server, seconds):
    """A game of Dames in which Anna's clock has just started."""
    anna = server.table("dames", clock={"seconds": seconds, "increment": 0})
    assert anna.step(anna.step())["clock"]["running"] == 0
    return anna


def test_a_clock_loses_the_game_with_nobody_there_and_a_timer_waits_for_them(plain):
    deserted = plain.table("dames", timer=5)
    attended = plain.table("dames", ["Anna", None], timer=5)
    absent = attended.join("Pere")
    attended.step()
    slow = plain.table("dames", timer=5)
    for present in (attended, slow):
        plain.connect(present)
    anna = running(plain, 5)
    for _ in range(7):
        plain.wait(1)
    view, stood_in, played_for = (Guest(plain, t.id).view() for t in (anna, attended, slow))
    plain.connect(absent)
    assert not attended.view()["seats"][1]["stand_in"]
    assert (view["outcome"]["winners"], view["outcome"]["reason"]) == ([1], "time")
    assert view["clock"]["left"] == [0, 5]
    record = Record.from_json(json.dumps(anna.record()).encode())
    assert [event.time_left for event in record.events] == [5, 5, 0]
    assert replay(catalog.game("dames"), record).outcome.reason == "time"
    waiting = Guest(plain, deserted.id).view()
    assert (waiting["events"], waiting["paused"]) == (0, True)
    assert (stood_in["seats"][1]["stand_in"], stood_in["computer_played"]) == (True, [1])
    assert played_for["last"]["event"]["by"] == "timer"
    assert not played_for["seats"][0]["stand_in"]


def test_nobody_loses_time_while_the_server_sleeps_or_is_down(start_server):
    server = start_server()
    anna, began = running(server, 300), time.monotonic()
    process = psutil.Process(server.process.pid)
    process.suspend()
    time.sleep(4)
    process.resume()
    assert 300 - anna.view()["clock"]["left"][0] <= time.monotonic() - began - 4 + 0.1
    server.stop(kill=True)
    down = time.monotonic()
    time.sleep(1)
    server.start()
    outage = 4 + time.monotonic() - down
    left = anna.view()["clock"]["left"][0]
    # The allowance is for the end of the start, when the server is up and has not yet said so.
    assert 300 - left <= time.monotonic() - began - outage + 1.5


def test_a_clock_falls_in_another_process_when_its_own_is_killed(start_server, postgres):
    database = postgres.new_database()
    first, second = (start_server(database=database) for _ in range(2))
    anna = running(first, 5)
    first.stop(kill=True)
    assert Guest(second, anna.id).wait(lambda view: view["outcome"])["outcome"]["reason"] == "time"


def test_a_table_has_a_timer_or_a_clock_of_five_seconds_or_more(plain):
    def lay(**more):
        return plain.http.post("/api/tables", json={"game": "dames", "seats": [{"bot": 1}]} | more)

    assert refused(lay(clock={"seconds": 4, "increment": 0})) == (422, "server.field.too_low")
    assert refused(lay(clock={"seconds": 60}, timer=30)) == (422, "table.timer_or_clock")
