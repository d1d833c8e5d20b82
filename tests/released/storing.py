"""Writes a folder of what today's version stores: `python -m tests.released.storing NAME`."""

import json
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sobretaula import catalog
from tests.parlour.clubs.served import Club
from tests.parlour.puzzles.erring import with_mistakes
from tests.parlour.studies.collecting import Collector
from tests.serving import Device, Server, ok, sobretaula

#: What is pinned of each kind of answer.
FIELDS = {
    "tables": (
        "seq",
        "game",
        "rules",
        "status",
        "turn",
        "moves",
        "outcome",
        "seats",
        "chat",
        "you",
    ),
    "planillas": ("seq", "names", "rules", "sheets", "totals", "turn"),
    "puzzles": ("mistakes",),
    "me": ("id", "name", "tables", "planillas", "rules", "clubs"),
    "clubs": ("rows",),
    "tournaments": ("over", "rounds", "standings"),
    "studies": ("tree",),
}


def shown(server, path, token):
    view = ok(server.http.get(path, headers={"Authorization": f"Bearer {token}"}))
    server.http.cookies.clear()
    return {key: view[key] for key in FIELDS[path.split("/")[2]]}


def tables(server, folder):
    choose = random.Random(1).choice
    for game in catalog.GAMES:
        over = server.table(game, ["Núria", 3], start={"toss": catalog.game(game).has_dice})
        over.play_to_the_end(choose)
        (folder / f"{game}.json").write_text(json.dumps(over.record()), "utf-8")
        going = server.table(game)
        for _ in range(9):
            going.step(choose=choose)
        going.request("POST", "/chat", json={"text": "Això és sort!"})
        yield from (over, going)
    drawn = server.table("dames", rules={"preset": "spanish"})
    drawn.step()
    drawn.act("take_back", seat=0)
    drawn.act("offer_draw", seat=0)
    resigned = server.table("parxis", ["Anna", "Pere", "Joan"], rules={"pieces_out": 1})
    resigned.act("resign", seat=1)
    clocked = server.table("dames", clock={"seconds": 5, "increment": 1})
    clocked.step(clocked.step())
    clocked.wait(lambda view: view["outcome"])
    (folder / "clocked.json").write_text(json.dumps(clocked.record()), "utf-8")
    helped = server.table("generala", start={"handicap": {"seat": 1, "size": 20}})
    huffing = server.table("dames", rules={"capture": "huff"})
    for table in (helped, huffing) * 5:
        table.step(choose=choose)
    (folder / "newest.json").write_text(json.dumps(helped.record()), "utf-8")
    yield from (drawn, resigned, clocked, helped, huffing)


def person(server):
    """Gives the token of someone with a table, a planilla, house rules and two devices."""
    anna = server.person("Anna")
    anna.table("parxis", ["Anna", "Avi", None])
    anna.request("POST", "/api/planillas", json={"names": ["Anna"]})
    anna.request("PUT", "/api/me/rules", json={"game": "dames", "name": "Casa", "rules": {}})
    return anna.another_device().token


def puzzles(server):
    """Gives the token of someone who has put one mistake right, and missed another."""
    anna = server.person("Anna")
    with_mistakes(anna)
    for verdict in ("solved", "wrong"):
        path = f"/api/puzzles/{ok(anna.request('GET', '/api/puzzles'))['mistakes']['next']}"
        shown = ok(Device(server).request("POST", f"{path}/answer", json={}))["move"]
        move = shown if verdict == "solved" else ok(anna.request("GET", path))["played"]
        ok(anna.request("POST", f"{path}/attempts", json={"move": move}))
    return anna.token


def club(server):
    """Gives the paths of a club's standings and of its tournament, with the organiser's token."""
    casal = Club(server, with_phones=["Pere"], without=["Avi", "Núria"])
    casal.result("Avi", "Pere")
    entrants = casal.sides("Anna", "Pere", "Avi", "Núria")
    plan = {"name": "Nadal", "game": "dames", "system": "swiss", "on": "boards"}
    made = ok(casal.send("POST", "/tournaments", entrants=entrants, **plan))
    path = f"/api/tournaments/{made['id']}"
    ok(casal.send("POST", f"{path}/rounds"))
    game = casal.get(path)["rounds"][0]["games"][0]["id"]
    ok(casal.send("PUT", f"{path}/games/{game}", places=[1, 2]))
    return dict.fromkeys([f"{casal.path}/standings", path], casal.organiser.token)


def study(server):
    """Gives the path of a game with notes in someone's collection, and their token."""
    anna = Collector(server.person("Anna"))
    return {f"/api/studies/{anna.first_game(anna.collect())}": anna.device.token}


def main(folder):
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, Server(scratch) as server:
        held = {f"/api/tables/{table.id}": table.token for table in tables(server, folder)}
        made = ok(server.http.post("/api/planillas", json={"names": ["Anna", "Pere"]}))
        path, headers = f"/api/planillas/{made['id']}", {"Authorization": f"Bearer {made['token']}"}
        entry = {"action": "write", "seq": 0, "seat": 0, "box": "full", "points": 35}
        ok(server.http.post(f"{path}/actions", json=entry, headers=headers))
        held[path] = made["token"]
        held["/api/me"] = person(server)
        held["/api/puzzles"] = puzzles(server)
        held |= club(server) | study(server)
        said = [
            {"path": path, "token": token, "view": shown(server, path, token)}
            for path, token in held.items()
        ]
        (folder / "views.json").write_text(json.dumps(said), "utf-8")
        sobretaula("backup", folder / "parlour.db", "--database", server.database, check=True)


if __name__ == "__main__":
    main(Path(__file__).with_name(sys.argv[1]))
