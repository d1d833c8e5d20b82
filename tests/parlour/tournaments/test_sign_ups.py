"""A tournament that opens empty, its teams, and its public page."""

import pytest

from tests.parlour.clubs.served import Club, Event
from tests.serving import Device, ok, refused


def opened(club, **more):
    plan = {"name": "Festa", "game": "parxis", "system": "groups", "on": "boards", "team_size": 2}
    return Event(club, ok(club.send("POST", "/tournaments", entrants=[], **plan | more))["id"])


def sign_up(event, device, *names, **more):
    code = event.view()["sign_up_code"]
    return event.send("POST", "/sign-up", device, **{"code": code, "names": names} | more)


def waiting(event):
    return [line["id"] for line in event.view()["sign_ups"]]


def entrants(event):
    return [(each["name"], *each["names"]) for each in event.view()["entrants"]]


def test_a_pair_and_two_who_come_alone_are_accepted_and_join_the_club(plain):
    club = Club(plain)
    event, (pere, rosa, joan) = opened(club), map(plain.person, ["Pere", "Rosa", "Joan"])
    ok(sign_up(event, pere, "Pere", "Núria", team_name="Els Sisos"))
    ok(sign_up(event, rosa, "Rosa"))
    assert ok(sign_up(event, joan, "Joan"))["waiting"] == ["Joan"]
    assert event.send("GET", "", pere).status_code == 403
    pair, *alone = waiting(event)
    half = event.send("POST", "/actions", action="accept", teams=[alone[:1]])
    assert refused(half) == (422, "tournament.uneven_teams")
    for _ in range(2):
        event.act("accept", teams=[[pair], alone], id="once")
    assert entrants(event) == [("Els Sisos", "Pere", "Núria"), (None, "Rosa", "Joan")]
    seen = event.view(joan)
    assert (seen["you"]["entrant"], seen["sign_up_code"], waiting(event)) == (1, None, [])
    assert refused(sign_up(event, pere, "Pere")) == (409, "tournament.sign_up.already")
    assert [team["name"] for team in club.get()["teams"]] == ["Els Sisos"]


def test_the_limit_counts_those_who_wait_and_the_first_round_closes_it(plain):
    event = opened(Club(plain), sign_up=3, team_size=1)
    people = {name: plain.person(name) for name in "ABCD"}
    for name in "ABCC":
        ok(sign_up(event, people[name], name))
    assert refused(sign_up(event, people["D"], "D")) == (409, "tournament.sign_up.closed")
    event.act("decline", sign_up=waiting(event)[2])
    ok(sign_up(event, people["D"], "D"))
    assert event.send("DELETE", "/sign-up", people["D"]).status_code == 204
    event.act("accept", teams=[[each] for each in waiting(event)])
    event.pair()
    assert refused(sign_up(event, people["D"], "D")) == (409, "tournament.sign_up.closed")


def test_only_the_link_signs_up_and_only_an_organiser_answers(plain):
    club = Club(plain, ["Pere"])
    event, rosa = opened(club), plain.person("Rosa")
    code = event.view()["sign_up_code"]
    assert sign_up(event, rosa, "Rosa", code="guess").status_code == 403
    assert sign_up(event, Device(plain), "Rosa").status_code == 401
    assert sign_up(event, rosa, "Rosa", "B", "C").status_code == 422
    ok(sign_up(event, rosa, "Rosa", "Núria"))
    assert event.view("Pere")["sign_ups"] == []
    accept = {"action": "accept", "teams": [waiting(event)]}
    assert event.send("POST", "/actions", "Pere", **accept).status_code == 403
    event.act("plan", sign_up=None)
    assert sign_up(event, plain.person("Joan"), "Joan", code=code).status_code == 403
    assert rosa.request("DELETE", "/api/me").is_success
    assert refused(event.send("POST", "/actions", **accept)) == (409, "people.no_request")


def test_a_name_on_the_roster_is_that_member_once_and_never_takes_a_device_away(plain):
    club = Club(plain, ["Pere"], ["Rosa", "Joan"])
    event, rosa, pere = opened(club), plain.person("Rosa"), plain.person("Pere")
    ok(sign_up(event, rosa, "rosa", "Joan"))
    ok(sign_up(event, pere, "Pere", "Joan"))
    assert [line["known"] for line in event.view()["sign_ups"]] == [["Rosa", "Joan"], ["Joan"]]
    event.act("accept", teams=[[each] for each in waiting(event)])
    assert entrants(event) == [(None, "Rosa", "Joan"), (None, "Pere (2)", "Joan (2)")]
    assert club.get("", rosa)["you"]["member"] == club.ids["Rosa"]
    assert event.view("Pere")["you"]["entrant"] is None


def test_a_teams_name_lasts_from_one_tournament_to_the_next(plain):
    club = Club(plain, without=list("BCD"))
    club.act("set_team", members=club.sides("C+D")[0], name="Cincs")
    first = club.tournament("Anna+B", "C+D", team_names=["Sisos", None])
    assert [name for name, *_ in entrants(first)] == ["Sisos", "Cincs"]
    first.act("name_team", entrant=0, name="Barrera")
    club.act("remove_team", members=club.sides("D+C")[0])
    assert [name for name, *_ in entrants(club.tournament("B+Anna", "C+D"))] == ["Barrera", None]
    assert "Barrera" in first.send("GET", "/csv").text


def test_a_public_page_is_off_until_asked_for_and_gives_away_no_id(plain):
    club = Club(plain, without=list("BCD"))
    event = club.tournament(system="groups", groups=2, final=2, on="screens")
    games = event.pair()
    assert event.view()["public_code"] is None
    code = event.act("plan", public=True)["public_code"]
    page = plain.http.get(f"/api/public/{code}")
    assert [game["group"] for game in ok(page)["rounds"][0]["games"]] == [1, 2]
    assert ok(page)["entrants"][0]["names"] == ["Anna"]
    ids = [club.id, event.id, *club.ids.values(), *(game["table"] for game in games)]
    assert [each for each in ids if each in page.text] == []
    event.act("plan", public=False)
    assert event.act("plan", public=True)["public_code"] != code
    for gone in (code, event.id):
        assert plain.http.get(f"/api/public/{gone}").status_code == 404


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"system": "knockout", "legs": 2}, "tournament.unused_option"),
        ({"groups": 2}, "tournament.unused_option"),
        ({"best_of": 3}, "tournament.unused_option"),
        ({"final": 2, "third_place": True, "table_size": 3}, "tournament.only_for_two"),
        ({"system": "groups", "groups": 3}, "tournament.small_groups"),
        ({"team_names": ["One"]}, "tournament.team_names"),
        ({"system": "league", "sign_up": 65}, "tournament.entrant_count"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_refused(plain, change, reason):
    club = Club(plain, without=list("BCD"))
    plan = {"name": "A", "game": "parxis", "system": "swiss", "on": "boards"} | change
    made = club.send("POST", "/tournaments", entrants=club.sides(*club.ids), **plan)
    assert refused(made) == (422, reason)
