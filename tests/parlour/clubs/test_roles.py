"""Every route of a club against every role."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from tests.parlour.clubs.served import Club, following
from tests.serving import Device, ok
from tests.sockets import shown

ROLES = ["nobody", "stranger", "removed", "asking", "screen", "member", "organiser"]
CLUB, EVENT = "/api/clubs/{club_id}", "/api/tournaments/{tournament_id}"
ONE_GAME = {"game": "dames", "sides": [["{Anna}"], ["{Pere}"]], "places": [1, 2]}
EVENING = {"name": "Cup", "game": "dames", "system": "swiss", "on": "boards"}


def of_club(least, action, **fields):
    return "POST", f"{CLUB}/actions", least, {"action": action, **fields}


def of_event(action, **fields):
    return "POST", f"{EVENT}/actions", "organiser", {"action": action, **fields}


#: The least role that may make each request. In this order, the organiser's all succeed.
REQUESTS = [
    *(
        ("GET", CLUB + path, "screen", None)
        for path in ("", "/standings", "/standings/csv", "/results", "/results/csv", "/sheets")
    ),
    ("GET", f"{CLUB}/luck", "screen", None),
    ("GET", f"{CLUB}/pdn", "screen", None),
    ("GET", f"{CLUB}/members/{{member_id}}", "screen", None),
    *(("GET", EVENT + path, "screen", None) for path in ("", "/csv", "/pdn")),
    (
        "POST",
        "/api/tables",
        "member",
        {"game": "dames", "club": "{club_id}", "seats": [{"open": True}] * 2},
    ),
    ("POST", "/api/planillas", "member", {"names": ["A"], "club": "{club_id}"}),
    ("POST", f"{CLUB}/screens", "member", {"code": "{code}", "id": "approval"}),
    ("POST", f"{CLUB}/screens", "organiser", {}),
    ("POST", f"{CLUB}/members", "organiser", {"name": "Nou"}),
    ("POST", f"{CLUB}/members/{{member_id}}/link", "organiser", {}),
    ("POST", f"{CLUB}/roster/preview", "organiser", "Laia\nOriol"),
    ("POST", f"{CLUB}/roster/names", "organiser", {"names": ["Laia"]}),
    ("POST", f"{CLUB}/roster", "organiser", "Laia\nOriol"),
    ("POST", f"{CLUB}/results", "organiser", ONE_GAME),
    ("PATCH", f"{CLUB}/results/{{result_id}}", "organiser", {"void": True}),
    ("POST", f"{CLUB}/tournaments", "organiser", EVENING | {"entrants": ONE_GAME["sides"]}),
    ("POST", f"{EVENT}/rounds", "organiser", {}),
    of_event("set_time", round=2, minutes=5),
    of_event("plan", rounds=3),
    of_event("move", game=3, on="boards"),
    of_event("no_show", game=3, entrants=[2]),
    of_event("reopen", game=3),
    of_event("swap", round=2, entrants=[0, 1]),
    of_event("end_round", round=2),
    of_event("undo_round", round=2),
    of_event("name_team", entrant=1, name="Sisos"),
    of_event("leave", entrant=1),
    of_event("come_back", entrant=1),
    of_event("enter", members=["{Tard}"]),
    ("PUT", f"{EVENT}/games/{{game_id}}", "organiser", {"places": [1, 1]}),
    of_event("accept", teams=[["{sign_up}"]]),
    of_event("decline", sign_up="{other_sign_up}"),
    of_club("organiser", "set_team", members=["{Pere}", "{Joan}"], name="Cincs"),
    of_club("organiser", "remove_team", members=["{Pere}", "{Joan}"]),
    of_club("organiser", "rename", name="Ateneu"),
    of_club("organiser", "set_rules", game="dames", rules={}),
    of_club("organiser", "start_season", name="Estiu", since=5),
    of_club("organiser", "remove_season", since=5),
    of_club("organiser", "rename_member", member="{Pere}", name="Peret"),
    of_club("organiser", "set_organiser", member="{Pere}", organiser=True),
    of_club("organiser", "remove", member="{Doble}"),
    of_club("organiser", "restore", member="{Doble}"),
    of_club("organiser", "merge", member="{Doble}", into="{Pere}"),
    of_club("organiser", "new_invite"),
    of_club("organiser", "turn_away", request="{other_request}"),
    of_club("organiser", "let_in", request="{request}"),
    of_club("member", "show", screen="{screen}"),
    of_club("member", "remove_screen", screen="{screen}"),
    ("DELETE", EVENT, "organiser", None),
    ("DELETE", CLUB, "organiser", None),
]
#: These need a code and no role, or are sockets. The tests below and of sign-ups have them.
OTHERWISE_TESTED = {f"{CLUB}/join", f"{CLUB}/join/preview", f"{CLUB}/live", f"{EVENT}/live"}
OTHERWISE_TESTED |= {f"{EVENT}/sign-up", f"{EVENT}/sign-up/preview"}


def cast_of(club):
    server = club.server
    club.act("remove", member=club.ids["Fora"])
    return {
        "nobody": Device(server),
        "stranger": Club(server).organiser,
        "removed": club.devices["Fora"],
        "asking": server.person("Qui"),
        "screen": club.screen(),
        "member": club.devices["Marta"],
        "organiser": club.organiser,
    }


def filled(value, known):
    if isinstance(value, dict):
        return {key: filled(each, known) for key, each in value.items()}
    if isinstance(value, list):
        return [filled(each, known) for each in value]
    return value.format(**known) if isinstance(value, str) else value


def test_every_request_is_refused_below_its_role_and_granted_at_it(any_plain):
    club = Club(any_plain, ["Marta", "Fora"], ["Pere", "Joan", "Rosa", "Tard", "Doble"])
    cast, event = cast_of(club), club.tournament("Anna", "Pere", "Joan", "Rosa", on="screens")
    for game in event.pair():
        club.at(game["table"], "Anna").act("resign")

    def ask(device):
        asked = club.send("POST", "/join", device, code=club.invite, member=club.ids["Tard"])
        return ok(asked)["request"]["id"]

    open_to_all = club.tournament("Anna", sign_up=8)
    for name in ("Pau", "Quim"):
        entry = {"code": open_to_all.view()["sign_up_code"], "names": [name]}
        ok(open_to_all.send("POST", "/sign-up", any_plain.person(name), **entry))
    sign_up, other_sign_up = (line["id"] for line in open_to_all.view()["sign_ups"])

    known = club.ids | {
        "sign_up": sign_up,
        "other_sign_up": other_sign_up,
        "club_id": club.id,
        "member_id": club.ids["Pere"],
        "result_id": club.result("Anna", "Pere"),
        "game_id": 1,
        "request": ask(cast["asking"]),
        "other_request": ask(any_plain.person("Altre")),
        "code": ok(cast["nobody"].request("POST", "/api/screens"))["code"],
        "screen": ok(club.send("POST", "/screens"))["id"],
    }
    for method, path, least, body in REQUESTS:
        content = {"content" if isinstance(body, str) else "json": filled(body, known)}
        below = ROLES[: ROLES.index(least)]
        action = body.get("action") if isinstance(body, dict) else None
        known["tournament_id"] = (open_to_all if action in ("accept", "decline") else event).id
        if action == "let_in":
            del cast["asking"]  # They are about to be a member.
        for role in [role for role in [*below, least] if role in cast]:
            answer = cast[role].request(method, filled(path, known), **content)
            expected = {401} if role == "nobody" else {403} if role in below else {200, 201, 204}
            assert answer.status_code in expected, (role, method, path, body, answer.text)
            assert role == least or "Casal" not in answer.text


def test_no_route_or_action_is_missing_from_that_list(plain):
    api = ok(plain.http.get("/openapi.json"))
    ours = {path for path in api["paths"] if re.match("/api/(clubs|tournaments)/", path)}
    routes = {
        (method.upper(), path) for path in ours - OTHERWISE_TESTED for method in api["paths"][path]
    }
    assert routes <= {(method, path) for method, path, *_ in REQUESTS}
    for path in (f"{CLUB}/actions", f"{EVENT}/actions"):
        schema = api["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]
        kinds = (each["$ref"].rpartition("/")[2] for each in schema.get("oneOf") or schema["anyOf"])
        fields = (api["components"]["schemas"][kind]["properties"]["action"] for kind in kinds)
        actions = {name for field in fields for name in field.get("enum") or [field["const"]]}
        assert actions == {body["action"] for _, each, _, body in REQUESTS if each == path}


def test_a_socket_shows_nothing_to_an_outsider_and_closes_on_whoever_is_removed(any_server):
    club = Club(any_server, ["Marta", "Fora"])
    cast, event = cast_of(club), club.tournament("Anna", "Marta")
    for path in (club.path, event.path):
        for role in ("nobody", "stranger", "removed"):
            with following(cast[role], path) as socket, pytest.raises(ConnectionClosed) as closed:
                socket.recv(timeout=60)
            assert closed.value.rcvd.code == (4401 if role == "nobody" else 4403)
        with following(cast["screen"], path) as socket:
            assert shown(socket)["you"]["role"] == "screen"
    with (
        following(cast["member"], club.path) as one,
        following(cast["member"], event.path) as other,
    ):
        assert (shown(one)["invite"], shown(other)["you"]["entrant"]) == (None, 1)
        club.act("remove", member=club.ids["Marta"])
        for socket in (one, other):
            with pytest.raises(ConnectionClosed):
                shown(socket, lambda view: False)


def test_without_the_code_nobody_sees_the_roster_or_joins(plain):
    club, stranger = Club(plain), plain.person("Qui")
    club.act("new_invite")
    for path in ("/join/preview", "/join"):
        for code in ("guess", club.invite):
            assert club.send("POST", path, stranger, code=code).status_code == 403
