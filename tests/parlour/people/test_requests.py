"""Asking to be let in, and what the owner can do for someone who has lost their profile."""

import pytest

from tests.parlour.clubs.served import Club
from tests.serving import Device, ok, refused


def inbox(device):
    return ok(device.request("GET", "/api/me/inbox"))


def reply(device, action, request, **more):
    body = {"action": action, "request": request["id"]} | more
    return device.request("POST", "/api/me/inbox/actions", json=body)


def returning(plain, name):
    """A new device that says who it was, and its request."""
    device = plain.person(None)
    assert device.request("POST", "/api/me/return", json={"name": name}).status_code == 204
    return device, inbox(device)["asking"][0]


def test_another_device_of_a_person_lets_a_new_one_in(plain):
    nuria, pere = plain.person("Núria"), plain.person("Pere")
    table = nuria.table("dames")
    new, request = returning(plain, "nuria")
    assert (inbox(nuria)["to_answer"], inbox(pere)["to_answer"]) == ([request], [])
    assert [reply(each, "let_in", request).status_code for each in (pere, new)] == [403, 403]
    ok(reply(nuria, "let_in", request))
    assert (new.me()["name"], new.at(table).view()["you"]["host"]) == ("Núria", True)


def test_a_stranger_cannot_tell_whether_anyone_has_a_name(plain):
    anna = plain.person("Anna")
    (one, known), (_, unknown) = (returning(plain, name) for name in ("Anna", "Ningú"))
    assert known | {"id": "", "wanted": ""} == unknown | {"id": "", "wanted": ""}
    ok(reply(anna, "turn_away", known))
    assert (inbox(one)["asking"], inbox(anna)["to_answer"]) == ([known], [])
    assert one.request("GET", "/api/owner/people").status_code == 403


def test_the_owner_says_who_a_returning_device_is(plain):
    club = Club(plain)
    new, request = returning(plain, "la presidenta")
    assert inbox(plain.owner)["to_answer"] == [request]
    assert reply(plain.owner, "let_in", request).status_code == 404
    ok(reply(plain.owner, "let_in", request, person=club.organiser.me()["id"]))
    assert club.get("", new)["you"]["role"] == "organiser"


def test_the_owners_link_gives_everything_to_someone_who_never_had_a_device(plain):
    club = Club(plain, without=["Avi"])
    table = club.table("Anna", "Avi")
    [avi] = ok(plain.owner.request("GET", "/api/owner/people?search=avi"))["people"]
    code = ok(plain.owner.request("POST", f"/api/owner/people/{avi['id']}/link"))
    club.devices["Avi"] = Device(
        plain, ok(Device(plain).request("POST", "/api/me/claim", json=code))["token"]
    )
    assert [club.at(table, name).view()["you"]["seats"] for name in ("Anna", "Avi")] == [[0], [1]]
    assert club.get("", "Avi")["you"]["member"] == club.ids["Avi"]


def test_the_owner_merges_two_people_and_their_two_places_in_a_club(plain):
    club = Club(plain, ["Pere", "Peret"])
    club.result("Pere", "Anna")
    club.result("Peret", "Anna")
    old, new = (club.devices[name].me()["id"] for name in ("Peret", "Pere"))
    plain.owner.request("POST", f"/api/owner/people/{old}/merge", json={"person": new})
    assert (club.devices["Peret"].me()["id"], club.tally()["Pere"]) == (new, (2, 2))
    assert [member["name"] for member in club.get()["members"]] == ["Anna", "Pere"]


@pytest.mark.parametrize("answerer", ["another device", "the owner", "a host with no seat"])
def test_a_seat_against_the_computer_can_be_got_back(plain, answerer):
    anna, rosa, new = (plain.person(name) for name in ("Anna", "Rosa", None))
    table = anna.table("dames", ["Anna", 1])
    if answerer == "a host with no seat":
        plain.owner.request(
            "PUT", f"/api/owner/tables/{table.id}/host", json={"person": rosa.me()["id"]}
        )
    ok(new.at(table).request("POST", "/return", json={"seat": 0}))
    device = {"another device": anna, "the owner": plain.owner}.get(answerer, rosa)
    [request] = inbox(device)["to_answer"]
    ok(reply(device, "let_in", request))
    assert (new.at(table).view()["you"]["me"], new.me()["name"]) == (0, "Anna")


@pytest.mark.parametrize("how", ["withdrawn", "forgotten", "joined as another", "lapsed"])
def test_a_request_that_has_ended_admits_nobody(plain, how):
    club, phone = Club(plain, without=["Núria"]), plain.person("Qui")
    request = ok(club.send("POST", "/join", phone, code=club.invite, member=club.ids["Núria"]))[
        "request"
    ]
    if how == "withdrawn":
        ok(reply(phone, "withdraw", request))
    elif how == "forgotten":
        phone.request("DELETE", "/api/me")
    elif how == "lapsed":
        plain.wait(15 * 24 * 3600)
        plain.run(plain.parlour.tidy())
    else:
        ok(club.send("POST", "/join", phone, code=club.invite))
    assert inbox(club.organiser)["to_answer"] == []
    assert refused(club.attempt("let_in", request=request["id"])) == (409, "people.no_request")


def test_the_owner_is_asked_about_a_club_only_when_no_organiser_can_be(plain):
    club = Club(plain, without=["Núria"])
    for name in ("Núria", "Anna"):
        ok(club.send("POST", "/join", plain.person(None), code=club.invite, member=club.ids[name]))
    assert [request["wanted"] for request in inbox(plain.owner)["to_answer"]] == ["Anna"]
