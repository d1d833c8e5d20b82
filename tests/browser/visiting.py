"""Real Chromium on the built page, for tests, screenshots and benchmarks."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from scripts.programs import find_chromium
from tests.browser.lag import LATE_EFFECTS, UNEVEN_NETWORK
from tests.serving import eventually

WEB = Path(__file__).parents[2] / "web"
#: A name for this machine that is not "localhost", so the page is not a secure context.
HOME_NAME = "parlour.test"

PHONE = (360, 740)
SIDEWAYS = (740, 360)
TABLET = (820, 1180)
DESKTOP = (1280, 800)
SIZES = {"phone": PHONE, "sideways": SIDEWAYS, "tablet": TABLET, "desktop": DESKTOP}

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)

#: The address bar's popups double the cost of each new visitor. Turning them off replaces
#: Playwright's own list, so the rest are from it: no upgrades to HTTPS, no requests of its own.
_FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,"
    "PreconnectToSearch,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync"
)

_REFUSAL = re.compile(r"Failed to load resource: the server responded with a status of 4\d\d")
_OUTAGE = re.compile(r"net::ERR_|WebSocket (connection|is closed)|status of 503")

# Storage is filled once, so that what the page saves survives a reload.
_SEED_STORAGE = """
if (location.protocol.startsWith("http"))
  for (const [name, value] of Object.entries(%s))
    localStorage[`sobretaula.${name}`] ??= JSON.stringify(value);
"""

_FIND_OVERFLOW = """() => {
  const found = [], root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) found.push("the page scrolls sideways");
  if (document.querySelector(".page.fill") && root.scrollHeight > root.clientHeight)
    found.push("a screen that should fit scrolls");
  for (const element of document.querySelectorAll("body *:not(svg, svg *, input, select)")) {
    const style = getComputedStyle(element);
    const words = [...element.childNodes].filter((node) => node.nodeType === 3 && node.data.trim());
    const hidden = !element.checkVisibility() || element.closest(".visually-hidden");
    if (!words.length || hidden || element.clientWidth <= 1) continue;
    const meant = style.textOverflow === "ellipsis" || /auto|scroll/.test(style.overflowX);
    if (!meant && element.scrollWidth > element.clientWidth + 1)
      found.push(`too wide for its box: ${element.textContent}`);
  }
  for (const box of document.querySelectorAll(".dialog-body"))
    if (box.scrollWidth > box.clientWidth + 1) found.push("a dialog scrolls sideways");
  return found;
}"""

_FINISH_ANIMATIONS = """() => document.getAnimations()
  .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
  .forEach((each) => each.finish())"""


def build_page(folder):
    """The page built into `folder`, unless SOBRETAULA_PAGE names a build to use."""
    if given := os.environ.get("SOBRETAULA_PAGE"):
        return given
    node, vite = shutil.which("node"), WEB / "node_modules" / "vite" / "bin" / "vite.js"
    assert node and vite.exists(), "The page needs Node, and `npm ci` in web/."
    command = [node, vite, "build", "--outDir", folder, "--emptyOutDir", "--logLevel", "error"]
    with FileLock(WEB / "node_modules" / ".build.lock"):  # Vite refuses two builds at once.
        subprocess.run(command, cwd=WEB, check=True)
    return str(folder)


@contextmanager
def chromium():
    """From SOBRETAULA_CHROMIUM, or else the PATH, or else Playwright's own."""
    flags = [f"--host-resolver-rules=MAP {HOME_NAME} 127.0.0.1", "--no-proxy-server"]
    flags.append(f"--disable-features={_FEATURES_OFF}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        try:
            yield browser
        finally:
            browser.close()


class Visitor:
    """One person's browser. `settings` are those of web/src/device/settings.ts."""

    def __init__(self, browser, url, *, size=DESKTOP, scheme="light", scale=1, **settings):
        self.url = url
        self.context = browser.new_context(
            base_url=url,
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            color_scheme=scheme,
            has_touch=size != DESKTOP,
            locale=settings.pop("locale", "en-GB"),
        )
        self.context.set_default_timeout(PATIENCE_MS)
        if os.environ.get("SOBRETAULA_LAG"):
            self.context.add_init_script(UNEVEN_NETWORK + LATE_EFFECTS)
        self.keep(settings={"speed": "instant", "sound": False} | settings)
        #: Set by a test that cuts the connection on purpose.
        self.expects_outage = False
        self._errors, self._held = [], []
        self.context.on("console", self._hear)
        self.context.on("weberror", lambda error: self._errors.append(str(error.error)))
        self.page = self.context.new_page()

    def _hear(self, message):
        # The browser logs every refusal of the API, though the page handles it.
        refusal = _REFUSAL.match(message.text) and "/api/" in message.location["url"]
        outage = self.expects_outage and _OUTAGE.search(message.text)
        if message.type == "error" and not refusal and not outage:
            self._errors.append(f"{message.text} ({message.location['url']})")

    def close(self):
        """Fails if the page logged an error, as it does for any breach of its CSP."""
        errors = list(self._errors)
        self.context.close()
        assert not errors, "\n".join(errors)

    def keep(self, **values):
        """Put these in the browser's storage before the next page loads, unless it has them."""
        self.context.add_init_script(_SEED_STORAGE % json.dumps(values))

    def open(self, path="/"):
        self.page.goto(path)
        return self.page

    def store(self, entries):
        """Put these texts in the browser's storage, without opening any screen."""
        blank = '<link rel="icon" href="data:,">'
        self.page.route(
            "/blank", lambda r: r.fulfill(body=blank, content_type="text/html"), times=1
        )
        self.open("/blank").evaluate("(entries) => Object.assign(localStorage, entries)", entries)

    def hold(self, *guests):
        """Have the tokens of these `tests.serving.Guest`s, for the next screen to adopt."""
        self._held += [{"id": guest.id, "token": guest.token} for guest in guests]
        self.store({"sobretaula.tables": json.dumps(self._held)})

    def hold_back(self, held):
        """Delay each action sent over a socket, until the function put in `held` is called."""

        def relay(socket):
            server = socket.connect_to_server()
            socket.on_message(
                lambda text: (
                    held.append(lambda: server.send(text))
                    if "action" in json.loads(text)
                    else server.send(text)
                )
            )

        self.page.route_web_socket("**/live", relay)
        self.page.route("**/actions", lambda route: held.append(route.continue_))

    @contextmanager
    def late_answer(self, address):
        """The next such request is carried out, but the page is answered only after this block."""
        held = []
        self.page.route(address, lambda route: held.append((route, route.fetch())), times=1)
        yield
        while not held:
            self.page.wait_for_timeout(20)
        route, answer = held[0]
        with self.page.expect_request_finished(lambda request: request == route.request):
            route.fulfill(response=answer)

    def server_sees(self, route):
        """Send a routed request on, keeping its answer and its cookies from the browser."""
        request = route.request
        headers = {"Cookie": request.all_headers().get("cookie", "")}
        httpx.post(request.url, json=request.post_data_json, headers=headers, trust_env=False)

    def sit(self, guest):
        """Open a table with the token of a `tests.serving.Guest`."""
        self.hold(guest)
        self.open(f"/t/{guest.id}").locator(".board-box, .waiting-room").wait_for()
        return self.page

    def wait_for_events(self, count):
        """Until the board has shown that many events, and stands still."""
        expect(self.page.locator(".board-box")).to_have_attribute("data-events", str(count))

    def wait_until_connected(self, guest):
        """Until the table has heard this browser's socket, with routes served meanwhile."""

        def is_connected():
            self.page.wait_for_timeout(1)
            return any(seat["connected"] for seat in guest.view()["seats"])

        eventually(is_connected)

    def wait_for_turn(self):
        """Until this browser may act (True) or the game is over (False)."""
        self.page.locator(".board-box[data-ready=true], .result").first.wait_for()
        return self.page.locator(".result").count() == 0

    def change(self, *, size=None, scheme=None, **settings):
        """Change the window or the settings under the open page."""
        if size:
            self.page.set_viewport_size({"width": size[0], "height": size[1]})
        if scheme:
            self.page.emulate_media(color_scheme=scheme)
            expect(self.page.locator("html")).to_have_attribute("data-theme", scheme)
        self.page.evaluate(
            """async (changes) => {
                const key = "sobretaula.settings";
                localStorage[key] = JSON.stringify({...JSON.parse(localStorage[key]), ...changes});
                dispatchEvent(new StorageEvent("storage", {key}));
                await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
            }""",
            settings,
        )
        if "language" in settings:
            expect(self.page.locator("html")).to_have_attribute("lang", settings["language"])

    def overflow(self):
        """What does not fit on the screen as it is now."""
        return self.page.evaluate(_FIND_OVERFLOW)

    def violations(self):
        """What axe-core finds against WCAG 2.2 AA on the screen as it is now."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate((WEB / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
        self.page.evaluate(_FINISH_ANIMATIONS)
        # Only there does a sticky button cover nothing.
        self.page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
        tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
        options = {"runOnly": tags, "resultTypes": ["violations"], "preload": False}
        found = self.page.evaluate("async (o) => (await axe.run(o)).violations", options)
        return [
            f"{rule['id']}: {node['html']} {node['failureSummary']}"
            for rule in found
            for node in rule["nodes"]
        ]

    def check_screen(self, sizes=(PHONE, SIDEWAYS, DESKTOP)):
        """No overflow in any language at these sizes, and nothing for axe in either scheme."""
        before, sizes = tuple(self.page.viewport_size.values()), list(sizes)
        for size in sizes:
            for language in ("ca", "es", "en"):
                self.change(size=size, language=language)
                assert not (found := self.overflow()), (language, size, found)
        for scheme, size in (("dark", sizes[0]), ("light", before)):
            self.change(scheme=scheme, size=size)
            assert not (found := self.violations()), "\n".join([scheme, *found])
