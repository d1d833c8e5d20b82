"""Playing without reading or with poor sight, and joy. The voice and the buzz are stand-ins."""

import pytest
from playwright.sync_api import expect

from sobretaula import catalog
from tests.browser import hands
from tests.browser.visiting import PHONE

PHONE_WITH_A_VOICE = """
window.said = [];
window.buzzes = 0;
navigator.vibrate = () => ++buzzes;
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true, default: true }];
speechSynthesis.speak = ({ text }) => text.trim() && said.push(text.trim().replace(/ +/g, " "));
"""

# What the hand points at, once it has come to rest on something new.
NEXT_TAP = """() => {
  if (document.querySelector(".lesson-end")) return "end";
  const { left, top } = document.querySelector(".pointing-hand")?.style ?? {};
  const spot = `${left} ${top} ${document.querySelector("main").innerText}`;
  if (!left || spot === window.tapped) return false;
  if (spot !== window.seen) return (window.seen = spot, false);
  window.tapped = spot;
  return { x: parseFloat(left), y: parseFloat(top) };
}"""


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_first_lesson_is_finished_by_tapping_where_the_hand_points(visit, game):
    page = visit().open(f"/learn/{game}")
    page.get_by_role("link", name="Show me how").click()
    while (spot := page.wait_for_function(NEXT_TAP, polling=200).json_value()) != "end":
        page.mouse.click(**spot)
    expect(page.locator(".lesson-end")).to_contain_text("Now you know how!")


def test_a_turn_is_spoken_and_felt_and_a_capture_has_its_moment(visit, server):
    anna = server.table("dames", ["Anna", None], start={"position": "B:W19:B10"})
    pere, me = anna.join("Pere"), visit(size=PHONE, speech=True, speed="slow", reducedMotion=True)
    me.context.add_init_script(PHONE_WITH_A_VOICE)
    page = me.sit(pere)
    page.locator(".said").click()  # A browser buzzes only after a first tap.
    anna.act("play", move="10-15")
    page.wait_for_function("() => buzzes === 1")
    assert page.evaluate("said") == ["Anna plays 10-15. Your turn. You must capture"]
    hands.play(hands.Pointer(page), "dames", "19x10")
    expect(page.locator(".flourish.capture")).to_have_count(1)
    page.wait_for_function("() => said.at(-1).startsWith('You win!')")


def test_a_reaction_is_one_tap_and_appears_by_its_senders_face_unless_turned_off(visit, server):
    anna = server.table("parxis", ["Anna", None])
    pere, me = anna.join("Pere"), visit(size=PHONE)
    page = me.sit(pere)
    page.locator(".seat").last.click()
    for name in ("A face for Pere", "Beret"):
        hands.press(page, name)
    expect(page.get_by_role("dialog")).to_have_count(1)
    for name in ("Close", "Bravo!"):
        hands.press(page, name)
    seat = page.locator(".seats > li", has=page.locator(".reaction-bubble"))
    expect(seat.locator(".portrait")).to_have_attribute("data-face", "beret")
    assert [(line["seat"], line["text"]) for line in anna.view()["chat"]] == [(1, "👍")]
    me.change(boldLook=True)
    assert page.locator(".square-number").nth(10).bounding_box()["height"] >= 14
    me.check_screen([PHONE])
    me.change(reactions=False)
    expect(page.locator(".reaction-buttons")).to_have_count(0)
