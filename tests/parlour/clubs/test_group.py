"""Founding a club, joining it, and looking after its members."""

from tests.parlour.clubs.served import Club, following
from tests.serving import Device, ok, refused
from tests.sockets import live, shown


def names(club):
    return [member["name"] for member in club.get()["members"]]


def test_members_are_listed_in_order_of_joining_and_a_resend_adds_nobody(any_plain):
    club = Club(any_plain, ["Pere"])
    made = [club.send("POST", "/members", name="Iaia", id="once") for _ in range(2)]
    assert [answer.status_code for answer in made] == [201, 201]
    assert made[0].json() == made[1].json()
    assert names(club) == ["Anna", "Pere", "Iaia"]
    mine = {"id": club.id, "name": "Casal", "member": club.ids["Pere"], "organiser": False}
    assert club.devices["Pere"].me()["clubs"] == [mine]


def test_a_name_on_the_roster_is_taken_once_an_organiser_agrees(plain):
    club, phone = Club(plain, without=["Núria"]), plain.person("nuria")
    assert refused(club.send("POST", "/join", phone, code=club.invite)) == (409, "clubs.name_taken")
    asked = ok(club.send("POST", "/join", phone, code=club.invite, member=club.ids["Núria"]))
    assert club.send("GET", "", phone).status_code == 403
    assert club.get()["requests"] == [asked["request"]]
    club.act("let_in", request=asked["request"]["id"])
    assert club.get("", phone)["you"]["member"] == club.ids["Núria"]
    assert refused(club.attempt("let_in", request=asked["request"]["id"]))[0] == 409


def test_a_link_gives_a_member_their_place_and_their_seat_on_a_new_phone(any_plain):
    club, phone = Club(any_plain, ["Pere"]), any_plain.person("Pere")
    table = club.table("Anna", "Pere")
    code = ok(club.send("POST", f"/members/{club.ids['Pere']}/link"))["code"]
    assert ok(club.send("POST", "/join/preview", phone, code=code))["place"]["name"] == "Pere"
    for _ in range(2):
        assert (
            ok(club.send("POST", "/join", phone, code=code, id="once"))["member"]
            == club.ids["Pere"]
        )
    assert club.send("POST", "/join", any_plain.person("Altre"), code=code).status_code == 403
    assert club.send("GET", "", "Pere").status_code == 403
    assert club.at(table, "Pere").view()["you"]["seats"] == []
    club.devices["Pere"] = phone
    assert club.at(table, "Pere").view()["you"]["seats"] == [1]


def test_the_last_organiser_stays_until_the_role_is_shared(plain):
    club = Club(plain, ["Pere"], ["Iaia"])
    club.act("set_organiser", member=club.ids["Iaia"], organiser=True)
    assert refused(club.attempt("remove", member=club.ids["Anna"])) == (409, "clubs.last_organiser")
    club.act("set_organiser", member=club.ids["Pere"], organiser=True)
    club.act("remove", member=club.ids["Anna"])
    assert club.organiser.me()["clubs"] == []
    assert club.get("", "Pere")["former"] == [{"id": club.ids["Anna"], "name": "Anna"}]


def test_the_page_shows_who_is_here_and_the_tables_until_they_end(any_server):
    club = Club(any_server, ["Pere"])
    with following(club.organiser, club.path) as socket:
        shown(socket, lambda view: view["here"] == [club.ids["Anna"]])
        pere = club.at(club.table("Anna", {"open": True}), "Pere")
        shown(socket, lambda view: [t["status"] for t in view["tables"]] == ["waiting"])
        club.devices["Pere"].join(pere)
        with live(pere):
            view = shown(socket, lambda view: len(view["here"]) == 2)
        assert [seat["member"] for seat in view["tables"][0]["seats"]] == [*club.ids.values()]
        assert pere.act("resign")["club"] == club.id
        shown(socket, lambda view: not view["tables"] and view["results_version"])


def test_a_television_reads_the_club_from_its_approval_until_it_is_removed(any_plain):
    club, waiting = (
        Club(any_plain, ["Pere"]),
        ok(Device(any_plain).request("POST", "/api/screens")),
    )
    television = Device(any_plain, waiting["token"])
    assert club.get("/api/screens/me", television) == {"club": None}
    typed = f"{waiting['code'][:3]} - {waiting['code'][3:]}".lower()
    screen = ok(club.send("POST", "/screens", "Pere", code=typed))["id"]
    assert club.get("/api/screens/me", television) == {"club": club.id}
    assert club.send("POST", "/screens", code=typed).status_code == 404
    assert club.get("", television)["you"] == {"role": "screen", "member": None, "screen": screen}
    club.act("remove_screen", screen=screen)
    assert club.send("GET", "/api/screens/me", television).status_code == 401
    assert club.send("GET", "", television).status_code == 403


def test_someone_who_is_forgotten_leaves_no_name_and_no_club_without_an_organiser(any_plain):
    club = Club(any_plain, ["Pere"])
    club.at(club.table("Anna", "Pere"), "Anna").act("resign")
    assert club.organiser.request("DELETE", "/api/me").status_code == 204
    assert club.get("", "Pere")["you"]["role"] == "organiser"
    assert club.get("/standings", "Pere")["rows"][0]["won"] == 1
    assert (
        "Anna" not in club.send("GET", "/results", "Pere").text + club.send("GET", "", "Pere").text
    )
    assert club.devices["Pere"].request("DELETE", "/api/me").status_code == 204
    assert refused(club.send("GET", "", any_plain.person("Qui"))) == (403, "clubs.members_only")


def test_a_forgotten_guest_leaves_no_name_in_a_result_or_in_its_earlier_versions(any_plain):
    club, guest = Club(any_plain), any_plain.person("Quimeta")
    table = club.at(club.table("Anna", {"open": True}), "Anna")
    guest.join(table)
    table.act("resign", seat=0)
    ok(club.send("PATCH", f"/results/{table.id}", places=[1, 2]))
    assert club.send("GET", "/results").text.count("Quimeta") == 2
    assert guest.request("DELETE", "/api/me").status_code == 204
    assert "Quimeta" not in club.send("GET", "/results").text
    assert club.tally() == {"Anna": (1, 1)}


def test_a_person_needs_a_name_only_to_be_a_member(plain):
    club = Club(plain)
    nameless = Device(plain, ok(Device(plain).request("POST", "/api/people", json={}))["token"])
    assert nameless.me()["name"] == ""
    founding = nameless.request("POST", "/api/clubs", json={"name": "Ateneu"})
    joining = club.send("POST", "/join", nameless, code=club.invite)
    assert refused(founding) == refused(joining) == (409, "people.unnamed")
    ok(club.send("POST", "/join", nameless, code=club.invite, name="Pere"))


def test_a_persons_clubs_come_along_when_they_merge_into_another(plain):
    club, other = Club(plain), plain.person("Anna Puig")
    code = ok(other.request("POST", "/api/me/link"))
    ok(club.organiser.request("POST", "/api/me/claim", json=code | {"merge": True}))
    assert club.get("", other)["you"]["role"] == "organiser"
