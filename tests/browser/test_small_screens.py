"""Names, rules and boxes stay in sight on a short phone and at a full table."""

from playwright.sync_api import expect

from tests.browser.hands import Pointer, throw
from tests.browser.visiting import TABLET

SHORT_PHONE = (360, 560)
SEVEN = ["Montserrat Puig", "Montse", "Maria del Carme Soler", "Maria del Carme Roca", "Modest"]
SEVEN += ["Immaculada", "Montserrat Pujol"]
HIDDEN = "(it) => it.scrollHeight - it.clientHeight + it.scrollWidth - it.clientWidth"


def test_seven_names_on_a_tablet_are_whole_and_all_differ(visit, server):
    page = visit(size=TABLET).sit(server.table("parxis", SEVEN, rules={"board": 8}))
    short = ["M. Puig", "Montse", "Maria Soler", "Maria Roca", "Modest", "Immaculada", "M. Pujol"]
    expect(page.locator(".seat .name")).to_have_text(short)
    assert page.locator(".seats").evaluate(HIDDEN) == 0


def test_a_short_phone_shows_every_box_or_says_that_there_are_more(visit, server):
    table = server.table("generala", SEVEN, rules={"served_generala_wins": False})
    table.step()
    page = visit(size=SHORT_PHONE).sit(table)
    assert page.locator(".halves").evaluate(HIDDEN) == 0
    for seat in range(6):
        table.act("resign", seat=seat)
    expect(page.locator("th.won")).to_have_attribute("title", SEVEN[6])
    expect(page.locator(".seat").last).to_be_in_viewport()
    expect(page.locator(".more-rows .icon")).to_be_visible()
    page.locator(".halves").evaluate("(it) => it.scrollTo(0, 999)")
    expect(page.locator(".more-rows")).to_have_count(0)


def test_a_long_status_and_a_question_leave_the_board_its_size(visit, server):
    table = server.table("parxis", [SEVEN[2], None])
    table.join("Pere")
    page = visit(size=SHORT_PHONE, language="ca").sit(table)
    box = page.locator(".board-box").bounding_box()
    throw(Pointer(page))
    expect(page.locator(".said")).to_contain_text("treu")
    assert page.locator(".said").evaluate(HIDDEN) == 0
    server.person("Pere").at(table).request("POST", "/return", json={"seat": 1})
    page.locator(".asks").wait_for()
    assert page.locator(".board-box").bounding_box() == box
