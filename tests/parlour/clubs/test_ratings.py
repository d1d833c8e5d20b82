import random
from collections import Counter
from itertools import permutations

import pytest

from sobretaula.parlour.clubs.results import luck
from sobretaula.parlour.clubs.results.ratings import Rating, after_game


def points(sides, places, **known):
    return {member: new.points for member, new in after_game(known, sides, places).items()}


def test_ratings_follow_the_places_and_partners_move_together():
    after = points([["a", "b"], ["c", "d"], ["e", "f"]], [3, 1, 2])
    assert after["c"] == after["d"] > after["e"] == after["f"] > after["a"] == after["b"]
    assert after["c"] > 1500 > after["a"]


def test_a_tie_leaves_equals_equal_and_brings_unequals_closer():
    assert points([["a"], ["b"]], [1, 1]) == {"a": 1500, "b": 1500}
    after = points([["a"], ["b"]], [1, 1], a=Rating(30, 5), b=Rating(20, 5))
    assert 1350 < after["b"] < after["a"] < 1650


@pytest.mark.parametrize("seed", range(5))
def test_among_equals_a_better_place_gains_more_and_the_same_place_the_same(seed):
    chance = random.Random(seed)
    for _ in range(100):
        count, size = chance.randint(2, 8), chance.randint(1, 3)
        sides = [[f"{side}.{n}" for n in range(size)] for side in range(count)]
        places = [chance.randint(1, count) for _ in sides]
        equal = Rating(chance.uniform(10, 40), chance.uniform(1, 8))
        after = after_game({member: equal for side in sides for member in side}, sides, places)
        gains = [(place, after[side[0]].mu) for place, side in zip(places, sides, strict=True)]
        for (place, mu), (other_place, other_mu) in permutations(gains, 2):
            assert place >= other_place or mu > other_mu
            assert place != other_place or mu == pytest.approx(other_mu)


def test_a_win_at_a_large_table_is_worth_one_game():
    eight = points([[name] for name in "abcdefgh"], range(1, 9))
    assert eight["a"] == points([["a"], ["b"]], [1, 2])["a"]


def test_two_who_beat_one_have_still_earned_something():
    after = points([["a", "b"], ["c"]], [1, 2])
    assert after["a"] - 1500 == 1500 - after["c"] > 30


def test_three_wins_in_four_are_worth_about_two_hundred_points():
    ratings = {}
    for game in range(400):
        ratings = after_game(ratings, [["a"], ["b"]], [1, 2] if game % 4 else [2, 1])
        assert game != 0 or ratings["a"].provisional
        assert game < 10 or not ratings["a"].provisional
    assert ratings["a"].points - ratings["b"].points == pytest.approx(200, abs=30)


def reviewed(chance, errors, games):
    return luck.rows(
        luck.Reviewed(member, chance.gauss(0, 0.4), chance.gauss(error, 0.1))
        for member, error in errors.items()
        for _ in range(games)
    )


def test_two_games_name_nobody():
    assert luck.best(reviewed(random.Random(0), {"a": 0.1, "b": 0.9}, 2)) == (None, "too_few")


def test_a_real_gap_in_skill_becomes_sure():
    table = reviewed(random.Random(0), {"a": 0.4, "b": 0.2, "c": 0.5}, 20)
    assert luck.best(table) == ("b", "sure")
    assert [row.member for row in table] == ["b", "a", "c"]


@pytest.mark.parametrize("games", [3, 30])
def test_among_equals_the_word_is_hardly_ever_sure(games):
    chance = random.Random(games)
    said = Counter(luck.best(reviewed(chance, {"a": 0.3, "b": 0.3}, games))[1] for _ in range(300))
    assert said["sure"] <= 9
    assert said["too_close"] >= 225
