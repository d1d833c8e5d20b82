import pytest

from tests.parlour.clubs.served import Club
from tests.serving import ok, refused


def names(club):
    return [member["name"] for member in club.get()["members"]]


def test_a_roster_is_shown_first_and_adds_each_name_once(any_plain):
    club, file = Club(any_plain), "Socis\nNom;Cognoms\nANNA;\nNúria;Puig\n".encode("cp1252")
    seen = ok(club.organiser.request("POST", f"{club.path}/roster/preview", content=file))
    assert (seen["names"], seen["known"]) == (["Núria Puig"], ["ANNA"])
    assert seen["skipped"] == ["Socis", "Nom Cognoms"]
    assert names(club) == ["Anna"]
    for body in ({"content": file}, {"files": {"file": ("socis.csv", file)}}):
        added = ok(club.organiser.request("POST", f"{club.path}/roster", **body))
        assert [member["name"] for member in added["members"]] == ["Anna", "Núria Puig"]


def test_a_roster_that_is_unclear_or_too_large_adds_nobody(plain):
    club = Club(plain)

    def send(path, content):
        return club.organiser.request("POST", f"{club.path}/roster{path}", content=content)

    unclear = b"Vic;Pere;Puig\nOlot;Rosa;Roca"
    assert refused(send("", unclear)) == (422, "roster.unclear")
    assert ok(send("/preview", unclear))["sheets"][0]["rows"][1]["cells"] == [
        "Olot",
        "Rosa",
        "Roca",
    ]
    assert refused(send("", b"Pere\n" * 300_000)) == (413, "roster.too_big")
    assert refused(send("", "\n".join(f"Nom{n} Puig" for n in range(2000)))) == (409, "clubs.full")
    assert ok(send("?columns=1&columns=2", unclear))["added"] == ["Pere Puig", "Rosa Roca"]
    assert len(names(club)) == 3


def test_ticked_names_are_added_exactly_and_once_or_not_at_all(plain):
    club, ticked = Club(plain), ["Socias", "1. Casal", "Anna", "Peña", "Pena"]

    def add(**body):
        return club.organiser.request("POST", f"{club.path}/roster/names", json=body)

    assert refused(add(names=ticked, teams=[{"members": [0, 5]}])) == (422, "clubs.bad_team")
    for _ in range(2):
        ok(
            add(
                id="once", names=ticked, teams=[{"name": "Sisos", "members": [club.ids["Anna"], 2]}]
            )
        )
    assert names(club) == ["Anna", *ticked]


PART = b'--b\r\nContent-Disposition: form-data; name="a"; filename="a"\r\n\r\nPere\r\n'
NESTED = b"--b\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n"


@pytest.mark.parametrize(
    "form",
    [b"", b"Pere", PART * 2 + b"--b--", b"--b\r\n\r\n" * 20_000, NESTED * 1200],
    ids=["empty", "no parts", "two files", "empty parts", "nested"],
)
def test_a_form_that_is_not_one_file_is_refused(plain, form):
    club, kind = Club(plain), {"Content-Type": "multipart/form-data; boundary=b"}
    bearer = {"Authorization": f"Bearer {club.organiser.token}"}
    answer = plain.http.post(f"{club.path}/roster", content=form, headers=kind | bearer)
    assert refused(answer) == (422, "roster.bad_form")
