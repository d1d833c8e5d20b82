"""Who sits where, on both databases."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.serving import Guest, ok, refused
from tests.sockets import live, shown


def test_play_starts_when_the_last_seat_is_taken(any_plain):
    anna = any_plain.table("parxis", ["Anna", 2, None, "Avi"])
    assert anna.view()["status"] == "waiting"
    view = anna.join("  Pere ").view()
    assert (view["status"], view["seats"][2]["name"]) == ("playing", "Pere")
    assert (view["you"]["seats"], view["you"]["host"]) == ([2], False)
    assert [anna.view()["you"][field] for field in ("seats", "host")] == [[0, 3], True]
    assert refused(anna.request("POST", "/join", json={"name": "Late"})) == (409, "table.full")


def test_a_resent_join_takes_no_second_seat(any_plain):
    anna = any_plain.table("parxis", ["Anna", None, None])
    pere = anna.join("Pere", id="secret")
    assert anna.join("Pere", id="secret") == pere
    assert anna.join("Maria", id="another").view()["you"]["seats"] == [2]
    assert anna.join("Pere", id="secret") == pere


def test_racing_guests_get_a_seat_each(any_server):
    stranger = Guest(any_server, any_server.table("parxis", [None] * 4).id)
    with ThreadPoolExecutor(6) as pool:
        sit = lambda n: stranger.request("POST", "/join", json={"name": f"G{n}"})  # noqa: E731
        answers = list(pool.map(sit, range(6)))
    assert sorted(a.json()["seat"] for a in answers if a.is_success) == [0, 1, 2, 3]


def test_a_link_moves_one_seat_once(any_plain):
    anna = any_plain.table("parxis", ["Anna", "Avi"])
    claim = ok(anna.request("POST", "/seats/1/link")) | {"id": "secret"}
    assert anna.view()["you"]["seats"] == [0, 1]
    phone = Guest(any_plain, anna.id)
    claimed = ok(phone.request("POST", "/claim", json=claim))
    assert ok(phone.request("POST", "/claim", json=claim)) == claimed
    again = phone.request("POST", "/claim", json={"code": claim["code"]})
    assert refused(again) == (403, "table.bad_link")
    phone.token = claimed["token"]
    assert (anna.view()["you"]["seats"], phone.view()["you"]["seats"]) == ([0], [1])
    assert phone.request("POST", "/seats/0/link").status_code == 403


def test_a_guest_removed_before_play_frees_the_seat(any_plain):
    anna = any_plain.table("parxis", ["Anna", None, None])
    pere = anna.join("Pere")
    assert pere.attempt("remove", seat=0).status_code == 403
    assert anna.act("remove", seat=1)["seats"][1]["open"]
    assert pere.view()["you"]["seats"] == []


def test_a_guest_removed_during_play_is_stood_in_for_until_the_seat_is_reissued(any_plain):
    anna = any_plain.table("dames", ["Anna", None])
    pere = anna.join("Pere")
    assert anna.act("remove", seat=1)["seats"][1]["stand_in"]
    assert pere.attempt("reclaim", seat=1).status_code == 403
    code = ok(anna.request("POST", "/seats/1/link"))
    pere.token = ok(pere.request("POST", "/claim", json=code))["token"]
    assert pere.view()["you"]["seats"] == [1]
    assert not pere.view()["seats"][1]["stand_in"]


def test_the_host_can_start_without_an_open_seat_and_colours_stay(any_plain):
    start = {"colours": ["yellow", "blue", "green"], "first": 2}
    anna = any_plain.table("parxis", ["Anna", None, None], start=start)
    assert refused(anna.attempt("start")) == (409, "table.too_few")
    pere = anna.join("Pere", seat=2)
    assert refused(pere.attempt("start")) == (403, "table.host_only")
    view = anna.act("start")
    assert (view["board"]["colours"], view["turn"]) == (["yellow", "green"], 1)
    assert pere.step()["events"] == 1


def test_the_host_can_seat_a_computer(any_plain):
    anna = any_plain.table("dames", [None, "Anna"])
    anna.act("seat_bot", seat=0, level=1)
    assert anna.wait(lambda view: view["events"])["last"]["event"]["by"] == "bot"


def test_an_absent_seat_goes_to_the_computer_until_its_owner_takes_it_back(any_plain):
    anna = any_plain.table("dames", [None, "Anna"])
    pere = anna.join("Pere")
    anna.act("stand_in", seat=0)
    assert anna.wait(lambda view: view["events"])["last"]["event"]["by"] == "bot"
    assert anna.attempt("reclaim", seat=0).status_code == 403
    pere.act("reclaim", seat=0)
    assert pere.step(anna.step())["last"]["event"]["by"] == "person"


def test_play_goes_on_after_one_of_three_resigns(any_plain):
    anna = any_plain.table("parxis", ["Anna", "Pere", "Avi"])
    view = anna.act("resign", seat=0)
    assert (view["status"], view["turn"], view["seats"][0]["resigned"]) == ("playing", 1, True)
    assert anna.act("resign", seat=1)["outcome"]["winners"] == [2]


def test_a_rematch_keeps_the_colours_rotates_the_first_turn_and_tallies(any_plain):
    anna = any_plain.table("parxis", ["Anna", None], start={"colours": ["blue", "green"]})
    pere = anna.join("Pere")
    assert refused(pere.attempt("rematch")) == (409, "table.not_over")
    old = pere.act("resign")
    pere.id = pere.act("rematch")["rematch"]
    assert anna.act("rematch")["rematch"] == pere.id
    new = pere.view()
    assert (new["board"]["colours"], new["turn"]) == (["blue", "green"], 1)
    assert new["anchor"] != old["anchor"]
    assert [seat["wins"] for seat in pere.act("resign")["seats"]] == [2, 0]


def test_in_a_rematch_at_dames_the_players_change_sides(any_plain):
    anna = any_plain.table("dames")
    anna.act("resign", seat=1)
    anna.id = anna.act("rematch")["rematch"]
    assert [(s["name"], s["wins"]) for s in anna.view()["seats"]] == [("Pere", 0), ("Anna", 1)]


def test_only_the_host_deletes_a_table_and_its_sockets_are_told(any_server):
    anna = any_server.table("dames", ["Anna", None])
    pere = anna.join("Pere")
    assert pere.request("DELETE").status_code == 403
    with live(pere) as socket, pytest.raises(ConnectionClosed) as closed:
        shown(socket)
        assert anna.request("DELETE").status_code == 204
        shown(socket, lambda _: False)
    assert closed.value.rcvd.code == 4404
    assert refused(anna.request("GET", "/record")) == (404, "table.not_found")
