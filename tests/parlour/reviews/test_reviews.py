"""Reviews, opened files and analysis, over HTTP."""

import json

import pytest

from tests.serving import eventually, ok, refused

FORK = {"position": "B:W14,15,22,24,31:B1,4,10"}
PDN = b'[Black "Anna"]\n[GameType "21"]\n1. 11-15 {The usual.} 23-19 *\n\n1. 11-15 11-16 *\n'


def made(server, review_id):
    def ready():
        answer = server.http.get(f"/api/reviews/{review_id}")
        return answer.status_code != 202 and ok(answer)

    return eventually(ready)


def review_of(table):
    return made(table.server, ok(table.request("POST", "/review"))["id"])


def test_a_finished_game_is_reviewed_and_its_figures_are_in_the_history(any_plain):
    table = any_plain.table("generala", ["Anna"], rules={"served_generala_wins": False})
    total = table.play_to_the_end()["board"]["totals"][0]
    review = review_of(table)
    [anna] = review["players"]
    assert total == pytest.approx(162.455423 + anna["luck"] - anna["error"])
    history = ok(any_plain.http.post("/api/history", json={"ids": [table.id, "unknown"]}))
    assert history["reviews"] == {table.id: {"unit": "points", "over": True, "players": [anna]}}


def test_a_table_without_hints_is_reviewed_only_once_over(plain):
    table = plain.table("dames")
    assert refused(table.request("POST", "/review")) == (403, "coach.not_until_over")
    table.act("resign", seat=0)
    assert review_of(table)["over"]


def test_a_review_follows_a_game_that_has_gone_on(plain):
    table = plain.table("dames", hints=True)
    for plies in (1, 2):
        table.step()
        assert len(review_of(table)["moments"]) == plies


def test_a_review_is_kept_through_a_restart(start_server):
    server = start_server()
    table = server.table("dames", start=FORK, hints=True)
    table.act("play", move="10x17x26")
    review = review_of(table)
    server.restart()
    kept = server.http.get(f"/api/reviews/{table.id}")
    assert (kept.status_code, kept.json()) == (200, review)


def test_another_move_is_tried_in_the_place_of_one_played_after_a_take_back(plain):
    table = plain.table("dames", start=FORK, hints=True)
    table.act("play", move="10x19x28")
    table.act("take_back", seat=0)
    table.act("play", move="10x17x26")
    [moment] = review_of(table)["moments"]
    assert moment["choice"]["better"]["options"]["10x19x28"] == {"loss": 0, "grade": "best"}

    def attempt(move, event=moment["index"]):
        path = f"/api/reviews/{table.id}/attempts"
        return plain.http.post(path, json={"event": event, "move": move})

    assert ok(attempt("10x28"))["event"]["move"] == "10x19x28"
    assert attempt("10-6").status_code == 422
    assert refused(attempt("10x28", event=3)) == (404, "coach.no_such_event")


def test_a_downloaded_record_opens_again_under_one_link(any_plain):
    table = any_plain.table("dames", start=FORK)
    table.act("play", move="10x17x26")
    file = table.request("GET", "/record").content
    first, again = (ok(any_plain.http.post("/api/files/review", content=file)) for _ in "12")
    assert first == again
    assert made(any_plain, first["id"])["moments"][0]["choice"]["grade"] == "blunder"
    assert any_plain.http.get(f"/api/reviews/{first['id']}/record").content == file


def test_a_record_with_changed_dice_or_from_a_newer_version_is_refused(plain):
    table = plain.table("generala")
    table.step()
    record = table.record()

    def opened(record):
        return plain.http.post("/api/files/review", content=json.dumps(record))

    assert refused(opened(record | {"version": 99})) == (422, "core.record.newer")
    dice = record["events"][0]["dice"]
    dice[0] = dice[0] % 6 + 1
    assert opened(record).status_code == 422


def test_a_pdn_file_lists_its_games_and_a_bad_one_says_why(plain):
    good, bad = ok(plain.http.post("/api/files/games", content=PDN))["games"]
    assert (good["moves"], good["comments"]) == (["11-15", "23-19"], {"1": "The usual."})
    assert bad["moves"] == ["11-15"]
    assert bad["pdn"].endswith("1. 11-15 11-16 *\n")
    assert bad["message"]
    review_id = ok(plain.http.post("/api/files/review", content=good["pdn"]))["id"]
    assert made(plain, review_id)["seats"][0]["name"] == "Anna"
    too_big = plain.http.post("/api/files/games", content=PDN * 20_000)
    assert refused(too_big) == (413, "coach.pdn_too_big")


def test_a_position_is_analysed_best_move_first(plain):
    def analysed(position):
        asked = {"game": "dames", "start": {"position": position}}
        return plain.http.post("/api/positions/analysis", json=asked)

    best, other = ok(analysed(FORK["position"]))["moves"]
    assert (best["move"], best["line"][0], other["move"]) == ("10x19x28", "10x19x28", "10x17x26")
    assert best["value"] > other["value"]
    assert ok(analysed("B:W18:B14"))["moves"][0]["proven"] == 1
    assert refused(analysed("B:W5,6,10:B1")) == (422, "core.game_over")
