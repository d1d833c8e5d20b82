"""Draws and take-backs, on both databases."""

import pytest

from tests.serving import refused


@pytest.fixture
def pair(any_plain):
    anna = any_plain.table("dames", ["Anna", None])
    return anna, anna.join("Pere")


def test_a_draw_needs_the_other_player_and_stands_through_ones_own_move(pair):
    anna, pere = pair
    anna.act("offer_draw")
    assert refused(anna.attempt("accept")) == (409, "table.no_offer")
    assert anna.step()["offer"] == {"id": 1, "kind": "draw", "seat": 0, "waiting_for": [1]}
    outcome = pere.act("accept")["outcome"]
    assert (outcome["winners"], outcome["reason"]) == ([], "agreed_draw")


def test_moving_on_declines_an_offer(pair):
    anna, pere = pair
    anna.step()
    anna.act("take_back")
    assert pere.step()["offer"] is None
    assert pere.attempt("accept").status_code == 409


def test_a_move_is_taken_back_only_with_consent(pair):
    anna, pere = pair
    start = anna.view()["board"]
    assert refused(anna.attempt("take_back")) == (422, "core.nothing_to_take_back")
    moved = anna.step()
    assert moved["can_take_back"] == [0]
    anna.act("take_back")
    assert pere.act("decline")["board"] == moved["board"]
    anna.act("take_back")
    assert pere.act("accept")["board"] == start
    assert [event["type"] for event in anna.record()["events"]] == ["move", "take_back"]


def test_the_computer_lets_a_move_be_taken_back(any_plain):
    anna = any_plain.table("dames", ["Anna", 1])
    start = anna.view()["board"]
    anna.step()
    anna.wait(lambda view: view["events"] == 2)
    assert anna.act("take_back")["board"] == start


@pytest.mark.parametrize(
    ("position", "status"),
    [("B:W32:B1,2,3,4,5,6,7,8", "over"), ("B:W25,26,27,28,29,30,31,32:B1", "playing")],
)
def test_the_computer_takes_a_draw_only_when_it_is_not_winning(any_plain, position, status):
    anna = any_plain.table("dames", ["Anna", 3], start={"position": position})
    anna.act("offer_draw")
    assert anna.wait(lambda view: not view["offer"])["status"] == status


def test_dice_games_have_no_agreed_draw(any_plain):
    assert refused(any_plain.table("parxis").attempt("offer_draw")) == (422, "core.no_agreed_draw")
