from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.visiting import PHONE
from tests.owning import Owner
from tests.serving import ok


def test_an_open_table_follows_a_restore_and_its_undo_with_no_alarm(visit, start_server):
    owner = Owner(server := start_server())
    table = server.table("generala", ["Anna"], rules={"served_generala_wins": False})
    me = visit(server.url, size=PHONE)
    me.expects_outage = True
    page, notice = me.sit(table), me.page.locator(".table-notice", has_text="was restored")

    def play(box):
        events = table.view()["events"]
        hands.throw(hands.Pointer(page))
        me.wait_for_events(events + 1)
        hands.play(hands.Pointer(page), "generala", f"score {box}")
        me.wait_for_events(events + 2)

    def restore(path, events, **options):
        panel = owner.reopened(ok(owner.request("POST", path, **options)))
        expect(notice).to_be_visible()
        me.wait_for_events(events)
        hands.press(page, "OK")
        return panel

    play("ones")
    backup = owner.request("GET", "/backup").content
    play("twos")
    [replaced] = restore("/restore", 2, content=backup)["backups"]
    play("threes")  # As far on as the game that the undo brings back.
    restore(f"/backups/{replaced['name']}/restore", 4)
    play("threes")

    page.get_by_role("button", name="Fair dice").click()
    expect(page.get_by_role("dialog")).to_contain_text("checked all 3 throws")
    [seal] = table.record()["new_seals"]
    expect(page.get_by_role("dialog")).to_contain_text(f"from throw 3: {seal['anchor']}")
