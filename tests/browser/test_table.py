"""The table around the board."""

import json

from playwright.sync_api import expect

from tests.browser.visiting import PHONE, SIDEWAYS, SIZES

LONG_NAME = "Maria del Roser Puigdomènech i Casanovas"

WATCH_EVENTS = """() => {
  const box = document.querySelector(".board-box");
  window.seen = [];
  new MutationObserver(() => seen.push(+box.dataset.events))
    .observe(box, {attributeFilter: ["data-events"]});
}"""


def test_a_computers_turn_is_shown_and_announced_step_by_step(visit, server):
    table = server.table("generala", ["Anna", 1], rules={"served_generala_wins": False})
    table.step()
    me = visit(speed="fast")
    page = me.sit(table)
    page.evaluate(WATCH_EVENTS)
    table.act("play", move="score sixes")
    events = table.wait(lambda view: view["turn"] == 0)["events"]
    me.wait_for_events(events)
    assert page.evaluate("seen") == list(range(2, events + 1))
    heard = page.locator("body > .announcer")
    expect(heard).to_contain_text("Robot Chick")
    expect(heard.locator("p").last).to_have_text("Your turn")


def test_the_log_has_one_line_for_a_turn_and_every_step_on_request(visit, server):
    table = server.table("generala", ["Anna"], rules={"served_generala_wins": False})
    for move in (None, "keep none", None, "score ones", None):
        table.act("play", move=move) if move else table.step()
    thrown = sorted(table.record()["events"][2]["dice"])
    page = visit().sit(table)
    lines = page.locator(".log-entry p")
    expect(lines).to_have_count(2)
    expect(lines.first).to_have_text(f"Anna Ones: {thrown.count(1)}")
    expect(lines.first.get_by_role("img")).to_have_accessible_name(
        "{}, {}, {}, {} and {}".format(*thrown)
    )
    page.get_by_role("button", name="Show every step").click()
    expect(lines.first).to_contain_text("five dice")
    assert lines.first.inner_text().count("Anna") == 1


def test_a_forced_move_is_played_for_whoever_asks_but_not_after_taking_it_back(visit, server):
    table = server.table("dames", start={"position": "B:W14,30,31,32:B10,1"})
    me = visit()
    page = me.sit(table)
    assert me.wait_for_turn()
    assert table.view()["events"] == 0
    me.change(playForced=True)
    me.wait_for_events(1)
    assert table.record()["events"][0]["move"] == "10x17"
    page.get_by_label("Take the move back").click()
    me.wait_for_events(2)
    page.wait_for_timeout(300)
    assert table.view()["events"] == 2


def test_a_finished_game_can_be_downloaded(visit, server):
    table = server.table("dames")
    table.act("resign", seat=0)
    page = visit().sit(table)
    page.get_by_label("Menu").click()
    with page.expect_download() as record:
        page.get_by_role("link", name="Download the game").click()
    assert json.loads(record.value.path().read_bytes()) == table.record()
    with page.expect_download() as pdn:
        page.get_by_role("link", name="Download as PDN").click()
    assert "Anna" in pdn.value.path().read_text(encoding="utf-8")


def test_the_table_and_its_panels_fit_and_pass_axe(visit, server):
    host = server.table("parxis", [LONG_NAME, None, 1, "Joan"], timer=86_400, hints=True)
    host.join("Pere").request("POST", "/chat", json={"text": "ai" * 60})
    host.step()
    me = visit()
    page = me.sit(host)
    me.check_screen(sizes=SIZES.values())
    me.change(size=PHONE)
    page.get_by_label("Chat").click()
    me.check_screen(sizes=[PHONE, SIDEWAYS])
    page.keyboard.press("Escape")
    expect(page.get_by_label("Chat")).to_be_focused()
    for panel in (None, "Players", "Fair dice", "Moves", "Resign"):
        page.get_by_label("Menu").click()
        if panel:
            page.get_by_role("dialog").get_by_role("button", name=panel).click()
        me.check_screen(sizes=[PHONE])
        page.keyboard.press("Escape")


def test_thirty_seats_and_the_result_fit(visit, server):
    me = visit()
    me.sit(server.table("generala", [f"Cosí {number}" for number in range(30)]))
    me.check_screen()
    table = server.table("dames", ["Pere", LONG_NAME])
    table.act("resign", seat=0)
    page = me.sit(table)
    me.check_screen()
    for size in (PHONE, SIDEWAYS):
        me.change(size=size)
        expect(page.get_by_role("button", name="Rematch")).to_be_in_viewport(ratio=1)


CUT_SHORT = """() => [...document.querySelectorAll(".headline span, .score-grid :is(th, td)")]
  .filter((it) => it.scrollWidth > it.clientWidth + 1 && it.clientWidth > 1)
  .map((it) => it.textContent)"""


def test_seven_long_names_leave_boxes_a_finger_wide_and_say_who_is_out_of_sight(visit, server):
    names = [LONG_NAME, "Montserrat", "Josep Maria", "Francesc Xavier", "Immaculada", "Bartomeu"]
    table = server.table("generala", [*names, "Assumpció"], rules={"served_generala_wins": False})
    table.step()
    me = visit(size=PHONE)
    page = me.sit(table)
    for size in SIZES.values():
        me.change(size=size)
        assert page.evaluate(CUT_SHORT) == []
        assert page.locator("[data-box]").first.bounding_box()["width"] >= 44
    me.change(size=PHONE)
    totals, more = page.locator(".totals td"), page.get_by_role("button", name="3 more players")
    expect(totals).to_have_count(4)
    expect(more.locator(".leaf-total")).to_have_count(3)
    more.click()
    expect(page.locator(".player").last).to_have_text("Assumpció")
    me.change(largeText=True)
    assert not me.overflow()
    for size in ((360, 640), (640, 360)):
        me.change(size=size)
        assert page.locator(".halves").evaluate("(it) => it.scrollHeight - it.clientHeight") <= 4
