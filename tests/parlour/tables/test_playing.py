"""Turns, dice and resends, on both databases."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from sobretaula import catalog
from sobretaula.core.record import Record
from sobretaula.core.replay import replay
from tests.serving import Guest, ok, refused
from tests.sockets import live, shown

SHORT = {"generala": {"double": False}, "parxis": {"pieces": 1, "pieces_out": 1}, "dames": {}}


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_game_against_the_computer_ends_and_its_record_proves_it(any_plain, game):
    anna = any_plain.table(game, ["Anna", 1], rules=SHORT[game])
    view = anna.play_to_the_end(random.Random(1).choice)
    record = Record.from_json(json.dumps(anna.record()).encode())
    ended = replay(catalog.game(game), record, check_dice=True)
    assert list(ended.outcome.winners) == view["outcome"]["winners"]
    assert all(event.by == ("person", "bot")[event.seat] for event in record.events)
    assert len(ok(anna.request("GET", "/log"))["steps"]) == len(record.events) == view["events"]
    assert refused(anna.attempt("throw")) == (422, "core.game_over")


def test_a_refused_action_says_why_and_changes_nothing(any_plain):
    anna = any_plain.table("dames", ["Anna", None], start={"position": "B:W6,15,27:B1,K32"})
    assert refused(anna.attempt("play", move="32x23")) == (409, "table.not_started")
    pere, before = anna.join("Pere"), anna.view()
    assert Guest(any_plain, anna.id).attempt("play", move="32x23").status_code == 401
    assert Guest(any_plain, anna.id, "guess").attempt("play", move="32x23").status_code == 403
    assert refused(pere.attempt("play", move="32x23")) == (403, "core.not_your_turn")
    assert refused(anna.attempt("play", move="32x23", seq=0)) == (409, "table.stale")
    assert refused(anna.attempt("throw")) == (422, "core.no_throw_due")
    illegal = anna.attempt("play", move="1x10x19")
    assert illegal.status_code == 422
    assert "queen" in illegal.json()["detail"]
    assert anna.view() == before


def test_a_resend_is_answered_and_applied_once_however_late(any_plain):
    anna = any_plain.table("generala")
    first = anna.act("throw", seq=0, id="a", nonce="n")
    assert anna.act("throw", seq=0, id="a", nonce="n") == first
    latest = anna.act("play", move="keep none")
    assert anna.act("throw", seq=0, id="a") == latest
    assert anna.act("throw", seq=latest["seq"], id="a") == latest


def test_two_players_may_choose_the_same_id(any_plain):
    anna = any_plain.table("dames", ["Anna", None])
    pere = anna.join("Pere")
    anna.step(id="1")
    assert pere.step(id="1")["events"] == 2


@pytest.mark.parametrize(("extra", "answered"), [({}, 1), ({"id": "same"}, 8)])
def test_racing_requests_apply_exactly_once(any_server, extra, answered):
    anna = any_server.table("parxis")
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: anna.attempt("throw", seq=0, **extra), range(8)))
    assert sorted(a.status_code for a in answers) == [200] * answered + [409] * (8 - answered)
    assert len(anna.record()["events"]) == 1


def test_a_throw_uses_its_own_nonce_or_the_latest_or_is_unprotected(any_plain):
    anna = any_plain.table("generala")
    assert "nonce" not in anna.act("throw")["last"]["event"]
    anna.act("play", move="keep none", nonce="with-move")
    assert anna.act("throw")["last"]["event"]["nonce"] == "with-move"
    anna.act("play", move="keep none")
    assert anna.act("throw", nonce="own")["last"]["event"]["nonce"] == "own"


def test_a_bot_throws_with_the_nonce_that_a_page_gave_on_arriving(any_server):
    anna = any_server.table("generala", [1, "Anna", None])
    with live(anna, nonce="arrival") as socket:
        assert shown(socket, lambda view: view["nonce"])["seq"] == 0
        anna.join("Pere")
        shown(socket, lambda view: view["throws"])
    throw = anna.record()["events"][0]
    assert (throw["by"], throw["nonce"], throw["nonce_from"]) == ("bot", "arrival", 1)


def test_the_log_gives_frames_for_its_last_dozen_steps_only(any_plain):
    anna = any_plain.table("parxis")
    for _ in range(15):
        view = anna.step()
    whole = ok(anna.request("GET", "/log"))["steps"]
    assert ["frame" in step for step in whole] == [False] * 3 + [True] * 12
    assert whole[-1]["frame"]["board"] == view["board"]
    assert ok(anna.request("GET", "/log?since=10"))["steps"] == whole[10:]


def test_a_socket_shows_each_change_and_chat_and_presence_leave_seq_alone(any_server):
    anna = any_server.table("dames", ["Anna", None])
    pere = anna.join("Pere")
    with live(Guest(any_server, anna.id)) as watcher:
        assert shown(watcher)["watchers"] == 1
        with live(pere):
            assert shown(watcher, lambda view: view["seats"][1]["connected"])["seq"] == 1
        shown(watcher, lambda view: not view["seats"][1]["connected"])
        for _ in range(2):
            said = pere.request("POST", "/chat", json={"text": "<b>'; --", "id": "once"})
            assert said.status_code == 204
        assert (anna.view()["seq"], len(anna.view()["chat"])) == (1, 1)
        anna.step()
        assert shown(watcher, lambda view: view["seq"] == 2)["chat"] == []
    lines = anna.view()["chat"]
    assert [(line["name"], line["text"]) for line in lines] == [("Pere", "<b>'; --")]
    assert pere.request("POST", "/chat", json={"text": "x", "seat": 0}).status_code == 403


def test_my_list_marks_the_tables_that_wait_for_me(plain):
    anna, pere = plain.person("Anna"), plain.person("Pere")
    pere.join(anna.table("generala", ["Anna", None]))
    hers, his = (device.me()["tables"][0] for device in (anna, pere))
    assert (hers["waiting_for_you"], his["waiting_for_you"], his["scores"]) == (True, False, [0, 0])
