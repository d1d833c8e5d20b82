"""Consent, absence and seats that change hands, on both databases."""

import pytest

from tests.serving import Guest, ok, refused
from tests.sockets import live, shown


@pytest.fixture
def pair(any_server):
    anna = any_server.table("dames", ["Anna", None])
    return anna, anna.join("Pere")


def moved(guest, seat, code=None):
    """The seat's holder after it has gone by link to another device."""
    code = code or ok(guest.request("POST", f"/seats/{seat}/link"))
    phone = Guest(guest.server, guest.id)
    return Guest(guest.server, guest.id, ok(phone.request("POST", "/claim", json=code))["token"])


def at(guest, table_id):
    return Guest(guest.server, table_id, guest.token)


def connected(socket, seat):
    return shown(socket, lambda view: view["seats"][seat]["connected"])


def test_a_late_answer_does_not_answer_a_later_offer(pair):
    anna, pere = pair
    anna.step()
    take_back = anna.act("take_back")["offer"]["id"]
    anna.act("decline", offer=take_back)
    draw = anna.act("offer_draw")["offer"]["id"]
    for answer in ("accept", "decline"):
        assert refused(pere.attempt(answer, offer=take_back)) == (409, "table.other_offer")
    assert pere.act("accept", offer=draw)["outcome"]["reason"] == "agreed_draw"


def test_the_host_cannot_give_away_the_seat_of_someone_who_is_there(pair):
    anna, pere = pair
    with live(pere) as socket:
        connected(socket, 1)
        assert refused(anna.attempt("stand_in", seat=1)) == (409, "table.is_here")
        assert refused(anna.request("POST", "/seats/1/link")) == (409, "table.is_here")
        assert pere.act("stand_in", seat=1)["seats"][1]["stand_in"]


def test_a_stand_in_grants_neither_a_draw_nor_a_take_back(pair):
    anna, pere = pair
    anna.act("stand_in", seat=1)
    anna.step()
    anna.wait(lambda view: view["events"] == 2)
    for kind in ("take_back", "offer_draw"):
        assert anna.act(kind)["offer"]["waiting_for"] == [1]
        assert pere.act("decline")["events"] == 2
    anna.act("remove", seat=1)
    assert refused(anna.attempt("take_back")) == (409, "table.cannot_be_asked")
    assert pere.view()["you"]["removed"]


def test_the_hosts_rights_go_with_their_last_seat(pair):
    anna, pere = pair
    for_pere = ok(anna.request("POST", "/seats/1/link"))
    phone = moved(anna, 0)
    assert (phone.view()["you"]["host"], anna.view()["you"]["host"]) == (True, False)
    assert anna.request("POST", "/seats/0/link").status_code == 403
    assert refused(anna.request("POST", "/claim", json=for_pere)) == (403, "table.bad_link")
    phone.act("make_host", seat=1)
    assert [seat["host"] for seat in pere.view()["seats"]] == [False, True]


def test_when_the_host_has_left_the_guests_go_on(any_server):
    anna = any_server.table("parxis", ["Anna", None, None])
    pere = anna.join("Pere")
    with live(pere) as his:
        with live(anna):
            connected(his, 0)
            assert refused(pere.attempt("start")) == (403, "table.host_only")
        shown(his, lambda view: view["you"]["manages"])
        pere.act("start")
        pere.act("stand_in", seat=0)
        assert shown(his, lambda view: view["events"])["last"]["event"]["by"] == "bot"
        assert pere.attempt("remove", seat=0).status_code == 403
        assert pere.request("DELETE").status_code == 403


@pytest.mark.parametrize("seat", [0, 1])
def test_someone_forgotten_by_their_device_is_let_back_into_the_seat_and_no_more(pair, seat):
    other = pair[1 - seat]
    asker = Guest(other.server, other.id)
    asked = ok(asker.request("POST", "/return", json={"seat": seat}))
    asker.token, request = asked["token"], asked["request"]
    assert asker.view()["you"]["asking"] == request
    assert asker.attempt("let_in", request=request).status_code == 403
    assert other.view()["you"]["can_answer"] == [request]
    other.act("let_in", request=request)
    you = asker.view()["you"]
    assert (you["seats"], you["host"], pair[seat].view()["you"]["seats"]) == ([seat], False, [])
    assert refused(other.attempt("let_in", request=request)) == (409, "people.no_request")


def test_nobody_is_let_into_a_seat_whose_person_has_come_back(pair):
    anna, pere = pair
    request = ok(Guest(anna.server, anna.id).request("POST", "/return", json={"seat": 1}))[
        "request"
    ]
    with live(pere) as socket:
        connected(socket, 1)
        assert refused(anna.attempt("let_in", request=request)) == (409, "table.is_here")
    assert anna.act("turn_away", request=request)["requests"] == []


def test_a_seat_moved_after_the_rematch_moves_there_too(pair):
    anna, pere = pair
    pere.act("resign")
    second = at(anna, anna.act("rematch")["rematch"])
    second.act("resign", seat=1)
    third = second.act("rematch")["rematch"]
    assert refused(anna.request("POST", "/seats/1/link")) == (409, "table.has_rematch")
    phone = moved(anna, 0)
    you = at(phone, third).view()["you"]
    assert (you["seats"], you["host"], at(anna, third).view()["you"]["seats"]) == ([0], True, [])


def test_a_deleted_rematch_can_be_asked_for_again(pair):
    anna, pere = pair
    pere.act("resign")
    deleted = at(anna, anna.act("rematch")["rematch"])
    deleted.request("DELETE")
    assert pere.view()["rematch"] is None
    assert at(pere, pere.act("rematch")["rematch"]).view()["status"] == "playing"


def test_watchers_write_if_the_host_allows_and_chat_carries_into_the_rematch(pair):
    anna, pere = pair
    watcher = anna.server.person("Avi").at(anna)
    assert watcher.request("POST", "/chat", json={"text": "Hola"}).status_code == 403
    assert pere.attempt("watchers_chat", allowed=True).status_code == 403
    anna.act("watchers_chat", allowed=True)
    watcher.request("POST", "/chat", json={"text": "Hola"})
    pere.act("resign")
    rematch = at(pere, pere.act("rematch")["rematch"])
    rematch.request("POST", "/chat", json={"text": "Som-hi"})
    said = [(line["name"], line["seat"], line["text"]) for line in rematch.view()["chat"]]
    assert said == [("Avi", None, "Hola"), ("Pere", 0, "Som-hi")]
