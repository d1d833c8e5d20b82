"""Debian's Firefox and WebKitGTK, through WebDriver. Playwright drives only builds of its own."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from packages import install_with_conda, require_from_apt
from programs import CONDA, find
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 90
#: While the page redraws or something slides into place.
_PASSING = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
_BY_WORDS = """
const [selector, words] = arguments;
const name = (it) => it.getAttribute("aria-label") ?? (it.labels?.[0] ?? it).textContent;
return [...document.querySelectorAll(selector)].find(
  (it) => it.getClientRects().length && new RegExp(words).test(name(it).trim())
    && !it.disabled && it.getAttribute("aria-disabled") !== "true");
"""
_ROLES = {"button": "button, [role=button]", "link": "a[href]", "textbox": "input"}


@contextmanager
def firefox():
    require_from_apt("firefox-esr")
    if not find("geckodriver"):
        install_with_conda(CONDA, "geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = str(find("firefox-esr").resolve())
    options.add_argument("-headless")
    # Every name is this machine, so Firefox asks nothing of the internet.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(str(find("geckodriver")))) as driver:
        yield driver


@contextmanager
def webkit():
    require_from_apt("webkit2gtk-driver", "xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _screen() as display:
        env = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(str(find("WebKitWebDriver")), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            # Its driver does not always answer when told to quit.
            driver.command_executor.client_config.timeout = PATIENCE_SECONDS
            yield driver


@contextmanager
def _screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Person:
    """Someone at a browser. It is also a hand for `tests.browser.hands`."""

    def __init__(self, driver):
        self.driver = driver
        self.page = self

    def until(self, probe):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, _PASSING)
        return wait.until(lambda _: probe())

    def find(self, role, words):
        return self.until(lambda: self.driver.execute_script(_BY_WORDS, _ROLES[role], words))

    def tap(self, role, words):
        self.until(lambda: self.find(role, words).click() or True)

    def sees(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def press(self, selector):
        self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector).click() or True)

    def locator(self, selector):
        return _Matches(self, selector)


class _Matches:
    """The little of Playwright's locator that the hands use."""

    def __init__(self, person, selector):
        self._person, self._selector = person, selector

    def count(self):
        return len(self._person.sees(self._selector))

    def wait_for(self):
        return self._person.until(lambda: self._person.sees(self._selector))[0]

    def get_attribute(self, name):
        return self.wait_for().get_attribute(name)
