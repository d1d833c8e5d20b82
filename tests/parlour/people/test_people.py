"""People, their devices and what they hold, on both databases."""

import httpx
import pytest

from tests.serving import Device, Guest, ok, refused
from tests.sockets import live, shown


@pytest.fixture
def anna(any_server):
    return any_server.person("Anna")


@pytest.fixture
def pere(any_server):
    return any_server.person("Pere")


def test_a_person_holds_their_seats_and_the_hosts_rights_on_every_device(anna, pere):
    table = anna.table("parxis", ["Anna", "Avi", None, None])
    pere.join(table)
    phone = anna.another_device()
    you = phone.at(table).act("start")["you"]
    assert (you["seats"], you["me"], you["host"]) == ([0, 1], 0, True)
    assert [each["id"] for each in phone.me()["tables"]] == [table.id]
    assert pere.me()["tables"][0]["you"] == {"seats": [2], "host": False, "me": 2}
    assert table.step()["events"] == 1


def test_my_unfinished_tables_come_first_and_history_has_the_rest(anna):
    open_table, finished = anna.table("dames"), anna.table("generala", ["Anna", "Avi", "Pau"])
    finished.act("resign", seat=0)
    finished.act("resign", seat=1)
    assert [each["id"] for each in anna.me()["tables"]] == [open_table.id, finished.id]
    [past] = ok(anna.request("GET", "/api/me/history"))["tables"]
    assert (past["winners"], past["reason"], past["resigned"]) == ([2], "resignation", [0, 1])
    anna.request("DELETE", f"/api/me/tables/{finished.id}")
    assert [each["id"] for each in anna.me()["tables"]] == [open_table.id]
    assert finished.view()["status"] == "over"


def test_a_browser_is_remembered_by_a_cookie_that_scripts_cannot_read(server, start_server):
    with httpx.Client(base_url=server.url, trust_env=False) as browser:
        assert refused(browser.get("/api/me")) == (401, "people.unknown")
        made = browser.post("/api/people", json={"name": "Anna"})
        assert "httponly" in made.headers["set-cookie"].lower()
        me = browser.get("/api/me")
        assert (me.json()["name"], "set-cookie" in me.headers) == ("Anna", True)
        assert browser.get("/api/me", headers={"Authorization": "Bearer x"}).status_code == 401
        browser.post(f"{start_server().url}/api/people", json={"name": "Elsewhere"})
        assert browser.get("/api/me").json()["name"] == "Anna"


def test_what_is_created_twice_with_one_id_exists_once(any_server, anna):
    def twice(path, body):
        first, again = (ok(anna.request("POST", path, json=body | {"id": "x"})) for _ in range(2))
        assert first == again

    twice("/api/people", {"name": "Pau"})
    twice("/api/tables", {"game": "dames", "seats": [{"name": "Anna"}, {"open": True}]})
    twice("/api/planillas", {"names": ["Anna"]})
    assert [len(anna.me()[kind]) for kind in ("tables", "planillas")] == [1, 1]


def test_a_link_is_spent_once_and_survives_a_lost_answer(any_server, anna):
    code, stranger = ok(anna.request("POST", "/api/me/link")), Device(any_server)
    assert ok(stranger.request("POST", "/api/me/link/preview", json=code)) == {"name": "Anna"}
    first, again = (
        stranger.request("POST", "/api/me/claim", json=code | {"id": "x"}) for _ in "12"
    )
    assert ok(first) == ok(again)
    assert refused(stranger.request("POST", "/api/me/claim", json=code)) == (403, "people.bad_link")
    assert [device["current"] for device in anna.me()["devices"]] == [True, False]


def test_a_removed_device_loses_everything_even_on_an_open_socket(anna):
    table, phone = anna.table("dames"), anna.another_device()
    mine, other = (device["id"] for device in anna.me()["devices"])
    with live(phone.at(table)) as socket:
        shown(socket, lambda view: view["you"]["seats"])
        anna.request("DELETE", f"/api/me/devices/{other}")
        shown(socket, lambda view: not view["you"]["seats"])
    assert phone.at(table).attempt("resign").status_code == 403
    assert refused(anna.request("DELETE", f"/api/me/devices/{mine}")) == (409, "people.last_device")


def test_linking_a_device_can_bring_its_own_games_along(any_server, anna):
    phone = any_server.person("Anna al mòbil")
    table = phone.table("dames", ["Anna al mòbil", 1])
    for device, points in ((anna, 60), (phone, 50)):
        rules = {"game": "generala", "name": "Casa", "rules": {"generala_points": points}}
        assert device.request("PUT", "/api/me/rules", json=rules).status_code == 204
    code = ok(anna.request("POST", "/api/me/link"))
    ok(phone.request("POST", "/api/me/claim", json=code | {"merge": True}))
    me = anna.me()
    assert [(t["id"], t["you"]["me"], t["you"]["host"]) for t in me["tables"]] == [
        (table.id, 0, True)
    ]
    assert [saved["name"] for saved in me["rules"]] == ["Casa", "Casa (2)"]


def test_two_tabs_take_one_seat_and_a_shared_tablet_takes_more(anna, pere):
    table = anna.table("parxis", ["Anna", None, None, None])
    assert [pere.join(table), pere.join(table), pere.join(table, "pere ")] == [1, 1, 1]
    assert [pere.join(table, "Avi"), pere.join(table, "Avi")] == [2, 2]
    assert pere.at(table).view()["you"]["me"] == 1


def test_two_players_of_one_name_are_told_apart(any_server, anna):
    table = anna.table("parxis", ["Anna", "anna", None])
    any_server.person("Anna").join(table)
    assert [seat["name"] for seat in table.view()["seats"]] == ["Anna", "anna (2)", "Anna (3)"]


def test_a_new_name_shows_at_every_table(anna):
    playing, over = anna.table("dames"), anna.table("dames")
    over.act("resign")
    anna.request("PATCH", "/api/me", json={"name": "Aina"})
    assert anna.me()["name"] == "Aina"
    assert [table.view()["seats"][0]["name"] for table in (playing, over)] == ["Aina", "Aina"]


def test_old_tokens_are_adopted_with_the_rematches_that_came_since(any_server, pere):
    host = any_server.table("dames", ["Anna", None])
    old = host.join("Jugador 2")
    old.act("resign")
    rematch = host.act("rematch")["rematch"]
    sheet = ok(any_server.http.post("/api/planillas", json={"names": ["Pere"]}))
    held = {
        "tables": [{"id": old.id, "token": old.token}, {"id": "gone", "token": "x"}],
        "planillas": [sheet],
        "rules": [{"game": "dames", "name": n, "rules": {n: True}} for n in ("forzosa", "junk")],
        "names": ["Jugador 2"],
    }
    for _ in range(2):
        assert pere.request("POST", "/api/me/adopt", json=held).status_code == 204
    me = pere.me()
    assert [(t["id"], t["you"]["me"]) for t in me["tables"]] == [(rematch, 0), (old.id, 1)]
    assert [each["id"] for each in me["planillas"]] == [sheet["id"]]
    assert [saved["name"] for saved in me["rules"]] == ["forzosa"]
    assert Guest(any_server, rematch, old.token).step()["events"] == 1


def test_all_that_is_mine_can_be_downloaded(anna):
    table = anna.table("dames")
    table.step()
    anna.at(table).request("POST", "/chat", json={"text": "Hola"})
    anna.request("POST", "/api/planillas", json={"names": ["Anna", "Avi"]})
    mine = ok(anna.request("GET", "/api/me/export"))
    assert mine["tables"][0]["record"] == table.record()
    assert mine["planillas"][0]["names"] == ["Anna", "Avi"]
    assert mine["chat"] == [{"table": table.id, "text": "Hola"}]


def test_someone_forgotten_leaves_no_name_and_the_others_their_games(anna, pere):
    alone, shared = anna.table("dames", ["Anna", 1]), anna.table("dames", ["Anna", None])
    pere.join(shared)
    for device in (anna, pere):
        device.at(shared).request("POST", "/chat", json={"text": "Hola"})
    shared.act("resign")
    rematch = Guest(anna.server, shared.act("rematch")["rematch"])
    assert anna.request("DELETE", "/api/me").status_code == 204
    assert anna.request("GET", "/api/me").status_code == 401
    assert alone.request("GET").status_code == 404
    for table in (shared, rematch):
        view = pere.at(table).view()
        assert "Anna" not in str(view) + str(table.record())
        assert (view["you"]["host"], [line["name"] for line in view["chat"]]) == (True, ["Pere"])
    assert shared.view()["you"]["seats"] == []
