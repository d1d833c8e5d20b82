"""Double taps, held keys and the Back button, which the design system handles for every screen."""

from playwright.sync_api import expect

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
