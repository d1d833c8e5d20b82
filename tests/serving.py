"""Real servers, in their own processes on loopback, and a client that plays at them."""

import os
import random
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

FOR_TESTS = {
    "SOBRETAULA_RATE_LIMITS": "off",
    "SOBRETAULA_BOT_PAUSE": "0",
    "SOBRETAULA_ENDGAMES": "off",
    "SOBRETAULA_DAILY_BACKUPS": "off",
    "SOBRETAULA_LOCAL_NAME": "off",
    "SOBRETAULA_LANGUAGE": "en",
    "PYTHONUTF8": "1",
}
COMMAND = (sys.executable, "-m", "sobretaula")


def eventually(probe, seconds=60):
    """The first true value that `probe` gives."""
    give_up = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < give_up, "waited in vain"
        time.sleep(0.03)
    return value


def sobretaula(*arguments, **options):
    """Run a command to its end."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, env=os.environ | FOR_TESTS, capture_output=True, encoding="utf-8", **options
    )


class Reachable:
    """A parlour that answers at `http`."""

    def table(self, game="parxis", seats=("Anna", "Pere"), **more):
        """Lay a table. A seat is a name, a computer's level, or None for an open one."""
        return Device(self).table(game, seats, **more)

    def person(self, name):
        """The first device of a new person."""
        made = ok(Device(self).request("POST", "/api/people", json={"name": name}))
        return Device(self, made["token"])


class Server(Reachable):
    """`sobretaula serve`. Started again, it has the same port and database."""

    def __init__(self, folder, *flags, database=None, port=0, env=None, command=COMMAND):
        self.folder = Path(folder)
        self.database = str(database or self.folder / "parlour.db")
        self.port = port
        self.process = None
        self._command = [*command, "serve", "--no-browser", "--database", self.database, *flags]
        self._env = os.environ | FOR_TESTS | {"SOBRETAULA_DATA": str(self.folder)} | (env or {})
        self._log = self.folder / "server.log"
        self.folder.mkdir(parents=True, exist_ok=True)

    def launch(self):
        with self._log.open("wb") as log:
            command = [*self._command, "--port", str(self.port)]
            self.process = subprocess.Popen(command, env=self._env, stdout=log, stderr=log)
        return self

    def start(self):
        if self.process is None:
            self.launch()
        # The first start compiles the engines.
        self.port = int(eventually(self._announced, seconds=350)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        return self

    def _announced(self):
        assert self.process.poll() is None, self.output
        return re.search(r"ready at http://\S+:(\d+)\s", self.output)

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def stop(self, kill=False):
        """End it with SIGTERM or SIGKILL, and give its exit code."""
        process, self.process = self.process, None
        if process is None:
            return None
        process.kill() if kill else process.terminate()
        return process.wait(30)

    def restart(self, kill=True):
        self.stop(kill)
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop(kill=True)


@contextmanager
def shared_server(folder, *flags, **options):
    """For a fixture. It fails at its end if the server has logged an error."""
    with Server(folder, *flags, **options) as running:
        yield running
        assert "Traceback" not in running.output, running.output


@dataclass
class Device:
    """A program with a person's token, or with none. It keeps no cookie."""

    server: Reachable
    token: str | None = None

    def request(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        answer = self.server.http.request(method, path, headers=headers, **options)
        self.server.http.cookies.clear()
        return answer

    def me(self):
        return ok(self.request("GET", "/api/me"))

    def another_device(self):
        code = ok(self.request("POST", "/api/me/link"))
        claimed = ok(Device(self.server).request("POST", "/api/me/claim", json=code))
        return Device(self.server, claimed["token"])

    def table(self, game="parxis", seats=("Anna", "Pere"), **more):
        """As `Server.table`. It gives the table's own token."""
        kinds = {str: "name", int: "bot"}
        seats = [{kinds[type(seat)]: seat} if seat else {"open": True} for seat in seats]
        answer = self.request("POST", "/api/tables", json={"game": game, "seats": seats} | more)
        assert answer.status_code == 201, answer.text
        return Guest(self.server, **answer.json())

    def at(self, table):
        return Guest(self.server, table.id, self.token)

    def join(self, table, name=None):
        """Gives the seat."""
        body = {"name": name or self.me()["name"]}
        return ok(self.at(table).request("POST", "/join", json=body))["seat"]


@dataclass
class Guest:
    """Someone at a table, with their token."""

    server: Reachable
    id: str
    token: str | None = None

    def request(self, method, path="", **options):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        url = f"/api/tables/{self.id}{path}"
        return self.server.http.request(method, url, headers=headers, **options)

    def view(self):
        return ok(self.request("GET"))

    def record(self):
        return ok(self.request("GET", "/record"))

    def join(self, name, **more):
        """Another person, seated at this table."""
        stranger = Guest(self.server, self.id)
        joined = ok(stranger.request("POST", "/join", json={"name": name} | more))
        return Guest(self.server, self.id, joined["token"])

    def attempt(self, action, **more):
        if action in ("throw", "play") and "seq" not in more:
            more["seq"] = self.view()["seq"]
        return self.request("POST", "/actions", json={"action": action} | more)

    def act(self, action, **more):
        return ok(self.attempt(action, **more))

    def step(self, view=None, choose=random.choice, **more):
        """Throw, or play some legal move."""
        view = view or self.view()
        return self.act(**next_action(view, choose), **more)

    def wait(self, condition):
        """The first view that meets the condition."""
        return eventually(lambda: condition(view := self.view()) and view)

    def play_to_the_end(self, choose=random.choice):
        def mine(view):
            return view["outcome"] or view["turn"] in view["you"]["seats"]

        view = self.wait(mine)
        while not view["outcome"]:
            view = self.step(view, choose)
            view = view if mine(view) else self.wait(mine)
        return view


def next_action(view, choose=random.choice):
    if view["dice_due"]:
        return {"action": "throw", "seq": view["seq"]}
    return {"action": "play", "seq": view["seq"], "move": choose(view["moves"])}


def ok(answer):
    assert answer.is_success, answer.text
    return answer.json()


def refused(answer):
    """The status and the key of the reason."""
    return answer.status_code, answer.json()["reason"]["key"]
