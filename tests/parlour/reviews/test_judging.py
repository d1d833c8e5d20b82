import itertools
import statistics

import pytest

from sobretaula import catalog, generala
from sobretaula.core.game import Setup
from sobretaula.core.record import Move, Player, Record, Resignation, TakeBack, Throw
from sobretaula.core.replay import Replay
from sobretaula.parlour.reviews.judge import review
from tests.random_games import random_record, random_steps, record_of

GENERALA, PARXIS = catalog.game("generala"), catalog.game("parxis")
#: Black can take two pieces by way of 19, or by way of 17 and be taken in turn.
FORK = "B:W14,15,22,24,31:B1,4,10"


def random_game(game, seed, players=2, most=None, **options):
    start = Replay.begin(game, game.rules.from_options(options), players, Setup())
    return record_of(list(itertools.islice(random_steps(start, seed), most)), seed)


def dames(*events, position=None):
    players = [Player(name="Anna"), Player(name="Pere")]
    start = Setup(position=position)
    return Record(game="dames", rules={}, players=players, start=start, events=events)


@pytest.mark.parametrize("seed", range(12))
def test_alone_the_total_is_the_optimal_mean_plus_luck_less_error(seed):
    variants = [{}, {"double": False}, {"in_order": True}, {"rethrow_all_is_served": True}]
    options = {"served_generala_wins": False} | variants[seed % len(variants)]
    [player] = review(random_game(GENERALA, seed, players=1, **options)).players
    mean = generala.expected_score(generala.Rules(**options))
    assert player.error > 0
    assert player.total == pytest.approx(mean + player.luck - player.error, abs=1e-6)


def test_parxis_luck_averages_zero_over_many_games():
    games = [review(random_game(PARXIS, seed, pieces=2)) for seed in range(40)]
    lucks = [player.luck for game in games for player in game.players]
    spread = statistics.stdev(lucks)
    assert spread > 0.1
    assert abs(statistics.fmean(lucks)) < 3 * spread / len(lucks) ** 0.5


@pytest.mark.parametrize("name", catalog.GAMES)
def test_chances_add_up_to_one_and_end_with_the_winners(name):
    game = review(random_record(catalog.game(name)))
    assert all(sum(moment.values) == pytest.approx(1, abs=1e-4) for moment in game.moments)
    winners = game.end.outcome.winners or (0, 1)
    shares = [(seat in winners) / len(winners) for seat in (0, 1)]
    assert game.moments[-1].values == pytest.approx(shares)
    assert all(moment.choice.loss >= 0 for moment in game.moments if moment.choice)
    assert all(verdict.translate("ca") for verdict in game.verdicts)


def test_dames_has_no_luck_and_a_blunder_shows_the_better_move():
    game = review(dames(Move(seat=0, move="10x17x26"), position=FORK))
    choice = game.moments[0].choice
    assert (choice.best, choice.grade) == ("10x19x28", "blunder")
    assert choice.reason is not None
    assert [(p.luck, p.error) for p in game.players] == [(0, choice.loss), (0, 0)]


def test_nobody_is_blamed_for_a_stand_ins_move():
    game = review(dames(Move(seat=0, move="10x17x26", by="timer"), position=FORK))
    anna = game.players[0]
    assert (anna.error, anna.choices, anna.grades) == (0, 0, {"stand_in": 1})
    assert anna.stand_in_error > 0
    assert game.verdicts[0].key == "coach.verdict.stand_in"


def test_nobody_is_praised_for_a_forced_move():
    game = review(dames(Move(seat=0, move="10x17"), position="B:W14,30,31,32:B10,1"))
    assert game.players[0].grades == {"forced": 1}
    assert game.verdicts[0].key == "coach.verdict.no_choice"


def test_a_move_taken_back_is_not_judged():
    events = Move(seat=0, move="10x17x26"), TakeBack(seat=0), Move(seat=0, move="10x19x28")
    game = review(dames(*events, position=FORK))
    assert [moment.choice.grade for moment in game.moments] == ["best"]


def test_a_served_generala_that_ends_the_game_is_all_luck():
    throw = Throw(seat=0, dice=[4] * 5, key="0" * 64)
    game = review(random_game(GENERALA, 1, most=1).model_copy(update={"events": [throw]}))
    assert game.players[0].luck == pytest.approx(1 - game.values[0], abs=0.01)
    assert game.verdicts[0].key == "coach.verdict.one_throw"


def test_resigning_a_level_game_is_said_to_be_that():
    keys = [verdict.key for verdict in review(dames(Resignation(seat=1))).verdicts]
    assert keys == ["coach.verdict.conceded", "coach.verdict.resigned"]


def test_progress_rises_to_one():
    told = []
    review(random_game(GENERALA, 2, most=8), told.append)
    assert told == [step / 8 for step in range(1, 9)]
