"""Today's Chromium, made to say that it lacks what Safari 15 and Chrome 87 lack."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import press
from tests.browser.test_planilla import begin, write
from tests.browser.visiting import SIZES
from tests.serving import eventually

AS_AN_OLD_BROWSER = """
const supports = CSS.supports;
CSS.supports = (...asked) => !/container|has/.test(asked[0]) && supports(...asked);
for (const name of "at findLast findLastIndex toReversed toSorted toSpliced with".split(" "))
  delete Array.prototype[name];
delete Object.hasOwn;
delete AbortSignal.timeout;
for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
HTMLUnknownElement = HTMLDialogElement;
"""

WHERE_ALL_IS = """() => [...document.querySelectorAll("#page *:not(svg *)")]
  .flatMap((each) => Object.values(each.getBoundingClientRect().toJSON()).slice(0, 4))"""


@pytest.mark.parametrize("game", ["generala", "parxis", "dames"])
def test_an_old_browser_lays_a_table_out_as_a_new_one_does(visit, server, game):
    seats = [{"name": "Montserrat"}, {"name": "Pere"}]
    table = server.http.post("/api/tables", json={"game": game, "seats": seats}).json()["id"]
    new, old = visit(), visit()
    old.context.add_init_script(AS_AN_OLD_BROWSER)
    for each in (new, old):
        each.open(f"/t/{table}").locator(f".{game}-board").wait_for()
    expect(old.page.locator('link[rel=stylesheet]:not([media], [href$=".old.css"])')).to_have_count(
        0
    )

    def agree():
        expected, found = (each.page.evaluate(WHERE_ALL_IS) for each in (new, old))
        return found == pytest.approx(expected, abs=2)

    for width, height in SIZES.values():
        for each in (new, old):
            each.page.set_viewport_size({"width": width, "height": height})
        eventually(agree)


def test_an_old_browser_opens_and_closes_dialogs(visit):
    me = visit()
    me.context.add_init_script(AS_AN_OLD_BROWSER)
    page = begin(me, "Anna", "Pere")
    write(page, 0, 5, 18)
    expect(page.locator(".totals td")).to_have_text(["18", "0"])
    press(page, "Advice")
    expect(page.locator("dialog + .backdrop")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("dialog, .backdrop")).to_have_count(0)


def test_a_browser_older_still_is_told_why_in_every_language(visit):
    def without_inset(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace("(inset:0)", "(unknown:0)"))

    me = visit()
    me.context.route("**/index-*.css", without_inset)
    me.page.goto("/")
    expect(me.page.locator("#too-old p:visible")).to_contain_text(["Safari 15, Chrome 87"] * 3)
    expect(me.page.locator("#page")).to_be_empty()
