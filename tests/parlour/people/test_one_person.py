"""One person on every seat, sheet and club: through a new phone, a rename, and being forgotten."""

import inspect
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.parlour.clubs.served import Club
from tests.serving import Device, Guest, ok, refused


def names(table):
    return [seat["name"] for seat in table.view()["seats"]]


def stored(plain):
    with closing(sqlite3.connect(plain.database)) as connection:
        return "\n".join(connection.iterdump())


def new_phone(club, name):
    """Gives the old one."""
    old, phone = club.devices.get(name), club.server.person(name)
    ok(
        club.send(
            "POST", "/join", phone, **ok(club.send("POST", f"/members/{club.ids[name]}/link"))
        )
    )
    club.devices[name] = phone
    return old


def sheet_of(club, *columns, by="Anna"):
    made = ok(club.send("POST", "/api/planillas", by, club=club.id, names=columns))
    path = f"/api/planillas/{made['id']}"

    def edit(action, by=by, **fields):
        return club.send(
            "POST", f"{path}/actions", by, action=action, seq=club.get(path)["seq"], **fields
        )

    return edit


def test_a_new_phone_has_all_that_the_old_one_had_in_the_club_and_the_old_one_nothing(plain):
    club = Club(plain, ["Pere", "Joan"], ["Avi"])
    table = club.table("Pere", "Avi", "Joan", game="generala", by="Pere")
    over, edit = club.table("Pere", "Joan", by="Pere"), sheet_of(club, "Pere", "Avi", by="Pere")
    club.at(over, "Pere").act("resign")
    private = club.devices["Pere"].table("dames")
    old = new_phone(club, "Pere")
    for action in ({"action": "remove", "seat": 2}, {"action": "resign", "seat": 1}):
        assert Guest(plain, table, old.token).attempt(**action).status_code == 403
    assert Guest(plain, over, old.token).attempt("rematch").status_code == 403
    assert (
        edit("win_outright", old, seat=0).status_code,
        ok(edit("win_outright", seat=0))["outright"],
    ) == (403, 0)
    you = club.at(table, "Pere").view()["you"]
    assert (you["seats"], you["host"]) == ([0, 1], True)
    assert [each["id"] for each in old.me()["tables"]] == [private.id]


def test_a_removed_member_keeps_their_own_seat_and_nothing_more(plain):
    club = Club(plain, ["Pere", "Joan"], ["Avi"])
    pere = club.at(club.table("Pere", "Avi", "Joan", game="generala", by="Pere"), "Pere")
    club.act("remove", member=club.ids["Pere"])
    assert [pere.view()["you"][field] for field in ("seats", "host")] == [[0], False]
    assert [club.at(pere.id, "Anna").view()["you"][f] for f in ("seats", "host")] == [[1], True]
    pere.act("resign")
    club.at(pere.id, "Anna").act("resign")
    assert refused(pere.attempt("rematch")) == (403, "clubs.members_only")


def test_a_tournaments_tables_are_hosted_by_whoever_organises_now(plain):
    club = Club(plain, ["Pere", "Joan"], ["Avi"])
    club.act("set_organiser", member=club.ids["Pere"], organiser=True)
    table = ok(club.tournament("Joan", "Avi", on="screens").send("POST", "/rounds", "Pere"))
    table = table["rounds"][0]["games"][0]["table"]
    club.act("remove", member=club.ids["Pere"])
    assert club.at(table, "Pere").attempt("resign").status_code == 403
    assert club.at(table, "Anna").view()["you"]["seats"] == [1]


def test_the_links_of_a_removed_organiser_or_device_open_nothing(plain):
    club, stranger = Club(plain, ["Pere", "Joan"]), plain.person("Qui")
    club.act("set_organiser", member=club.ids["Pere"], organiser=True)
    table, phone = club.table("Anna", "Joan"), club.organiser.another_device()
    made = [
        ok(club.send("POST", f"/members/{club.ids['Joan']}/link", "Pere")),
        ok(club.at(table, "Pere").request("POST", "/seats/1/link")),
        ok(Guest(plain, table, phone.token).request("POST", "/seats/0/link")),
    ]
    club.act("remove", member=club.ids["Pere"])
    club.send("DELETE", f"/api/me/devices/{club.organiser.me()['devices'][1]['id']}")
    paths = ["/join", *[f"/api/tables/{table}/claim"] * 2]
    answers = [club.send("POST", p, stranger, **code) for p, code in zip(paths, made, strict=True)]
    assert [answer.status_code for answer in answers] == [403] * 3


def test_only_an_organiser_lets_anyone_in_to_a_members_seat(plain):
    club = Club(plain, ["Pere", "Joan"])
    table = club.tournament("Pere", "Joan", on="screens").pair()[0]["table"]
    pere, tab = club.at(table, "Pere"), Guest(plain, table)
    plain.wait(60)
    asked = ok(tab.request("POST", "/return", json={"seat": 1}))
    assert pere.attempt("let_in", request=asked["request"]).status_code == 403
    assert pere.request("POST", "/seats/1/link").status_code == 403
    club.at(table, "Anna").act("let_in", request=asked["request"])
    Guest(plain, table, asked["token"]).act("resign")
    assert club.tally() == {"Pere": (1, 1), "Joan": (1, 0)}


def typed_otherwise(club, her):
    her.table("dames", ["Secreteta", None]).join("Pau")
    return her


def removed_from_a_table(club, her):
    table = club.organiser.table("dames", ["Anna", None])
    her.join(table)
    table.act("remove", seat=1)
    return her


def left_the_club(club, her):
    club.ids["her"] = ok(club.send("POST", "/join", her, code=club.invite))["member"]
    club.result("Anna", "her")
    club.act("remove", member=club.ids["her"])
    return her


def waiting_to_join(club, her):
    ok(club.send("POST", "/join", her, code=club.invite, member=club.ids["Avi"]))
    return her


def second_of_a_pair_before_having_a_phone(club, _):
    club.ids["Secreta"] = ok(club.send("POST", "/members", name="Secreta"))["id"]
    [game] = club.tournament("Anna+Secreta", "Pere+Avi", on="screens").pair()
    club.at(game["table"], "Pere").act("resign")
    new_phone(club, "Secreta")
    return club.devices["Secreta"]


def chatted_before_getting_her_seat_back(club, her):
    table = club.organiser.table("dames", ["Anna", None])
    guest = table.join("Secreta")
    guest.request("POST", "/chat", json={"text": "Soc la Secreta"})
    guest.act("resign")
    table.id = table.act("rematch")["rematch"]
    asked = ok(her.at(table).request("POST", "/return", json={"seat": 0}))
    table.act("let_in", request=asked["request"])
    return her


def on_a_shared_sheet(club, her):
    made = ok(club.send("POST", "/api/planillas", names=["Anna", "secreta"]))
    shared = ok(club.send("POST", f"/api/planillas/{made['id']}/link"))
    her.request("POST", "/api/me/adopt", json={"planillas": [made | shared]})
    return her


@pytest.mark.parametrize(
    "past",
    [
        typed_otherwise,
        removed_from_a_table,
        left_the_club,
        waiting_to_join,
        second_of_a_pair_before_having_a_phone,
        chatted_before_getting_her_seat_back,
        on_a_shared_sheet,
    ],
)
def test_a_forgotten_name_is_nowhere(plain, past):
    her = plain.person("Secreta")
    if (other := past(Club(plain, ["Pere"], ["Avi"]), her)) is not her:
        her.request("DELETE", "/api/me")
    assert other.request("DELETE", "/api/me").status_code == 204
    assert [
        line for line in stored(plain).split("\n") if "Secreta" in line or "Secreteta" in line
    ] == []


def test_a_review_has_the_names_of_today_and_stores_none(plain):
    anna, pere = plain.person("Anna"), plain.person("Pere")
    pere.join(table := anna.table("dames", ["Anna", None]))
    table.step()
    table.act("resign")
    path = f"/api/reviews/{ok(table.request('POST', '/review'))['id']}"
    plain.http.get(path)
    pere.request("DELETE", "/api/me")
    assert [seat["name"] for seat in ok(plain.http.get(path))["seats"]] == ["Anna", "?"]


def test_a_rename_reaches_every_seat_and_the_rematch_and_history_has_one_person(plain):
    anna, joan = plain.person("Anna"), plain.person("Joan")
    joan.join(table := anna.table("dames", ["Anna", None]), "Joanet")
    table.act("resign")
    rematch = Guest(plain, table.act("rematch")["rematch"], table.token)
    joan.request("PATCH", "/api/me", json={"name": "Jan"})
    assert (names(table), names(rematch)) == (["Anna", "Jan"], ["Jan", "Anna"])
    assert len({seat["person"] for each in anna.me()["tables"] for seat in each["seats"]}) == 2


@pytest.mark.parametrize(
    "change", [{"action": "remove"}, {"action": "rename_member", "name": "Mercè"}]
)
def test_an_old_sheet_that_is_corrected_is_still_its_members(plain, change):
    club = Club(plain, without=["Àvia"])
    edit = sheet_of(club, "Anna", "avia")
    ok(edit("win_outright", seat=0))
    club.act(
        change["action"], member=club.ids["Àvia"], **{k: change[k] for k in change if k == "name"}
    )
    ok(edit("win_outright", seat=1))
    [result] = club.results()
    assert (result["sides"][1][0]["member"], result["places"]) == (club.ids["Àvia"], [2, 1])


def test_a_seat_given_to_someone_else_takes_their_name_and_old_chat_keeps_its_speaker(plain):
    club, pere, rosa = Club(plain), plain.person("Pere"), plain.person("Rosa")
    anna = club.at(club.table("Anna", {"open": True}), "Anna")
    pere.join(anna)
    pere.at(anna).request("POST", "/chat", json={"text": "Marxo"})
    ok(rosa.at(anna).request("POST", "/claim", json=ok(anna.request("POST", "/seats/1/link"))))
    rosa.at(anna).request("POST", "/chat", json={"text": "Hola"})
    anna.act("resign")
    assert club.results()[0]["sides"][1][0]["name"] == "Rosa"
    anna.id = anna.act("rematch")["rematch"]
    assert [(x["name"], x["seat"]) for x in anna.view()["chat"]] == [("Pere", None), ("Rosa", 0)]


def test_no_member_is_added_or_renamed_into_a_duplicate(plain):
    club = Club(plain, ["Pere"], ["Núria"])
    assert refused(club.send("POST", "/members", name="nuria")) == (409, "clubs.name_taken")
    assert club.attempt("rename_member", member=club.ids["Pere"], name="Núria").status_code == 409
    club.devices["Pere"].request("PATCH", "/api/me", json={"name": "Núria"})
    assert [member["name"] for member in club.get()["members"]] == ["Anna", "Pere", "Núria"]


def test_two_entrants_of_one_tournament_are_not_merged(plain):
    club = Club(plain, without=["Pere", "Peret", "Joan"])
    club.tournament().act("leave", entrant=2)
    merge = club.attempt("merge", member=club.ids["Peret"], into=club.ids["Pere"])
    assert refused(merge) == (409, "clubs.merge_entrants")


def test_a_finished_tournament_that_is_continued_pairs_nobody_who_has_gone(plain):
    club = Club(plain, ["Pere"], ["Joan", "Rosa"])
    event = club.tournament(rounds=1)
    for game in event.pair():
        event.enter(game, [1, 2])
    club.devices["Pere"].request("DELETE", "/api/me")
    event.act("plan", rounds=2)
    assert all(1 not in game["entrants"] for game in event.pair())


def test_a_seat_moves_along_a_run_of_rematches_longer_than_the_stack(plain):
    first = plain.table("dames")
    last = Guest(plain, first.id, first.token)
    for _ in range(60):
        last.act("resign")
        last.id = last.act("rematch")["rematch"]
    code, limit = ok(first.request("POST", "/seats/0/link")), sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 120)
    try:
        last.token = ok(Guest(plain, first.id).request("POST", "/claim", json=code))["token"]
    finally:
        sys.setrecursionlimit(limit)
    assert last.view()["you"]["seats"] == [0]


def test_someone_who_comes_back_to_a_waiting_game_plays_their_own_turn(plain):
    plain.settings.bot_pause = 2
    anna = plain.restart().table("dames", [None, "Anna"])
    pere = anna.join("Pere")
    anna.act("stand_in", seat=0)
    plain.wait(600)
    assert not pere.view()["seats"][0]["stand_in"]
    plain.wait(2)
    assert pere.view()["events"] == 0


def test_running_out_of_time_is_not_resigning(plain):
    table = plain.table("dames", clock={"seconds": 5})
    table.step(table.step())
    plain.wait(10)
    assert [seat["timed_out"] for seat in table.view()["seats"]] == [True, False]
    assert not plain.table("dames", clock={"seconds": 5}).act("resign")["seats"][0]["timed_out"]


def test_a_tables_token_reaches_nothing_else_and_goes_with_the_device_that_asked_for_it(plain):
    anna = plain.person("Anna")
    phone = anna.another_device()
    one, other = phone.table("dames"), anna.table("dames")
    assert Device(plain, one.token).request("GET", "/api/me").status_code == 401
    assert Guest(plain, other.id, one.token).view()["you"]["seats"] == []
    anna.request("DELETE", f"/api/me/devices/{anna.me()['devices'][1]['id']}")
    assert [table.view()["you"]["seats"] for table in (one, other)] == [[], [0, 1]]
