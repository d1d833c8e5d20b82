"""What phones do that a desktop does not. Chromium stands in for them, with their habits added."""

import pytest

from tests.browser import hands
from tests.browser.visiting import PHONE

# A headless browser has no screen to keep on.
WAKE_LOCK = """
window.locks = [];
window.held = () => locks.filter((lock) => !lock.released).length;
navigator.wakeLock.request = async () => {
  const lock = { released: false, release: async () => { lock.released = true } };
  locks.push(lock);
  return lock;
};
"""

# As on iOS: after a locked screen, only a tap brings the sound back.
AUDIO = """
window.audio = { state: "running", tones: 0 };
Object.defineProperty(AudioContext.prototype, "state", { get: () => audio.state });
AudioContext.prototype.resume = async () => {
  if (window.event?.type === "click") audio.state = "running";
};
AudioBufferSourceNode.prototype.start = () => { audio.tones += audio.state === "running" };
"""

SMALL_FIELDS = """() => [...document.querySelectorAll("input, select, textarea")]
  .filter((field) => !/checkbox|radio|range|file/.test(field.type))
  .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
  .map((field) => field.outerHTML)"""


def test_the_screen_stays_awake_until_the_game_ends_even_after_a_lock(visit, server):
    table, me = server.table("dames"), visit(size=PHONE)
    me.context.add_init_script(WAKE_LOCK)
    page = me.sit(table)
    page.wait_for_function("() => held() === 1")
    page.evaluate("locks[0].release(), document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function("() => locks.length === 2 && held() === 1")
    table.act("resign", seat=0)
    page.wait_for_function("() => held() === 0")


def test_a_tap_brings_back_sound_that_a_locked_screen_interrupted(visit, server):
    table = server.table("generala", rules={"served_generala_wins": False})
    me = visit(sound=True, speed="normal")
    me.context.add_init_script(AUDIO)
    page = me.sit(table)
    hands.throw(hands.Pointer(page))
    page.wait_for_function("() => audio.tones > 0")
    me.wait_for_events(1)
    page.evaluate("Object.assign(audio, {state: 'interrupted', tones: 0})")
    hands.play(hands.Pointer(page), "generala", "keep none")
    page.wait_for_function("() => audio.tones > 0")


@pytest.mark.parametrize("screen", ["/new/parxis", "/planilla", "host", "guest"])
def test_no_field_is_small_enough_to_make_an_iphone_zoom(visit, server, screen):
    table, me = server.table("dames", ["Anna", None]), visit(size=PHONE)
    page = me.sit(table) if screen == "host" else me.open(screen.replace("guest", f"/t/{table.id}"))
    page.locator("input:visible").first.wait_for()
    assert page.evaluate(SMALL_FIELDS) == []
