"""Someone with collections, who uses them as the page does."""

from tests.serving import ok

PDN = """[Event "Campionat de Girona"]
[Date "1983.07.21"]
[Black "Núria Peña"]
[White "Pere Puig"]
1. 11-15 23-19 2. 8-11 {The Old Fourteenth.} 22-17 1-0

[Event "Open 100%"]
[Date "1990"]
[Black "Pere Puig"]
[White "Joan Mas"]
1. 11-15 22-18 2. 15x22 1/2-1/2

[Event "Campionat de Lleida"]
[Date "3/2/2001"]
[Black "Joan Mas"]
[White "Núria Peña"]
1. 9-13 22-18 2. 10-14 24-20 0-2

[Black "Rosa"]
1. 10-14 22-18 2. 9-13 18x9 *
"""


class Collector:
    def __init__(self, device):
        self.device = device

    def ask(self, method, path, **body):
        return self.device.request(method, f"/api{path}", json=body or None)

    def collections(self):
        """How many games each has, by its name or its source."""
        listed = ok(self.ask("GET", "/collections"))["collections"]
        return {each["name"] or each["source"]: each["games"] for each in listed}

    def add(self, collection, text=PDN, **query):
        path = f"/api/files/collections/{collection}"
        return self.device.request("POST", path, params=query, content=text)

    def collect(self, text=PDN, name="Club"):
        collection = ok(self.ask("POST", "/collections", name=name))["id"]
        ok(self.add(collection, text))
        return collection

    def follow(self, source):
        """The collection of my own games, or of a club's, up to date."""
        collection = ok(self.ask("POST", "/collections", source=source))["id"]
        while ok(self.ask("POST", f"/collections/{collection}/refresh"))["left"]:
            pass
        return collection

    def search(self, collection, after=None, **sought):
        if after is not None:
            sought["position"] = {"game": "dames", "steps": [{"move": m} for m in after.split()]}
        return ok(self.ask("POST", f"/collections/{collection}/search", language="en", **sought))

    def players(self, collection, **sought):
        return [" v ".join(game["players"]) for game in self.search(collection, **sought)["games"]]

    def first_game(self, collection):
        return self.search(collection)["games"][0]["id"]

    def open(self, game):
        return ok(self.ask("GET", f"/studies/{game}"))

    def save(self, game, tree, seen=None, **query):
        query |= {"seen": seen} if seen else {}
        return self.device.request("PUT", f"/api/files/studies/{game}", params=query, json=tree)

    def comment(self, game, text, node=0, opened=None):
        """Over the version that was `opened`, or else the latest."""
        opened = opened or self.open(game)
        nodes = [*opened["tree"]["nodes"]]
        nodes[node] = nodes[node] | {"comment": text}
        return self.save(game, opened["tree"] | {"nodes": nodes}, opened["version"])

    def comments(self, game):
        return [node["comment"] for node in self.open(game)["tree"]["nodes"] if node["comment"]]

    def pdn(self, collection):
        return self.ask("GET", f"/collections/{collection}/pdn").text
