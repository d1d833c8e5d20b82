"""A parlour's owner, and a stand-in for cloudflared."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import httpx

from tests.serving import eventually, ok

TUNNEL_URL = "https://quatre-daus-i-un-cinc.trycloudflare.com"

#: What Cloudflare documents of a quick tunnel: the command, a random address in the log, and
#: /ready. It connects to nothing. Beside it, a file "offline" makes it fail, and while there is a
#: file "unconnected" it runs with no connection.
CLOUDFLARED = f"""#!{sys.executable} -IS
import http.server, json, os, pathlib, sys
here = pathlib.Path(__file__).parent
(here / "given").write_text(json.dumps([sys.argv[1:], list(os.environ)]))
(here / "pid").write_text(str(os.getpid()))
def log(line): print("2030-01-01T12:00:00Z", line, file=sys.stderr, flush=True)
log("INF Terms: https://www.cloudflare.com/website-terms/")
if (here / "offline").exists():
    log('ERR Post "https://api.trycloudflare.com/tunnel": no such host')
    sys.exit(1)
log("INF |  {TUNNEL_URL}  |")
class Metrics(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        is_ready = self.path == "/ready" and not (here / "unconnected").exists()
        (here / "asked").touch()
        self.send_response_only(200 if is_ready else 503)
        self.end_headers()
metrics = http.server.HTTPServer(("127.0.0.1", 0), Metrics)
log(f"INF Starting metrics server on 127.0.0.1:{{metrics.server_port}}/metrics")
metrics.serve_forever()
"""


def only_programs_in(folder):
    """An environment in which a real cloudflared cannot be found first."""
    folder.mkdir(exist_ok=True)
    return {"PATH": str(folder)}


def install_cloudflared(folder):
    (folder / "cloudflared").write_text(CLOUDFLARED)
    (folder / "cloudflared").chmod(0o755)


def browser_that_records(folder):
    """An environment whose browser adds each address to the file `opened`."""
    (script := folder / "browser").write_text(f'#!/bin/sh\necho "$1" >> "{folder}/opened"\n')
    script.chmod(0o755)
    return {"BROWSER": os.fspath(script)}


class Owner:
    def __init__(self, server):
        self.server = server
        self.key = (Path(server.folder) / "owner.key").read_text().strip()

    def request(self, method, path="", **options):
        # A restore closes idle connections, which a browser would simply open again.
        headers = {"Authorization": f"Bearer {self.key}", "Connection": "close"}
        return self.server.http.request(method, f"/api/owner{path}", headers=headers, **options)

    def panel(self):
        return ok(self.request("GET"))

    def switch(self, name, on):
        return ok(self.request("PUT", f"/{name}", json={"on": on}))

    def wait(self, condition):
        """The first panel that meets the condition, through any reopening."""

        def probe():
            with suppress(httpx.TransportError):
                return condition(panel := self.panel()) and panel

        return eventually(probe)

    def reopened(self, before):
        return self.wait(lambda panel: panel["opening"] != before["opening"])


def notices(panel):
    return [notice["says"]["key"] for notice in panel["notices"]]
