import pytest

from tests.owning import Owner
from tests.serving import ok, refused


@pytest.fixture
def owner(server):
    return Owner(server)


def give(owner, path, device):
    answer = owner.request("PUT", f"{path}/host", json={"person": device.me()["id"]})
    assert answer.status_code == 204, answer.text


def test_a_table_is_found_by_name_or_link_and_its_host_changes_but_no_seat(server, owner):
    anna, pere = server.person("Ànnia Ferrús"), server.person("Pere")
    table = anna.table("dames", ["Ànnia Ferrús", None])
    pere.join(table)
    server.person("Someone later").table()
    for search in ("ferrus ANNIA", f"{server.url}/t/{table.id}"):
        [found] = ok(owner.request("GET", "/hosted", params={"search": search}))["tables"]
        assert (found["id"], found["hosts"]) == (table.id, ["Ànnia Ferrús"])
    people = ok(owner.request("GET", f"/tables/{table.id}/candidates"))["people"]
    assert [person["belongs"] for person in people[:3]] == [True, True, False]

    for _ in range(2):
        give(owner, f"/tables/{table.id}", pere)
    rights = [guest.view()["you"] for guest in (table, anna.at(table), pere.at(table))]
    assert [(you["host"], you["seats"]) for you in rights] == [(False, [0])] * 2 + [(True, [1])]
    assert table.request("DELETE").status_code == 403


def test_a_table_laid_with_only_a_token_goes_to_a_person_who_is_not_seated(server, owner):
    table, rosa = server.table(), server.person("Rosa")
    give(owner, f"/tables/{table.id}", rosa)
    assert [mine["id"] for mine in rosa.me()["tables"]] == [table.id]
    assert rosa.at(table).request("DELETE").status_code == 204


def test_a_club_gets_an_organiser_who_joins_or_takes_their_namesakes_place(server, owner):
    lost = server.person("Núria")
    club = ok(lost.request("POST", "/api/clubs", json={"name": "Casal de Vilaperduda"}))["id"]
    [found] = ok(owner.request("GET", "/hosted?search=vilaperduda"))["clubs"]
    assert (found["id"], found["hosts"]) == (club, ["Núria"])
    [founder] = ok(lost.request("GET", f"/api/clubs/{club}"))["members"]

    for device in (joan := server.person("Joan"), joan, server.person("nuria")):
        give(owner, f"/clubs/{club}", device)
    members = ok(device.request("GET", f"/api/clubs/{club}"))["members"]
    assert [(m["name"], m["organiser"]) for m in members] == [("Núria", True), ("Joan", True)]
    assert members[0]["id"] == founder["id"]
    assert lost.request("GET", f"/api/clubs/{club}").status_code == 403


def test_nothing_is_given_to_nobody(server, owner):
    table = server.table()
    answer = owner.request("PUT", f"/tables/{table.id}/host", json={"person": "x" * 16})
    assert refused(answer) == (404, "parlour.hosts.no_person")
    assert table.view()["you"]["host"]
