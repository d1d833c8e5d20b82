"""An evening at a parlour: who is there and what they have made, as the test remembers it."""

import random
import sqlite3
from collections import defaultdict
from contextlib import closing
from itertools import count

from sobretaula.parlour.thinking.thinker import InlineThinker
from tests.serving import Device, ok


class FirstMove(InlineThinker):
    """Its bots play the first legal move, and would take any draw."""

    async def choose(self, replay, level):
        return replay.moves()[0]

    async def chance(self, replay, level, seat):
        return 0


class Evening:
    def __init__(self, plain, seed):
        self.plain, self.chance, self._numbers = plain, random.Random(seed), count()
        #: The tokens of people's devices, and of tables and planillas with the device that asked.
        self.devices, self.tokens = [], {}
        #: Those that have been removed; and by club, the people who have been replaced or removed.
        self.dead, self.replaced, self.expelled = [], defaultdict(set), defaultdict(set)
        #: Every name typed for each person or member, and those that must be gone.
        self.names, self.forgotten = defaultdict(set), set()
        self.tables, self.sheets, self.clubs, self.tournaments = [], [], [], []
        #: The game that each note is on, and the token of the device that wrote it.
        self.notes = {}
        #: What disconnects each socket; requests that may yet be sent again; the last backup.
        self.sockets, self.sent, self.backup = [], [], None
        self.story = []

    def name(self):
        """No other name holds it."""
        return f"Nom{next(self._numbers)}x"

    def pick(self, items):
        """Mostly one of the latest, so that things happen to the same ones."""
        items = list(items)
        return self.chance.choice(items[-3:] if self.maybe(0.7) else items) if items else None

    def maybe(self, chance=0.5):
        return self.chance.random() < chance

    def ask(self, token, method, path, **body):
        """The answer, or None for a refusal."""
        answer = Device(self.plain, token).request(method, f"/api{path}", json=body or None)
        if method != "GET":
            self.story.append(f"{str(token)[:6]} {method} {path} {body}: {answer.status_code}")
        assert answer.status_code < 500, answer.text
        leaked = [name for name in self.forgotten if name in answer.text]
        assert not leaked, f"a forgotten name is in an answer: {path} {leaked}"
        return (answer.json() if answer.content else {}) if answer.is_success else None

    def get(self, token, path):
        return self.ask(token, "GET", path)

    def send(self, token, path, method="POST", **body):
        """With an id. Now and then it comes twice, and must then change nothing."""
        body["id"] = f"request {next(self._numbers)}"
        person, before = self.person(token), self.stored()
        answer = self.ask(token, method, path, **body)
        if (after := self.stored()) != before:
            self.sent.append((person, token, method, path, body))
            if self.maybe(0.15):
                self.ask(token, method, path, **body)
                assert self.stored() == after, "a resend changed something"
        return answer

    def person(self, token):
        """Whose a token is now."""
        device = self.plain.run(self.plain.identify(token)).device
        return device and device.person

    def arrive(self, named=True):
        name = self.name() if named else None
        made = ok(Device(self.plain).request("POST", "/api/people", json={"name": name}))
        self.names[made["id"]] |= {name} - {None}
        self.devices.append(made["token"])
        return made["token"]

    def anyone(self):
        return self.chance.choice(self.devices)

    def everyone(self):
        return [*self.devices, *self.tokens]

    def kill(self, tokens):
        gone = {*tokens, *(token for token, maker in self.tokens.items() if maker in tokens)}
        self.dead += sorted(gone, key=self.everyone().index)
        self.devices = [token for token in self.devices if token not in gone]
        self.tokens = {token: maker for token, maker in self.tokens.items() if token not in gone}
        while len(self.devices) < 3:
            self.arrive()

    def welcome_back(self, token):
        """They have been let in somewhere, so it is no longer known where they may not act."""
        for people in (*self.replaced.values(), *self.expelled.values()):
            people.discard(self.person(token))

    def stored(self):
        """Every row, but for the parlour's time."""
        with closing(sqlite3.connect(self.plain.database)) as connection:
            names = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
            tables = [name for (name,) in names if name != "parlour"]
            return {name: connection.execute(f"SELECT * FROM {name}").fetchall() for name in tables}
