from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from sobretaula import IllegalMoveError
from sobretaula.generala import Bot, Rules, State
from tests.generala.positions import VARIANTS, after, game

POINTS = Rules(served_generala_wins=False)


@pytest.mark.parametrize("level", range(1, 6))
def test_with_a_seed_a_bot_repeats_itself_in_any_thread(level):
    def play(_):
        return list(game(State.start(players=2), Bot(level, seed=7).choose, 7))

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(play, range(2))
    assert first == second


def test_each_level_gives_up_fewer_points_than_the_last_and_level_5_none():
    def given_up(level):
        bot, lost = Bot(level, seed=level), []

        def choose(state):
            move, values = bot.choose(state), dict(bot.analyse(state))
            lost.append(max(values.values()) - values[move])
            return move

        for seed in range(25):
            list(game(State.start(POINTS, 1), choose, seed))
        return sum(lost) / 25

    losses = [given_up(level) for level in range(1, 6)]
    assert all(worse > better + 1 for worse, better in pairwise(losses))
    assert losses[-1] == 0


@pytest.mark.parametrize("rules", VARIANTS)
def test_every_level_plays_by_the_house_rules(rules):
    bots = [Bot(level, seconds=0.005, seed=level) for level in range(1, 6)]
    *_, end = game(State.start(rules, 5), lambda state: bots[state.turn].choose(state), 5)
    assert end.outcome.reason == "highest_total"


def test_the_analysis_lists_every_move_best_first_with_points_and_chance():
    state = after("66612")
    found = Bot(1).analyse(state)
    assert {one.move for one in found} == set(state.moves())
    assert [one.value for one in found] == sorted((one.win_chance for one in found), reverse=True)
    assert str(found[0].move) == "keep 666"
    assert found[0].expected_points > 162.5


def test_alone_the_value_of_a_move_is_its_expected_total():
    assert all(a.value == a.expected_points for a in Bot().analyse(after("66612", players=1)))
    assert Bot().evaluate(after(players=1)) == (1,)


@pytest.mark.parametrize("state", [after(), after("11111")])
def test_a_bot_cannot_choose_when_there_is_no_move(state):
    assert Bot().analyse(state) == []
    with pytest.raises(IllegalMoveError):
        Bot().choose(state)


@pytest.mark.parametrize("arguments", [{"level": 0}, {"level": 6}, {"seconds": 0}])
def test_a_bot_needs_a_real_level_and_some_time(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        Bot(**arguments)
