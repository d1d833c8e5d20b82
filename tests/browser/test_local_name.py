"""127.0.0.2 and 127.0.0.3 stand for two numbers from the router. Nothing leaves loopback."""

import json
import sys
from contextlib import closing
from urllib.parse import quote

import httpx
import pytest
from playwright.sync_api import expect

from scripts.programs import find_chromium
from tests.browser.visiting import Visitor
from tests.serving import Server, eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")


def me_in(page):
    return page.evaluate("fetch('/api/me').then((answer) => answer.json())")


def test_a_phone_moves_to_the_name_and_is_known_after_a_new_number(browser, with_page, tmp_path):
    def serve(number, port=0):
        env = with_page | {"SOBRETAULA_LOCAL_NAME": "on"}
        return Server(tmp_path, "--lan", "--host", number, port=port, env=env)

    def addresses(number, server):
        by_number = f"http://{number}:{server.port}"
        asked = f"{by_number}/api/local-name"
        return by_number, eventually(lambda: httpx.get(asked, trust_env=False).json()["url"])

    def visit(url, name_leads_to, state=None):
        """Chromium asks no multicast DNS, so it is told what that would answer."""
        flags = [f"--host-resolver-rules=MAP *.local {name_leads_to}", "--no-proxy-server"]
        own = browser.browser_type.launch(executable_path=find_chromium(), args=flags)
        visitor = Visitor(own, url)
        visitor.expects_outage = True
        visitor.context.add_cookies(state or [])
        return closing(own), visitor

    with serve("127.0.0.2") as server:
        by_number, by_name = addresses("127.0.0.2", server)
        closer, phone = visit(by_number, "~NOTFOUND")
        with closer, closing(phone):
            page = phone.open("/me")
            page.locator("main").wait_for()
            assert page.request.post("/api/people", data={"name": "Anna"}).ok
            assert page.url == f"{by_number}/me"
            anna, cookies = me_in(page), phone.context.cookies()

        closer, phone = visit(by_number, "127.0.0.2", cookies)
        with closer, closing(phone):
            code = httpx.post(
                f"{by_number}/api/me/link",
                cookies={cookies[0]["name"]: cookies[0]["value"]},
                trust_env=False,
            ).json()["code"]
            forged = {"person": {"id": "x", "code": code}, "storage": [], "hash": ""}
            page = phone.open(f"{by_name}/#moving={quote(json.dumps(forged))}")
            page.locator("main").wait_for()
            assert "id" not in me_in(page)

            phone.store({"sobretaula.engine": "false"})
            phone.open("/me#kept=1")
            expect(page).to_have_url(f"{by_name}/me#kept=1")
            page.locator("main").wait_for()
            assert [d["id"] for d in me_in(page)["devices"]] == [anna["devices"][0]["id"]]
            assert page.evaluate("localStorage['sobretaula.engine']") == "false"
            cookies = phone.context.cookies()

    with serve("127.0.0.3", server.port) as server:
        by_number, again = addresses("127.0.0.3", server)
        closer, phone = visit(by_number, "127.0.0.3", cookies)
        with closer, closing(phone):
            phone.open("/me").locator("main").wait_for()
            assert (again, phone.page.url) == (by_name, f"{by_name}/me")
            assert me_in(phone.page)["id"] == anna["id"]
