"""A face belongs to a person, and shows wherever they sit."""

from tests.serving import ok, refused


def faces(table):
    return [seat["face"] for seat in table.view()["seats"]]


def choose(guest, seat, face):
    return guest.request("PUT", f"/seats/{seat}/face", json={"face": face})


def test_my_face_shows_at_my_tables_on_every_device_until_i_take_it_off(plain):
    anna = plain.person("Anna")
    table = anna.table("dames", ["Anna", 3])
    assert faces(table) == [None, None]
    assert anna.request("PUT", "/api/me/face", json={"face": "bun"}).status_code == 204
    anna.request("PATCH", "/api/me", json={"name": "Àvia"})
    plain.restart()
    assert faces(table) == ["bun", None]
    assert anna.another_device().me()["face"] == "bun"
    assert ok(anna.request("GET", "/api/me/export"))["face"] == "bun"
    choose(anna.at(table), 0, None)
    assert (faces(table), anna.me()["face"]) == ([None, None], None)


def test_a_guest_at_my_screen_keeps_their_face_for_the_next_game(plain):
    anna = plain.person("Anna")
    assert choose(anna.at(anna.table("dames", ["Anna", "Pau"])), 1, "cap").status_code == 204
    assert faces(anna.table("parxis", ["Pau", "Anna"])) == ["cap", None]
    assert faces(plain.person("Rosa").table("dames", ["Rosa", "Pau"])) == [None, None]


def test_nobody_chooses_a_face_for_someone_with_a_device_of_their_own(plain):
    anna, pere = plain.person("Anna"), plain.person("Pere")
    table = anna.table("parxis", ["Anna", None, 3])
    pere.join(table)
    for seat in (1, 2, 3, -1):
        assert refused(choose(anna.at(table), seat, "cap")) == (403, "table.not_your_seat")
    lent = ok(pere.at(table).request("POST", "/seats/1/link"))
    ok(anna.at(table).request("POST", "/claim", json=lent))
    assert refused(choose(anna.at(table), 1, "cap")) == (403, "people.not_your_face")
    assert choose(anna.at(table), 0, "<b>").status_code == 422
    assert faces(table) == [None] * 3


def test_a_face_is_forgotten_with_its_person(plain):
    anna, pere = plain.person("Anna"), plain.person("Pere")
    table = anna.table("dames", ["Anna", None])
    pere.join(table)
    choose(pere.at(table), 1, "beret")
    assert faces(table) == [None, "beret"]
    pere.request("DELETE", "/api/me")
    assert faces(table) == [None, None]
