"""A verdict agrees with the figures under it."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sobretaula import catalog
from sobretaula.core.game import Setup
from sobretaula.core.protocols import Outcome
from sobretaula.core.record import Move
from sobretaula.core.replay import Replay, Step
from sobretaula.locales import LANGUAGES, Message
from sobretaula.parlour.reviews.judge import Choice, Moment, Review


def reviewed(figures, winners, name="generala", **options):
    """A game of one moment for each seat, with its luck and its error."""
    game = catalog.game(name)
    start = Replay.begin(game, game.rules.from_options(options), len(figures), Setup())
    end = replace(start, ruling=None if winners is None else Outcome(tuple(winners), "time"))
    values = (1 / len(figures),) * len(figures)
    moments = [
        Moment(
            Step(start, Move(seat=seat, move="a"), end),
            values,
            luck,
            Choice("a", "b", "good", {"b": 0.0, "a": error}, None),
        )
        for seat, (luck, error) in enumerate(figures)
    ]
    return Review(start, values, tuple(moments))


def said(game):
    return [verdict.translate("en", "ABCD") for verdict in game.verdicts]


def claims(message):
    """The parts of its keys, such as "better_dice"."""
    nested = (claims(part) for part in message.params.values() if isinstance(part, Message))
    return set(message.key.split(".")).union(*nested)


@pytest.mark.parametrize(
    ("winner", "sentences"),
    [
        (
            (0.3, 0.1),
            [
                "A won on both counts: better dice and better play.",
                "B lost on both counts: worse dice and worse play.",
            ],
        ),
        (
            (0.3, 0.4),
            [
                "A won thanks to the dice, in spite of playing worse.",
                "B played better, and lost to the dice.",
            ],
        ),
        (
            (-0.3, 0.1),
            [
                "A won by playing better, and against the dice.",
                "B had the better dice, and lost through errors.",
            ],
        ),
        (
            (0.01, 0.1),
            [
                "A won by playing better: the dice were about even.",
                "B lost through errors: the dice were about even.",
            ],
        ),
    ],
)
def test_better_means_more_luck_or_less_error_and_worse_the_opposite(winner, sentences):
    assert said(reviewed([winner, (0.0, 0.2)], [0])) == sentences


def test_beating_the_mean_of_the_rivals_is_not_being_better():
    game = reviewed([(-0.032, 0.2), (0.092, 0.5), (-0.4, 0.1)], [0])
    assert said(game) == [
        "A won, with dice that did not stand out and play that did not stand out.",
        "B had the better dice, and lost through errors.",
        "C played better, and lost to the dice.",
    ]


def test_a_loser_in_the_middle_is_set_beside_the_winner():
    game = reviewed([(0.4, 0.2), (0.1, 0.2), (-0.4, 0.5)], [0])
    assert said(game)[1] == "B lost. A had more luck."


@pytest.mark.parametrize(
    ("figures", "sentence"),
    [
        ([(0.361, 0.0), (-0.12, 0.053), (-0.165, 0.015)], "B lost. A had more luck."),
        ([(0.492, 0.107), (0.049, 0.134), (-0.02, 0.101)], "B lost. A had more luck."),
        ([(-0.07, 0.0), (-0.193, 0.373), (-0.028, 0.52)], "B lost. A gave less away in errors."),
        (
            [(0.3, 0.0), (0.0, 0.25), (-0.1, 0.1)],
            "B lost. A had more luck, and gave less away in errors.",
        ),
    ],
)
def test_a_loser_is_told_the_larger_gap_to_the_winner(figures, sentence):
    assert said(reviewed(figures, [0]))[1] == sentence


def test_a_winner_is_not_said_to_owe_it_to_the_lesser_gap():
    game = reviewed([(0.1, 0.0), (0.05, 0.2), (-0.6, 0.0)], [0])
    assert said(game)[0] == "A won, with better dice and play that did not stand out."


FIGURE = st.integers(0, 12).map(lambda steps: steps * 0.007)


@settings(max_examples=300)
@given(st.lists(st.tuples(FIGURE, FIGURE), min_size=2, max_size=6), st.data())
def test_every_claim_holds_against_every_rival(figures, data):
    seats = range(len(figures))
    winners = data.draw(st.none() | st.sets(st.sampled_from(seats), max_size=2).map(sorted))
    game, made = reviewed(figures, winners), Counter()
    for seat, verdict in enumerate(game.verdicts):
        assert all(verdict.translate(language) for language in LANGUAGES)
        (luck, error), told = figures[seat], claims(verdict)
        made.update(told)
        for rival_luck, rival_error in figures[:seat] + figures[seat + 1 :]:
            holds = {
                "better_dice": luck > rival_luck,
                "worse_dice": luck < rival_luck,
                "even_dice": abs(luck - rival_luck) < 0.02,
                "better_play": error < rival_error,
                "worse_play": error > rival_error,
                "even_play": abs(error - rival_error) < 0.02,
                "won": seat in (winners or ()),
                "lost": bool(winners) and seat not in winners,
            }
            assert all(holds[claim] for claim in told & holds.keys())
        if "behind" in told:
            winners_luck, winners_error = figures[verdict.params["winner"].seat]
            assert "play" in told or winners_luck > luck
            assert "dice" in told or winners_error < error
        if "lost" in told and len(winners) == 1 and not told & {"plain", "in_spite", "both"}:
            luck_gap, error_gap = figures[winners[0]][0] - luck, error - figures[winners[0]][1]
            assert told & {"dice", "worse_dice"} or error_gap >= luck_gap
            assert told & {"play", "worse_play"} or luck_gap >= error_gap
    assert max(made["better_dice"], made["better_play"], made["worse_dice"]) <= 1
