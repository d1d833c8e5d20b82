"""One of everything that a route can name, so that a fuzzed request is not refused at the door."""

from dataclasses import dataclass

from tests.parlour.clubs.served import Club
from tests.parlour.studies.collecting import Collector
from tests.plain import OWNER_KEY
from tests.serving import Device, ok


@dataclass
class Things:
    #: By the name of a parameter or a field.
    values: dict
    #: Where a route needs others, by the start of its path. `token` is the bearer's.
    by_route: dict

    def for_route(self, path):
        found = dict(self.values)
        for start in sorted(filter(path.startswith, self.by_route), key=len):
            found |= self.by_route[start]
        return found


def make_things(parlour):
    club = Club(parlour, with_phones=["Pere"], without=["Avi", "Núria"])
    anna, stranger = club.organiser, parlour.person("Rosa")
    anna.another_device()

    def made(path, device=anna, **body):
        return ok(device.request("POST", path, json=body))

    table = anna.at(anna.table("dames", hints=True))
    move = table.step(table.step(choose=min), choose=min)["moves"][0]
    made(f"/api/tables/{table.id}/review")
    waiting = anna.table("parxis", ["Anna", None])
    club.at(club.table("Anna", "Pere"), "Anna").act("resign")
    event = club.tournament()
    game = event.pair()[0]["id"]
    on_screens = club.tournament("Anna", "Pere", on="screens")
    club.at(on_screens.pair()[0]["table"], "Anna").act("resign")
    open_to_all = club.tournament("Avi", sign_up=8, public=True)
    codes = open_to_all.view()
    link = made("/api/me/link")
    screen = made("/api/screens", Device(parlour))
    made(f"/api/tables/{table.id}/return", stranger, seat=1)
    puzzle = ok(anna.request("GET", "/api/puzzles"))["daily"]["id"]
    collector = Collector(anna)
    collection = collector.collect()
    study = collector.first_game(collection)
    opened, position = collector.open(study), {"game": "dames"}
    at_table, in_club = "/api/tables/{table_id}", "/api/clubs/{club_id}"

    values = {
        "token": anna.token,
        "table_id": table.id,
        "review_id": table.id,
        "planilla_id": made("/api/planillas", names=["Anna", "Pere"])["id"],
        "club_id": club.id,
        "member_id": club.ids["Avi"],
        "result_id": club.result("Avi", "Pere"),
        "tournament_id": event.id,
        "game_id": game,
        "puzzle_id": puzzle,
        "collection_id": collection,
        "collection": collector.collect(name="Other"),
        "study_id": study,
        "person_id": stranger.me()["id"],
        "device_id": anna.me()["devices"][-1]["id"],
        "request": ok(anna.request("GET", "/api/me/inbox"))["to_answer"][0]["id"],
        "person": club.devices["Pere"].me()["id"],
        "member": club.ids["Avi"],
        "into": club.ids["Núria"],
        "sides": club.sides("Avi", "Pere"),
        "entrants": club.sides(*club.ids),
        "places": [1, 2],
        "game": "dames",
        "rules": {},
        "seats": [{"name": "Anna"}, {"name": "Pere"}],
        "seat": 1,
        "seq": table.view()["seq"],
        "move": move,
        "name": "Oriol",
        "names": ["Oriol", "Marta"],
        "text": "Hola",
        "file": b"1. 11-15 *",
    }
    by_route = {
        f"{at_table}/join": {"table_id": waiting.id, "token": stranger.token},
        f"{at_table}/claim": made(f"/api/tables/{table.id}/seats/1/link"),
        f"{at_table}/return": {"token": club.devices["Pere"].token},
        "/api/me/claim": link | {"token": None},
        "/api/me/link/preview": link,
        "/api/me/return": {"token": stranger.token, "name": "Anna"},
        "/api/planillas/": {"seq": 0, "box": "full", "points": 30, "dice": [1, 2, 3, 4, 6]},
        f"{in_club}/join": {"code": club.invite, "token": stranger.token},
        f"{in_club}/roster": {"file": b"Oriol\nMarta"},
        f"{in_club}/screens": {"code": screen["code"]},
        "/api/screens/me": {"token": screen["token"]},
        "/api/tournaments/{tournament_id}/actions": {"game": game, "entrants": [0, 1]},
        "/api/tournaments/{tournament_id}/rounds": {"tournament_id": club.tournament().id},
        "/api/tournaments/{tournament_id}/pdn": {"tournament_id": on_screens.id},
        "/api/tournaments/{tournament_id}/sign-up": {
            "tournament_id": open_to_all.id,
            "code": codes["sign_up_code"],
            "names": ["Rosa"],
            "token": stranger.token,
        },
        "/api/public/": {"code": codes["public_code"]},
        "/api/puzzles/": made(f"/api/puzzles/{puzzle}/answer", Device(parlour)) | {"found": 0},
        "/api/reviews/": {"event": 0, "move": "11-15"},
        "/api/files/review": {"game": 1},
        "/api/collections": {"source": None, "position": position, "since": "", "until": ""},
        "/api/collections/{collection_id}/refresh": {"collection_id": collector.follow("played")},
        "/api/files/collections/": {"preset": None},
        "/api/files/studies/": opened["tree"] | {"seen": opened["version"]},
        "/api/positions/proof": {"position": position},
        "/api/owner": {"token": OWNER_KEY},
    }
    return Things(values, by_route)
