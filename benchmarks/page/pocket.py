"""The pocket edition in Chromium: ``python -m benchmarks.page.pocket``.

It needs Linux, for the memory and for slowing the browser down. The host is unplugged after the
first visit.
"""

import gzip
import json
import signal
import statistics
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from sobretaula import catalog
from tests.platforms import pocket_probe
from tests.platforms.pockets import Host, built, installed, play_on, start_game

STARTS, TAPS, SLOWDOWN, NODES = 3, 40, 4, 1_000_000

#: From each tap that changes the game to the end of the frame that shows the stored change.
TIME_ACTIONS = """() => {
  window.actions = [];
  let tapped = null;
  addEventListener("click", ({ timeStamp }) => (tapped = timeStamp), true);
  new MutationObserver(() => {
    const since = tapped;
    tapped = null;
    if (since === null) return;
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => actions.push(performance.now() - since);
      port2.postMessage(null);
    });
  }).observe(document.querySelector(".board-box"), { attributeFilter: ["data-events"] });
}"""
#: Runs the probe's searches in a worker, on the same files as the page's own.
SEARCH = """async (probe) => {
  const code = `
    const { loadPyodide } = await import("${new URL("python/pyodide.mjs", location.href)}");
    const python = await loadPyodide();
    for (const name of ["libraries", "sobretaula"]) {
      const file = await fetch("${new URL("python/", location.href)}" + name + ".bin");
      python.unpackArchive(await file.arrayBuffer(), "gztar");
    }
    postMessage(python.runPython(${JSON.stringify(probe)}));`;
  const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const worker = new Worker(script, { type: "module" });
  const { data } = await new Promise((done, fail) => {
    [worker.onmessage, worker.onerror] = [done, fail];
  });
  worker.terminate();
  return data;
}"""


def megabytes_compressed():
    files = (path.read_bytes() for path in built().rglob("*") if path.is_file())
    return sum(len(gzip.compress(content, 6)) for content in files) / 1e6


def start(phone):
    """Seconds to the first screen, and to a first throw tapped as soon as it can be."""
    phone.close()
    phone.switch_on()
    page = phone.open()
    page.locator(".game-cards").wait_for()
    screen = page.evaluate("performance.now()")
    start_game(page, "generala")
    play_on(page, 1)
    page.locator('.board-box:not([data-events="0"])').wait_for()
    return screen / 1000, page.evaluate("performance.now()") / 1000


def renderers(phone):
    return [each for each in phone.processes() if "--type=renderer" in " ".join(each.cmdline())]


@contextmanager
def slowed(phone):
    """Chromium's own throttling spares workers, so we stop the renderers three parts in four."""
    processes, done = renderers(phone), threading.Event()

    def throttle():
        while not done.is_set():
            for what, parts in ((signal.SIGSTOP, SLOWDOWN - 1), (signal.SIGCONT, 1)):
                for process in processes:
                    with suppress(psutil.NoSuchProcess):
                        process.send_signal(what)
                time.sleep(parts / 1000)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def watching_memory(phone, megabytes):
    """The page's process, with its workers. Pages shared with other processes count in part."""
    done = threading.Event()

    def watch():
        while not done.wait(0.5):
            with suppress(psutil.Error):
                megabytes.append(max(p.memory_full_info().pss for p in renderers(phone)) / 1e6)

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def play_and_review(phone, game):
    phone.close()
    phone.switch_on()
    page, memory = phone.open(), []
    start_game(page, game)
    play_on(page, 10)
    page.wait_for_timeout(5000)  # Dames' endgame tables are being built.
    page.evaluate(TIME_ACTIONS)
    with slowed(phone):
        play_on(page, TAPS)
    actions = page.evaluate("actions")
    with watching_memory(phone, memory):
        play_on(page)
        events = page.locator(".board-box").get_attribute("data-events")
        began = time.perf_counter()
        page.get_by_role("link", name="Review").click()
        page.locator(".chances polyline").first.wait_for(state="attached")
        review = time.perf_counter() - began
    print(
        f"{game:9} action {statistics.median(actions):.0f} ms at the median of {len(actions)}; "
        f"review of {events} events {review:.1f} s; memory at most {max(memory):.0f} MB"
    )


def compare_searches(phone):
    """The better of two runs, since the browser optimises code that it has seen run."""
    source = Path(pocket_probe.__file__).read_text("utf-8")
    best = f"max((searches({NODES}) for _ in range(2)), key=lambda run: run[1])"
    page = phone.open()
    page.locator(".game-cards").wait_for()
    page.wait_for_timeout(10_000)  # Its own Python starts meanwhile.
    code = f"import pocket_edition, gc, json\ngc.enable()\n{source}\njson.dumps({best})"
    found, speed = json.loads(page.evaluate(SEARCH, code))
    native, native_speed = eval(best, vars(pocket_probe))
    print(
        f"Dames search: {speed / 1e6:.2f} million nodes a second, {speed / native_speed:.2f} of "
        f"native; the same move and score in {sum(map(list.__eq__, found, native))} of {len(found)}"
    )


def main():
    print(f"First download: {megabytes_compressed():.1f} MB")
    with (
        tempfile.TemporaryDirectory() as profile,
        Host(built()) as host,
        sync_playwright() as playwright,
        installed(playwright, profile, host) as phone,
    ):
        compare_searches(phone)
        host.is_up = False
        screens, moves = zip(*(start(phone) for _ in range(STARTS)), strict=True)
        print(
            f"A later start, at the median of {STARTS}: first screen "
            f"{statistics.median(screens):.2f} s, first move {statistics.median(moves):.1f} s"
        )
        for game in catalog.GAMES:
            play_and_review(phone, game)


if __name__ == "__main__":
    main()
