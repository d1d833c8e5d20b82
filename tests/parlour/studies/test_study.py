"""The analysis board's routes, exports, and the server's workers."""

import json
from datetime import date, timedelta

import pytest

from sobretaula.core.record import Move, Player, Record, Resignation
from sobretaula.dames import pdn
from sobretaula.parlour.studies import files
from tests.serving import ok, refused

RARE = "B:W13,17,29,30:B3,4,8,12"


def analysed(server, position, *moves):
    asked = {"game": "dames", "start": {"position": position}}
    steps = [{"move": move} for move in moves]
    return server.http.post("/api/positions/analysis", json=asked | {"steps": steps})


def test_a_position_live_at_a_table_without_hints_is_not_analysed(plain):
    helped = plain.table("dames", start={"position": RARE}, hints=True)
    fen = helped.act("play", move="12-16")["board"]["fen"]
    assert analysed(plain, fen).is_success
    table = plain.table("dames", start={"position": RARE})
    assert analysed(plain, RARE).is_success
    table.act("play", move="12-16")
    assert refused(analysed(plain, fen)) == (403, "coach.position_is_live")
    assert refused(analysed(plain, RARE, "12-16")) == (403, "coach.position_is_live")
    table.act("resign", seat=0)
    assert analysed(plain, fen).is_success


@pytest.mark.parametrize(
    ("plies", "timer", "freed"), [(1, None, True), (1, 86_400, False), (16, None, False)]
)
def test_a_game_left_in_its_opening_gives_the_position_up(plain, plies, timer, freed):
    table = plain.table("dames", timer=timer)
    *_, view = (table.step(choose=lambda moves: moves[0]) for _ in range(plies))
    plain.clock.passed += 3500
    assert refused(analysed(plain, view["board"]["fen"])) == (403, "coach.position_is_live")
    plain.clock.passed += 200
    assert analysed(plain, view["board"]["fen"]).is_success == freed


def test_a_long_line_is_replayed_and_refused_like_a_short_one(plain):
    asked = {"game": "dames", "rules": {"automatic_draws": False}}
    asked["start"] = {"position": "B:WK32:BK1"}
    steps = [{"move": move} for move in ["1-5", "32-28", "5-1", "28-32"] * 300]

    def played(steps):
        return plain.http.post("/api/positions", json=asked | {"steps": steps})

    assert ok(played(steps))["board"]["fen"] == ok(played(steps[:4]))["board"]["fen"]
    slip = [{"move": "1-2"}]
    assert refused(played(steps + slip)) == refused(played(slip))


def test_a_files_tree_is_read_and_written_back(plain):
    game = ok(plain.http.post("/api/files/tree", content="1. 11-15 (1. 9-14 {Mine.}) 23-19 *"))
    assert [(node["parent"], node["move"]) for node in game["nodes"]] == [
        (-1, ""),
        (0, "11-15"),
        (1, "23-19"),
        (0, "9-14"),
    ]
    text = ok(plain.http.post("/api/files/pdn", json=game))["pdn"]
    assert "1. 11-15 (1. 9-14 {Mine.}) 23-19 *" in text


def test_a_record_keeps_its_names_and_result_through_the_analysis_board():
    events = Move(seat=0, move="11-15"), Resignation(seat=1)
    players = Player(name="Núria"), Player(bot=2)
    record = Record(version=1, game="dames", rules={}, players=players, events=events)
    [game] = json.loads(files.list_games(record.to_json().encode(), None, "ca"))["games"]
    text = json.loads(files.write_tree(files.read_tree(game["pdn"].encode(), None)))["pdn"]
    [saved] = pdn.read(text).games
    assert [player.name for player in saved.players] == list(record.names("ca"))
    assert game["result"] == saved.result == "1-0"


@pytest.mark.parametrize(
    "body",
    [
        "not JSON",
        json.dumps({"nodes": []}),
        json.dumps({"nodes": [{"parent": -1, "move": ""}, {"parent": 1, "move": "9-14"}]}),
        json.dumps({"nodes": [{"parent": -1, "move": ""}], "tags": {'a"] [b': "c"}}),
    ],
)
def test_what_is_no_tree_is_refused(plain, body):
    answer = plain.http.post("/api/files/pdn", content=body)
    assert refused(answer) == (422, "server.field.invalid")


def test_a_tables_pdn_has_the_day_when_it_was_laid(plain):
    text = plain.table("dames").request("GET", "/pdn").text
    days = date.today(), date.today() - timedelta(days=1)
    assert any(f'[Date "{day:%Y.%m.%d}"]' in text for day in days)
