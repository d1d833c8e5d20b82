"""What must not be lost, leaked or miscounted, and what one client may store."""

from pathlib import Path

import pytest

from sobretaula.parlour.limits import STORAGE
from sobretaula.parlour.live import upkeep
from tests.parlour.clubs.served import Club
from tests.plain import Plain
from tests.serving import Guest, ok, refused


def test_a_club_outlives_its_only_organiser_for_the_owner_to_hand_on(plain):
    club, heir = Club(plain, without=["Pere", "Joan"]), plain.person("Rosa")
    club.result("Pere", "Joan")
    club.organiser.request("DELETE", "/api/me")
    plain.owner.request("PUT", f"/api/owner/clubs/{club.id}/host", json={"person": heir.me()["id"]})
    assert len(club.get("/results", heir)["results"]) == 1


def test_chat_is_read_only_by_those_who_may_write_in_it(plain):
    anna, watcher = plain.table("dames"), plain.person("Rosa")
    anna.request("POST", "/chat", json={"text": "Secret"})
    readers = anna, watcher.at(anna), Guest(plain, anna.id)
    assert [len(each.view()["chat"]) for each in readers] == [1, 0, 0]
    anna.act("watchers_chat", allowed=True)
    assert [len(each.view()["chat"]) for each in readers] == [1, 1, 0]


@pytest.mark.parametrize("help_", ["/hint", "/review", "a set-up position"])
def test_a_game_with_help_counts_in_no_figures(plain, help_):
    club, start = Club(plain), {"position": "W:W10,11:B22"} if " " in help_ else {}
    anna = club.at(club.table("Anna", {"bot": 1}, start=start), "Anna")
    if not start:
        ok(anna.request("GET" if help_ == "/hint" else "POST", help_))
    anna.act("resign")
    assert ([result["unrated"] for result in club.results()], club.tally()) == (["practice"], {})
    assert [table["practice"] for table in club.get("/api/me/history")["tables"]] == [True]
    assert club.get("/api/puzzles")["levels"] == []


def test_a_live_position_is_not_analysed_even_when_its_table_has_left_memory(plain):
    table = plain.table("dames")
    move = table.step()["last"]["event"]["move"]
    plain.run(upkeep.drop_idle(plain.parlour.tables, idle=0))
    asked = {"game": "dames", "steps": [{"move": move}]}
    analysis = plain.http.post("/api/positions/analysis", json=asked)
    assert refused(analysis) == (403, "coach.position_is_live")
    table.act("resign")
    ok(plain.http.post("/api/positions/analysis", json=asked))


def test_every_kind_of_write_is_charged_by_about_what_it_stores(tmp_path, monkeypatch):
    with Plain(tmp_path / "db", rate_limits=True) as plain:
        club, spent = Club(plain, without=[f"Soci {n}" for n in range(40)]), []
        spend = plain.parlour.limits.spend

        def noted(rate, client, cost=1):
            spent.append(cost * (rate.refusal == "server.limit.storage"))
            spend(rate, client, cost)

        before = Path(plain.restart().database).stat().st_size
        monkeypatch.setattr(plain.parlour.limits, "spend", noted)
        for _ in range(10):
            event = club.tournament()
            event.act("move", game=event.pair()[0]["id"], on="screens")
            event.act("end_round", round=1)
            club.result("Anna", "Soci 1")
        grown = Path(plain.restart().database).stat().st_size - before
    assert grown < sum(spent) < 4 * grown


def test_a_client_that_has_stored_its_fill_waits_and_loses_nothing(tmp_path):
    with Plain(tmp_path / "db", rate_limits=True) as plain:
        club = Club(plain, without=["Pere"])
        plain.parlour.limits.spend(STORAGE, "127.0.0.1", STORAGE.burst - 5000)
        event = club.tournament(on="screens")
        assert refused(event.send("POST", "/rounds")) == (429, "server.limit.storage")
        plain.wait(1)
        assert len(event.pair()) == 1
