"""Clocks, the turn timer, and games that wait."""

import re

from playwright.sync_api import expect

from tests.browser.hands import from_menu, press
from tests.browser.visiting import PHONE

CAN_GO_DEAF = """
isDeaf = false;
WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", (event) => isDeaf && event.stopImmediatePropagation());
  }
};
"""


def test_only_the_movers_clock_runs_and_running_out_loses(visit, server):
    host = server.table("dames", ["Anna", None], clock={"seconds": 5, "increment": 0})
    me = visit(size=PHONE)
    page = me.open(f"/t/{host.id}")
    expect(page.locator(".terms")).to_contain_text("5 seconds each")
    guest = host.join("Pere")
    me.sit(guest)
    expect(page.get_by_role("timer")).to_have_text(["0:05.0", "0:05.0"])
    me.check_screen(sizes=[PHONE])
    host.step()
    guest.step()
    expect(page.locator(".result h2")).to_have_text("You win!")
    expect(page.locator(".result")).to_contain_text("ran out of time")
    expect(page.get_by_role("timer")).to_have_text(["0:00.0", "0:05.0"])


def test_a_clock_counts_down_between_views_whatever_the_devices_date(visit, server):
    table = server.table("dames", clock={"seconds": 600, "increment": 0})
    table.step()
    table.step()
    page = visit().sit(table)
    page.evaluate("Date.now = () => 0")
    running = page.locator(".clock.running")
    expect(running).not_to_have_text(running.inner_text())
    expect(running).to_have_text(re.compile(r"9:\d\d"))
    expect(page.get_by_role("timer").last).to_have_text("10:00")


def test_a_game_waits_for_its_people_and_its_result_says_what_the_computer_played(visit, server):
    rules = {"served_generala_wins": False}
    table = server.table("generala", ["Anna", 1], rules=rules, timer=300)
    me, watcher = visit(), visit().open(f"/t/{table.id}")
    page = me.sit(table)
    expect(watcher.get_by_role("timer")).to_be_visible()
    page.goto("about:blank")
    expect(watcher.locator(".news")).to_contain_text("The game waits until a player is back")
    expect(watcher.get_by_role("timer")).to_have_count(0)
    watcher.close()

    from_menu(me.open(f"/t/{table.id}"), "Players")
    press(page, "Options for Anna’s seat")
    press(page, "Let the computer play")
    expect(page.locator(".result")).to_contain_text("computer played much of this game for Anna")


def test_a_connection_that_dies_in_silence_shows_and_stops_the_clock(visit, server):
    table = server.table("dames", clock={"seconds": 600})
    table.step()
    table.step()
    me = visit()
    me.context.add_init_script(CAN_GO_DEAF)
    me.page.clock.install()
    page = me.sit(table)
    running = page.locator(".clock.running")
    running.wait_for()
    page.evaluate("isDeaf = true")
    expect(page.get_by_text("Offline. Trying again")).to_be_visible(timeout=15_000)
    stood = running.inner_text()
    page.clock.run_for(2000)
    expect(running).to_have_text(stood)
    page.evaluate("isDeaf = false")
    expect(page.get_by_text("Offline. Trying again")).to_be_hidden()
    expect(running).not_to_have_text(stood)
