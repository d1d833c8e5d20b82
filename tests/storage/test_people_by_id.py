"""Revision 0005, on a database that version 0.1 wrote, beside what that version said of it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.plain import Plain
from tests.serving import Device, ok

FOLDER = Path(__file__).with_name("revision_4")
SAID = json.loads((FOLDER / "said.json").read_bytes())
#: What organisers and a pair's second player hold now, and a removed member's guest no longer is.
CHANGED = {
    "open club table": {"Anna": [1]},
    "of pairs": {"Biel": [0]},
    "of a removed member": {"Anna": [1], "Fora": [0]},
    "sheet": {"Anna": True},
}


@pytest.fixture
def old(tmp_path):
    with Plain(shutil.copy(FOLDER / "parlour.db", tmp_path)) as plain:
        yield plain


def send(old, who, method, what, more="", **body):
    path = SAID["paths"].get(what, what) + more
    return Device(old, SAID["tokens"].get(who)).request(method, path, json=body or None)


def get(old, who, what, more=""):
    return ok(send(old, who, "GET", what, more))


@pytest.mark.parametrize("game", SAID["games"])
def test_every_name_shows_and_every_token_holds_what_it_did(old, game):
    view, then = get(old, None, game), SAID["games"][game]
    assert (view.get("names") or [seat["name"] for seat in view["seats"]]) == then["names"]
    views = {who: get(old, who, game) for who in SAID["tokens"]}
    held = {who: v["you"]["seats"] if "you" in v else v["can_write"] for who, v in views.items()}
    assert {who: it for who, it in held.items() if it} == then["holders"] | CHANGED.get(game, {})


def test_results_and_standings_are_as_they_were(old):
    results = get(old, "Anna", "club", "/results")["results"]
    assert [[[p["name"] for p in side] for side in r["sides"]] for r in results] == SAID["results"]
    rows = get(old, "Anna", "club", "/standings")["rows"]
    assert {row["name"]: [row["played"], row["won"]] for row in rows} == SAID["tally"]


def test_chat_keeps_its_speakers_when_they_change_sides(old):
    chat = get(old, "host's token", "its rematch")["chat"]
    assert [(x["name"], x["seat"], x["text"]) for x in chat] == [
        ("Quim", 1, "Hola"),
        ("Rosa", 0, "Adeu"),
    ]


def test_requests_still_wait_and_can_be_granted(old):
    for who, what in (("host's token", "its rematch"), ("Anna", "club")):
        [request] = get(old, who, what)["requests"]
        ok(send(old, who, "POST", what, "/actions", action="let_in", request=request["id"]))
    assert get(old, "asker's token", "its rematch")["you"]["seats"] == [0]
    assert get(old, "Nova", "of pairs")["you"]["seats"] == [1]


def test_a_hidden_table_stays_hidden_and_a_sheets_change_of_name_can_be_undone(old):
    assert [table["game"] for table in get(old, "Marta", "/api/me")["tables"]] == [
        "generala",
        "dames",
    ]
    for _ in range(2):
        seq = get(old, None, "sheet")["seq"]
        view = ok(send(old, "sheet's link", "POST", "sheet", "/actions", action="undo", seq=seq))
    assert view["names"] == ["Pere", "àvia", "Visita"]


@pytest.mark.parametrize(
    ("who", "name"),
    [
        ("Marta", "Marta Soler"),
        ("Marta", "marteta"),
        ("Oriol", "Oriol"),
        ("Fora", "Fora"),
        ("Biel", "Biel"),
        ("Nova", "Nova"),
    ],
)
def test_someone_who_is_forgotten_afterwards_leaves_no_name_from_before(old, who, name):
    assert send(old, who, "DELETE", "/api/me").status_code == 204
    with closing(sqlite3.connect(old.database)) as connection:
        assert [line for line in connection.iterdump() if name in line] == []
