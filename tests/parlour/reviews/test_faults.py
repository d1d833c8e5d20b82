"""What a review says of a bad move, and of how a game ended."""

import pytest

from sobretaula import catalog, generala
from sobretaula.core.critic import Rating, tell_fall
from sobretaula.core.record import Move, Player, Record, Resignation, Throw, Timeout
from sobretaula.dames import State
from sobretaula.dames.coach import Coach
from sobretaula.parlour.reviews.judge import open_game, review
from sobretaula.parlour.reviews.judge.grades import FAULTS, grade_of
from sobretaula.parlour.studies.positions import imagine
from tests.random_games import random_record

FAR_BEHIND = "B:W21-32:B1,2,3,9,10,14,15"


def of_pdn(text, preset="traditional"):
    return review(open_game(text.encode(), preset=preset)[0])


def alone(*events):
    rules = {"served_generala_wins": False}
    return review(Record(game="generala", rules=rules, players=[Player()], events=events))


def throw(*dice):
    return Throw(seat=0, dice=dice, key="0" * 64)


def test_a_man_given_away_is_named_with_the_reply_that_takes_it():
    choice = of_pdn("1. 9-14 23-19 2. 12-16 19x12 *").moments[2].choice
    assert choice.grade == "blunder"
    assert (str(choice.allows.reason), choice.allows.line) == (
        "It loses a piece to 19x12.",
        ("19x12",),
    )


def test_giving_away_two_more_men_when_far_behind_is_a_mistake():
    choice = of_pdn(f'[FEN "{FAR_BEHIND}"] 1. 14-18 *').moments[0].choice
    assert choice.loss < 0.05
    assert choice.grade == choice.grades["14-18"] == "mistake"
    assert str(choice.allows.reason) == "It loses 2 pieces to 23x14x5."


def test_halving_a_small_chance_is_a_fault():
    game = review(Record(game="parxis", rules={}, players=[Player()] * 2)).start
    assert grade_of(Rating("a", 0.008), Rating("b", 0.02), game) == "inaccuracy"
    assert grade_of(Rating("a", 0.488), Rating("b", 0.5), game) == "good"


def test_a_played_move_is_worth_what_the_position_after_it_turned_out_to_be():
    game = of_pdn("1. 11-15 22-18 2. 15x22 25x18 3. 8-11 29-25 4. 4-8 24-20 *", "english")
    values = game.values
    for moment in game.moments:
        assert values[moment.seat] - moment.choice.loss == pytest.approx(moment.values[moment.seat])
        values = moment.values


@pytest.mark.parametrize("result", ["1-0", "0-1", "1/2-1/2"])
def test_a_files_bare_result_is_not_called_a_resignation_or_an_agreement(result):
    game = of_pdn(f"1. 11-15 23-19 {result}")
    ending = game.end.tell_outcome()
    told = " ".join(map(str, [*game.verdicts, *game.moments[-1].tell(), ending]))
    assert "file" in told
    assert "resign" not in told and "agree" not in told
    assert game.end.outcome.winners == {"1-0": (0,), "0-1": (1,)}.get(result, ())


def test_running_out_of_time_is_not_called_a_resignation():
    record = Record(game="parxis", rules={}, players=[Player()] * 2, events=[Timeout(seat=0)])
    keys = [verdict.key for verdict in review(record).verdicts]
    assert keys == ["coach.verdict.out_of_time", "coach.verdict.won_on_time"]


def test_a_resigned_solo_games_figures_add_up():
    moves = (
        Move(seat=0, move="keep 1", by="timer"),
        throw(1, 1, 2, 3),
        Move(seat=0, move="score ones"),
    )
    more = [
        event
        for n in generala.Rules().boxes[1:6]
        for event in (throw(1, 2, 2, 4, 6), Move(seat=0, move=f"score {n}"))
    ]
    game = alone(throw(1, 2, 3, 4, 5), *moves, *more, Resignation(seat=0))
    [own] = game.players
    mean = generala.expected_score(game.start.rules)
    assert min(own.unplayed, own.error, own.stand_in_error) > 0
    assert own.total == pytest.approx(
        mean + own.luck - own.error - own.stand_in_error - own.unplayed
    )
    assert f"Stopping early gave up another {round(own.unplayed, 1):g}." in str(game.verdicts[0])


def test_breaking_up_a_served_straight_says_what_was_in_hand():
    allows = alone(throw(1, 2, 3, 4, 5), Move(seat=0, move="keep 1")).moments[1].choice.allows
    assert str(allows.reason).startswith("It gives up a sure 25 points in “Straight”. The expected")
    assert len(allows.line[0]) == 4
    assert allows.line[-1].startswith("score")


def test_a_wasted_box_is_shown_by_a_later_throw_that_would_have_filled_it():
    game = alone(throw(1, 2, 3, 4, 5), Move(seat=0, move="score sixes"))
    *throws, last = game.moments[1].choice.allows.line
    assert throws == [(1, 6, 6, 6, 1), "keep 1666", (6,)]
    assert last == "score poker"


@pytest.mark.parametrize("name", catalog.GAMES)
def test_every_fault_says_what_it_allows_in_a_line_that_can_be_played(name):
    record = random_record(catalog.game(name))
    length = 16 if name == "dames" else 200
    game = review(record.model_copy(update={"events": record.events[:length]}))
    faults = [moment for moment in game.moments if moment.choice and moment.choice.grade in FAULTS]
    assert faults
    for moment in faults:
        reason, line = moment.choice.allows
        assert all(reason.translate(language) for language in ("ca", "es", "en"))
        reached = moment.step.after
        for action in line:
            reached = imagine(reached, action).after
        if reason.key == "coach.allows.dames.pieces":
            before, after = (
                state.position.of(moment.seat).bit_count()
                - state.position.of(1 - moment.seat).bit_count()
                for state in (moment.step.before.state, reached.state)
            )
            assert before - after == reason.params["count"]


def test_a_fall_is_never_told_as_one_to_nothing_or_between_equal_figures():
    assert str(tell_fall(0.4, 0.25)) == "The chance of winning falls from 40% to 25%."
    assert "%" not in str(tell_fall(0.02, 0.004)) + str(tell_fall(0.024, 0.016))


@pytest.mark.parametrize("fen", ["B:WK14,K15,K23:BK1", "B:W10,13,14,15,17,18,19,22,23:B1,2"])
def test_a_hint_in_a_lost_position_gives_no_chance_of_nothing(fen):
    coach, state = Coach(), State.from_fen(fen)
    for verdict in coach.analyse(state):
        assert "%" not in str(coach.explain(state, verdict.move))
