"""From a tap to the frame that shows it, on a slow phone: ``python -m benchmarks.page.tap``.

A time runs from the finger's lifting to the end of the next frame, with the processor slowed four
times and the animations on. Every tap is timed, and one that the page did not get is an error.
Every tap on a board changes it at once, without the server.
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

# A message posted from an animation frame's callback is handled once that frame has been painted.
OBSERVE = """() => {
  window.taps = [];
  addEventListener("click", ({ timeStamp }) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => taps.push(performance.now() - timeStamp);
    port2.postMessage(null);
  }), true);
}"""


class Finger(Pointer):
    taps = 0

    def press(self, selector):
        """Playwright's own waiting runs in the page, so none of it goes on during the tap."""
        box = self.page.locator(selector).first.bounding_box()
        time.sleep(0.2)
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.taps += 1
        # Any sooner, and a tap in the same place would be half of a double tap.
        time.sleep(0.35)


def taps(visitor, table, game):
    page, chance = visitor.sit(table), random.Random(1)
    session = visitor.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.evaluate(OBSERVE)
    finger = Finger(page)
    for _ in range(TURNS):
        if not visitor.wait_for_turn():
            break
        view = table.view()
        move = None if view["dice_due"] else chance.choice(view["moves"])
        play(finger, game, move) if move else throw(finger)
        visitor.wait_for_events(view["events"] + (2 if move and move.startswith("keep") else 1))
    times = page.evaluate("taps")
    if len(times) != finger.taps:
        raise SystemExit(f"{game}: {finger.taps} taps were made, but {len(times)} were timed.")
    return sorted(times)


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
