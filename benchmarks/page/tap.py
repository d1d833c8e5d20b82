"""From a tap to the frame that shows it, on a slow phone: ``python -m benchmarks.page.tap``.

The times are the browser's own (Event Timing, in steps of 8 ms), with its processor slowed four
times and the animations on. Every tap on a board changes it at once, without the server.
"""

import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from sobretaula import catalog
from tests.browser.hands import Pointer, play, throw
from tests.browser.visiting import PHONE, Visitor, build_page, chromium
from tests.serving import Server

TURNS, SLOWDOWN = 30, 4
#: The browser reports no tap quicker than this.
FLOOR_MS = 16

OBSERVE = """() => {
  window.taps = new Map();
  addEventListener("click", () => { window.count = (window.count ?? 0) + 1 }, true);
  new PerformanceObserver((list) => {
    for (const { interactionId: id, duration } of list.getEntries())
      if (id) taps.set(id, Math.max(duration, taps.get(id) ?? 0));
  }).observe({ type: "event", durationThreshold: 16 });
}"""


class Finger(Pointer):
    def press(self, selector):
        """Playwright's own waiting runs in the page, so none of it goes on during the tap."""
        box = self.page.locator(selector).first.bounding_box()
        time.sleep(0.2)
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        time.sleep(0.3)


def taps(visitor, table, game):
    page, chance = visitor.sit(table), random.Random(1)
    session = visitor.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.evaluate(OBSERVE)
    for _ in range(TURNS):
        if not visitor.wait_for_turn():
            break
        view = table.view()
        move = None if view["dice_due"] else chance.choice(view["moves"])
        play(Finger(page), game, move) if move else throw(Finger(page))
        visitor.wait_for_events(view["events"] + (2 if move and move.startswith("keep") else 1))
    times, count = page.evaluate("[[...taps.values()], count]")
    return sorted(times + [FLOOR_MS] * (count - len(times)))


def main():
    with tempfile.TemporaryDirectory() as folder:
        page = {"SOBRETAULA_PAGE": build_page(Path(folder, "page"))}
        with Server(folder, env=page) as server, chromium() as browser:
            for game in catalog.GAMES:
                rules = {"pieces_out": 2} if game == "parxis" else {}
                with closing(Visitor(browser, server.url, size=PHONE, speed="normal")) as visitor:
                    times = taps(visitor, server.table(game, rules=rules), game)
                print(
                    f"{game:10}{len(times):4} taps: median {statistics.median(times):.0f} ms, "
                    f"p95 {times[int(0.95 * len(times))]:.0f} ms, most {times[-1]:.0f} ms"
                )


if __name__ == "__main__":
    main()
