from collections import Counter

import pytest

from sobretaula import IllegalMoveError
from sobretaula.locales import LANGUAGES
from sobretaula.parxis import State
from sobretaula.parxis.coach import Coach
from sobretaula.parxis.game import GAME
from sobretaula.parxis.hints import facts
from tests.parxis.playing import random_game, scene


def hint(state, move):
    return Coach().explain(state, move).translate("en", ["Anna", "Pere"])


@pytest.mark.parametrize(
    ("position", "die", "move", "words"),
    [
        (
            "31,50/28,30",
            4,
            "31-35",
            "It gets away from square 31, where 2 rival pieces can capture it.",
        ),
        ("10,50/13", 3, "10-13", "It captures Pere’s piece on 13 and earns 20 steps."),
        ("c7,10/", 1, "c7-goal", "It brings a piece to the goal and earns 10 steps."),
        ("c7,goal,goal,goal/", 1, "c7-goal", "It brings the last piece to the goal."),
        ("10/", 5, "nest-5", "It is the only move. It brings a piece out of the nest."),
        ("67,10/", 3, "67-c2", "It enters the corridor"),
        ("18,20/9", 2, "18-20", "It makes a barrier on 20, with a rival piece close behind."),
        ("20,20,50/18,19", 2, "50-52", "It keeps the barrier on 20, with 2 rival pieces close"),
        ("10,50/", 2, "10-12", "It reaches 12, a safe square."),
        ("7,50/14", 3, "7-10", "It threatens to capture Pere’s piece on 14 with a 4."),
        ("12,50/11", 2, "50-52", "It avoids moving another piece to 14, which one rival piece"),
        ("c1,c2/", 2, "c1-c3", "It leaves the piece 5 steps from the goal."),
    ],
)
def test_a_hint_gives_the_facts_of_the_position(position, die, move, words):
    assert words in hint(scene(position, die), move)


@pytest.mark.parametrize(
    ("position", "why"),
    [
        ("31,30,30/28", "a barrier stands between"),
        ("31,50/26", "a 5 must bring a piece out"),
        ("31,50/25,40,40", "a 6 must open the barrier"),
        ("31,50/25,goal,goal,goal", "a 6 counts 7"),
        ("36,50/33", "the enemy turns into its corridor"),
    ],
)
def test_a_hint_names_no_threat_that_the_rules_forbid(position, why):
    state = scene(position, 1)
    assert "gets away" not in hint(state, state.moves()[0]), why


def test_a_hint_does_not_promise_a_bonus_that_is_lost():
    assert "20" not in hint(scene("60,c1/62", 2), "60-62")


def test_a_hint_is_refused_for_an_illegal_move():
    with pytest.raises(IllegalMoveError):
        hint(scene("10/", 5), "10-15")


def hitters(state, square):
    """How many pieces really capture on a square, found by letting each rival throw each face."""
    text, count = "/".join(map(",".join, state.pieces)), 0
    for seat, own in enumerate(state.pieces):
        waiting = State.start(state.rules, state.players, first=seat, position=text)
        for face in range(1, 7):
            for move in GAME.board(waiting.throw([face]))["moves"]:
                if move["captures"] and move["to"] == str(square):
                    count += 1 if move["from"] == "nest" else own.count(move["from"])
    return count


def test_threats_in_hints_are_borne_out_by_playing_the_throws():
    checked = Counter()
    for state in (s for seed in range(4) for s in random_game(seed) if not s.finished):
        for move in state.moves():
            for fact in facts(state, move):
                assert all(fact.translate(language) for language in LANGUAGES)
                kind, square = fact.key.removeprefix("parxis.hint."), fact.params.get("square")
                if kind == "escapes" and square % 17 != 5:
                    assert hitters(state, square) == fact.params["count"]
                elif kind == "out_of_reach" and checked[kind] < 100:
                    assert hitters(state.play(move), square) == 0
                elif kind == "aims" and checked[kind] < 100:
                    assert hitters(state.play(move), square) > 0
                checked[kind] += 1
    assert min(checked[kind] for kind in ("escapes", "out_of_reach", "aims")) > 50


def test_luck_averages_zero_over_the_faces():
    for state in [state for state in random_game(2) if state.dice_due][::40]:
        assert sum(Coach().luck(state, [face]) for face in range(1, 7)) == pytest.approx(0)


def test_the_face_that_captures_is_the_luckiest():
    luck = {face: Coach().luck(scene("30/33"), [face]) for face in range(1, 7)}
    assert max(luck, key=luck.get) == 3


def test_a_six_that_would_be_the_third_is_no_threat():
    assert "with a 6" in hint(scene("7,50/19", 6), "7-13")
    assert "with a 6" not in hint(scene("7,44/19", 6, "44-50", 6), "7-13")
    assert "with a 6" in hint(scene("7,44/19", 6, "44-50", 6, third_six_penalty=False), "7-13")


def test_a_hopeless_game_still_gets_a_reason_and_not_a_chance():
    assert "%" not in hint(scene("c1,c2/c7,goal,goal,goal", 2), "c1-c3")


@pytest.mark.parametrize(
    ("position", "actions", "move", "words"),
    [
        ("10,50/14", [(1, 3)], "10-11", "With the 3, the same piece can then capture Pere’s piece"),
        ("c4,50/", [(1, 3)], "c4-c5", "With the 3, the same piece can then reach the goal."),
        ("31,50/22,goal,goal,goal", [(6, 1)], "31-37", "square 31, where one rival piece can"),
        ("7,50/23", [(1, 6), "50-51"], "7-13", "Pere’s piece on 23 with dice that add up to 10."),
    ],
)
def test_a_hint_counts_both_dice(position, actions, move, words):
    assert words in hint(scene(position, *actions, dice=2), move)


def test_a_partner_is_no_threat():
    assert "gets away" in hint(scene("31,50//28/", 4), "31-35")
    assert "gets away" not in hint(scene("31,50//28/", 4, team_size=2), "31-35")
