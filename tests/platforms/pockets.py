"""The pocket edition on a static host, and a phone that can lose its network or be killed."""

import json
import math
import os
import random
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from playwright.sync_api import Error

from scripts.programs import ROOT, find_chromium, run
from tests.browser.visiting import PHONE

#: Python takes some seconds to start, and many more on a busy machine.
PATIENCE_MS = 240_000
SETTINGS = {"speed": "instant", "language": "en", "sound": False}
KEEP_SETTINGS = f"localStorage['sobretaula-pocket.settings'] ??= '{json.dumps(SETTINGS)}'"


@cache
def built():
    """Today's pocket edition, unless SOBRETAULA_POCKET names a build to use."""
    if given := os.environ.get("SOBRETAULA_POCKET"):
        return Path(given)
    run(sys.executable, ROOT / "scripts" / "pocket.py")
    return ROOT / "dist" / "pocket"


def run_python(code):
    """What the code prints, in the pocket's Python under Node."""
    command = ["node", Path(__file__).with_name("pocket_python.mjs"), built(), code]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-5000:]
    return done.stdout


class Host(ThreadingHTTPServer):
    """Python's own file server, with the folder two levels down, and a plug to pull."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Files, host=self))
        self.folder, self.is_up, self.asked = folder, True, []
        self.url = f"http://127.0.0.1:{self.server_port}{_Files.PATH}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def verify_request(self, request, client_address):
        return self.is_up

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Files(SimpleHTTPRequestHandler):
    PATH = "/some/where/"

    def __init__(self, *request, host):
        super().__init__(*request, directory=host.folder)

    def translate_path(self, path):
        self.server.asked.append(path)
        return super().translate_path(path.removeprefix(self.PATH) if self.PATH in path else "none")

    def log_message(self, *_):
        pass


class Phone:
    """A Chromium whose storage outlasts it. Any error in its console is kept in `errors`."""

    def __init__(self, playwright, profile, url, *flags):
        self._playwright, self._flags = playwright, flags
        self.profile, self.url, self.errors = profile, url, []
        self.switch_on()

    def switch_on(self):
        self.context = self._playwright.chromium.launch_persistent_context(
            self.profile,
            executable_path=find_chromium(),
            args=["--no-proxy-server", *self._flags],
            viewport={"width": PHONE[0], "height": PHONE[1]},
            locale="en-GB",
        )
        self.context.set_default_timeout(PATIENCE_MS / 4)
        self.context.add_init_script(f"try {{ {KEEP_SETTINGS} }} catch {{}}")
        self.context.on("console", lambda said: said.type == "error" and self._note(said.text))
        self.context.on("weberror", lambda error: self._note(str(error.error)))
        self.page = self.context.pages[0]

    def _note(self, error):
        self.errors.append(error)

    def open(self, path=""):
        self.page.goto(self.url + (path and f"?{path}"))
        return self.page

    def processes(self):
        mine = f"--user-data-dir={self.profile}"
        first = next(p for p in psutil.Process().children(recursive=True) if mine in _command(p))
        return [first, *first.children(recursive=True)]

    def kill(self):
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.close()
        for lock in Path(self.profile).glob("Singleton*"):
            lock.unlink()

    def close(self):
        with suppress(Error):
            self.context.close()


def _command(process):
    with suppress(psutil.Error):
        return " ".join(process.cmdline())
    return ""


#: Whatever can be tapped to go on with a turn, in the order in which to try it.
_TO_TAP = (
    ".cross-out-question .danger",
    "[data-square].target",
    "[data-square]:is(.movable, .obliged)",
    ".choice[data-move]",
    ".choice[data-piece]",
    "button[data-box]:not([aria-disabled=true], :disabled)",
    ".throw[aria-disabled=false]",
)
#: Gives the middle of one of them, picked by `chance`; or "over"; or null while it should wait.
NEXT_TAP = f"""(chance) => {{
  if (document.querySelector(".result")) return "over";
  const board = document.querySelector(".board-box[data-ready=true]");
  const found = {json.dumps(_TO_TAP)}
    .map((it) => [...document.querySelectorAll(it)]).find((it) => it[0]);
  if (!board || !found) return null;
  const offered = board.dataset.events + found.map((it) => JSON.stringify(it.dataset));
  if (offered === window.tapped?.offered && Date.now() - window.tapped.at < 5000) return null;
  window.tapped = {{ offered, at: Date.now() }};
  const one = found[Math.floor(chance * found.length)];
  const {{ x, y, width, height }} = one.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}}"""


def play_on(page, events=math.inf):
    """Tap at random until so many more events are shown. Gives whether the game has ended."""
    chance, first = random.Random(1), events_shown(page)
    shown, idle_taps = first, 0
    while shown < first + events:
        options = {"arg": chance.random(), "polling": 20, "timeout": PATIENCE_MS}
        found = page.wait_for_function(NEXT_TAP, **options).json_value()
        if found == "over":
            return True
        if (now := events_shown(page)) < first + events:
            # Not a locator's click, which would wait for good if a forced move is played meanwhile.
            page.mouse.click(*found)
        shown, idle_taps = now, (idle_taps + 1 if now == shown else 0)
        assert idle_taps < 30, "Tapping does nothing"
    return False


def start_game(page, game, preset=None):
    """From the first screen, against the computer."""
    page.locator(f'a[href="/new/{game}"]').click()
    if preset:
        page.get_by_text(preset, exact=True).click()
    page.get_by_role("button", name="Play", exact=True).click()
    events_shown(page)


def events_shown(page):
    page.locator(".board-box").wait_for(timeout=PATIENCE_MS)
    return int(page.locator(".board-box").get_attribute("data-events"))


@contextmanager
def installed(playwright, profile, host, *flags):
    """A phone after its one visit."""
    phone = Phone(playwright, profile, host.url, *flags)
    try:
        phone.open().locator(".game-cards, [role=alert]").first.wait_for(timeout=PATIENCE_MS)
        assert phone.page.locator(".game-cards").count(), phone.errors
        yield phone
    finally:
        phone.close()
