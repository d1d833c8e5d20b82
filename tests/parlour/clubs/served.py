"""A club on a real server."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.serving import Device, Guest, ok


class Club:
    """Founded by Anna. `devices` and `ids` are by name."""

    def __init__(self, server, with_phones=(), without=()):
        self.server, self.organiser = server, server.person("Anna")
        made = self.organiser.request("POST", "/api/clubs", json={"name": "Casal"})
        assert made.status_code == 201, made.text
        self.id = made.json()["id"]
        self.path = f"/api/clubs/{self.id}"
        self.devices = {"Anna": self.organiser}
        view = self.get()
        self.invite = view["invite"]
        self.ids = {"Anna": view["you"]["member"]}
        for name in with_phones:
            self.devices[name] = server.person(name)
            self.ids[name] = ok(self.send("POST", "/join", name, code=self.invite))["member"]
        for name in without:
            self.ids[name] = ok(self.send("POST", "/members", name=name))["id"]

    def send(self, method, path="", by="Anna", /, **body):
        device = by if isinstance(by, Device) else self.devices[by]
        url = path if path.startswith("/api/") else self.path + path
        return device.request(method, url, **{"params" if method == "GET" else "json": body})

    def get(self, path="", by="Anna", /, **query):
        return ok(self.send("GET", path, by, **query))

    def attempt(self, action, by="Anna", /, **fields):
        return self.send("POST", "/actions", by, action=action, **fields)

    def act(self, action, by="Anna", /, **fields):
        return ok(self.attempt(action, by, **fields))

    def sides(self, *sides):
        """A side is written "Anna" or "Anna+Pere"."""
        return [[self.ids[name] for name in side.split("+")] for side in sides]

    def result(self, *sides, game="dames", places=None, **more):
        """In order of places, unless they are given."""
        places = places or list(range(1, len(sides) + 1))
        body = {"game": game, "sides": self.sides(*sides), "places": places} | more
        return ok(self.send("POST", "/results", **body))["id"]

    def results(self):
        return self.get("/results")["results"]

    def standings(self, **query):
        return {row["name"]: row for row in self.get("/standings", **query)["rows"]}

    def tally(self, **query):
        return {name: (row["played"], row["won"]) for name, row in self.standings(**query).items()}

    def ratings(self, **query):
        return {name: row["rating"] for name, row in self.standings(**query).items()}

    def table(self, *names, game="dames", by="Anna", **more):
        """Lay a table with seats reserved for these members. Gives its id."""
        seats = [{"member": self.ids[name]} if isinstance(name, str) else name for name in names]
        body = {"game": game, "seats": seats, "club": self.id} | more
        return ok(self.send("POST", "/api/tables", by, **body))["id"]

    def at(self, table_id, name):
        return Guest(self.server, table_id, self.devices[name].token)

    def screen(self):
        return Device(self.server, ok(self.send("POST", "/screens"))["token"])

    def tournament(self, *entrants, system="swiss", game="dames", on="boards", **more):
        body = {"name": "Open", "game": game, "system": system, "on": on} | more
        made = self.send("POST", "/tournaments", entrants=self.sides(*entrants or self.ids), **body)
        assert made.status_code == 201, made.text
        return Event(self, made.json()["id"])


class Event:
    def __init__(self, club, tournament_id):
        self.club, self.id, self.path = club, tournament_id, f"/api/tournaments/{tournament_id}"

    def send(self, method, path="", by="Anna", /, **body):
        return self.club.send(method, self.path + path, by, **body)

    def view(self, by="Anna"):
        return ok(self.send("GET", "", by))

    def games(self):
        return self.view()["rounds"][-1]["games"]

    def pair(self):
        return ok(self.send("POST", "/rounds"))["rounds"][-1]["games"]

    def enter(self, game, places, by="Anna"):
        return ok(self.send("PUT", f"/games/{game['id']}", by, places=places))

    def act(self, action, **fields):
        return ok(self.send("POST", "/actions", action=action, **fields))

    def points(self):
        return {row["entrant"]: row["points"] for row in self.view()["standings"]}


@contextmanager
def following(device, path):
    """A socket that says who it is only once it is open, as a television's does."""
    url = f"ws://127.0.0.1:{device.server.port}{path}/live"
    with connect(url, proxy=None, open_timeout=60) as socket:
        socket.send(json.dumps({"token": device.token}))
        yield socket
