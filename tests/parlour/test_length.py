import pytest

from tests.serving import ok


def throws(server, game="parxis", **table):
    return ok(server.http.post("/api/length", json={"game": game} | table))["throws"]


def test_eight_players_with_one_die_need_over_a_thousand_throws(plain):
    assert throws(plain, rules={"board": 8}, players=8) > 1000 > throws(plain) > 100


def test_a_game_with_no_estimate_gives_none(plain):
    assert throws(plain, "dames") is None


@pytest.mark.parametrize("table", [{"players": 5}, {"players": 99}, {"rules": {"team_size": 2}}])
def test_a_table_that_cannot_be_is_refused(plain, table):
    assert plain.http.post("/api/length", json={"game": "parxis"} | table).status_code == 422
