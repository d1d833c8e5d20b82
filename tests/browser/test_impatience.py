"""Double taps, held keys and the Back button, which the design system handles for every screen."""

import random
import time

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.visiting import PHONE


def test_back_closes_dialogs_one_by_one_and_then_leaves(visit, server):
    me, table = visit(size=PHONE), server.table("dames")
    me.hold(table)
    page = me.open()
    page.locator(".my-table").click()
    dialogs = page.get_by_role("dialog")
    page.get_by_label("Menu").click()
    dialogs.get_by_role("button", name="Players").click()
    page.get_by_label("Options for Pere’s seat").click()
    page.get_by_role("button", name="Move to another device").click()
    expect(dialogs).to_have_count(2)
    for left in (1, 0):
        page.evaluate("history.back()")
        expect(dialogs).to_have_count(left)
    assert page.url.endswith(table.id)

    page.get_by_label("Menu").click()
    page.keyboard.press("Escape")
    expect(dialogs).to_have_count(0)
    page.evaluate("history.back()")
    expect(page.get_by_role("heading", name="What shall we play?")).to_be_visible()


def test_a_held_enter_throws_once(visit, server):
    me, table = visit(), server.table("generala", rules={"served_generala_wins": False})
    page = me.sit(table)
    page.locator(".throw").focus()
    page.keyboard.down("Enter")
    me.wait_for_events(1)
    assert me.wait_for_turn()
    for _ in range(5):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.locator("[data-box]:not(.nothing)").first.click()
    me.wait_for_events(2)
    assert table.record()["events"][1]["move"].startswith("score")


def test_a_double_tap_on_a_planilla_writes_nothing_that_was_not_chosen(visit):
    page = visit(size=PHONE).open("/planilla")
    page.get_by_role("button", name="Start").click()
    for row in (7, 9):
        box = page.locator(f'[data-seat="0"][data-row="{row}"]').bounding_box()
        double_tap(page, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator(".pad-scores")).to_be_visible()
        page.keyboard.press("Escape")
    expect(page.locator(".entry.latest, .entry.sent")).to_have_count(0)


def double_tap(page, x, y):
    """The taps carry their own times, so they are 200 ms apart however slow the machine is."""
    session, start = page.context.new_cdp_session(page), time.time()
    for late in (0, 0.2):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": start + late}
            session.send("Input.dispatchTouchEvent", touch)
        page.wait_for_timeout(200)
    # The next tap is a new one, wherever it falls.
    page.wait_for_timeout(150)


class DoubleTapper(hands.Pointer):
    def press(self, selector):
        control = self.page.locator(selector).first
        expect(control).to_be_enabled()
        box = control.bounding_box()
        double_tap(self.page, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize(
    ("game", "rules"),
    [("generala", {"served_generala_wins": False}), ("parxis", {"pieces_out": 2}), ("dames", {})],
)
def test_doubled_taps_play_just_the_moves_that_were_meant(visit, server, game, rules):
    me, table, chance = visit(size=PHONE), server.table(game, rules=rules), random.Random(1)
    hand, meant = DoubleTapper(me.sit(table)), []
    for _ in range(4):
        view = table.view()
        move = None if view["dice_due"] else chance.choice(view["moves"])
        hands.play(hand, game, move) if move else hands.throw(hand)
        meant += [move, None] if move and move.startswith("keep") else [move]
        me.wait_for_events(len(meant))
    assert [event.get("move") for event in table.record()["events"]] == meant
