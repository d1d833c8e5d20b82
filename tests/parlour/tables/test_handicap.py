"""A head start for one seat."""

import json

import pytest

from sobretaula import catalog
from sobretaula.core.record import Record
from sobretaula.core.replay import Replay, opening
from sobretaula.core.setup import Handicap, Setup
from tests.serving import Guest


def ahead(seat, size):
    return {"handicap": {"seat": seat, "size": size}}


def started(name, seat, size, players=2, **options):
    game = catalog.game(name)
    setup = Setup(handicap=Handicap(seat, size))
    return Replay.begin(game, game.rules.from_options(options), players, setup).state


def test_points_ahead_count_in_the_total_and_in_the_chances():
    state = started("generala", 1, 40)
    assert state.throw([6, 6, 1, 2, 3]).play("score sixes").totals == (12, 40)
    assert catalog.game("generala").coach().evaluate(state)[1] > 0.7


@pytest.mark.parametrize(
    ("options", "size", "pieces"),
    [
        ({}, 3, ("46", "51", "63", "nest")),
        ({"pieces_out": 1}, 1, ("46", "nest", "nest", "39")),
        ({"preset": "quick"}, 1, ("46", "39")),
    ],
)
def test_pieces_already_out_come_from_the_nest_first(options, size, pieces):
    state = started("parxis", 1, size, **options)
    usual = catalog.game("parxis").start(state.rules, 2, Setup())
    assert [sorted(own) for own in state.pieces] == [sorted(usual.pieces[0]), sorted(pieces)]


@pytest.mark.parametrize("preset", catalog.game("dames").presets)
@pytest.mark.parametrize("seat", [0, 1])
def test_it_is_the_opponent_who_gives_men(preset, seat):
    state = started("dames", seat, 3, preset=preset)
    owners = [owner for _, owner, _ in state.position.pieces(state.rules.board)]
    assert (state.turn, owners.count(seat), owners.count(1 - seat)) == (0, 12, 9)


@pytest.mark.parametrize(
    ("game", "seats", "more", "cause"),
    [
        ("generala", 2, {"start": ahead(2, 20)}, "handicap.seat"),
        ("generala", 2, {"start": ahead(0, 10**9)}, "20, 40, 60"),
        ("generala", 1, {"start": ahead(0, 20)}, "needs an opponent"),
        ("dames", 2, {"start": ahead(0, 1) | {"position": "B:W32:B1"}}, "usual opening"),
        ("parxis", 2, {"start": ahead(0, 3), "rules": {"pieces": 2}}, "no more than 2"),
    ],
)
def test_a_head_start_that_cannot_be_is_refused_with_the_cause(plain, game, seats, more, cause):
    table = {"game": game, "seats": [{"name": name} for name in "AB"[:seats]], **more}
    answer = plain.http.post("/api/tables", json=table)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize(("game", "size"), [("generala", 20), ("parxis", 2), ("dames", 2)])
def test_it_is_recorded_counts_nowhere_and_stays_with_its_player(plain, game, size):
    anna = plain.person("Anna")
    table = anna.table(game, ["Anna", "Pere"], start=ahead(1, size))
    board = table.view()["board"]
    table.act("resign", seat=0)
    record = Record.from_json(json.dumps(table.record()).encode())
    rules = catalog.game(game)
    assert record.version == 3
    assert json.loads(json.dumps(rules.board(opening(rules, record).state))) == board
    assert [listed["practice"] for listed in anna.me()["tables"]] == [True]

    plain.restart()
    again = Guest(plain, table.act("rematch")["rematch"], table.token).view()
    assert again["seats"][again["start"]["handicap"]["seat"]]["name"] == "Pere"


def test_a_game_at_odds_is_exported_with_its_position(plain):
    table = plain.table("dames", start=ahead(0, 2))
    table.step()
    [game] = catalog.pdn().read(table.request("GET", "/pdn").content).games
    assert game.start_fen == started("dames", 0, 2).fen()


@pytest.mark.parametrize(("seat", "totals"), [(2, [0, 20]), (1, [0, 0])])
def test_starting_without_an_open_seat_moves_it_with_its_player(plain, seat, totals):
    table = plain.table("generala", ["Anna", None, "Pere"], start=ahead(seat, 20))
    assert table.act("start")["board"]["totals"] == totals
