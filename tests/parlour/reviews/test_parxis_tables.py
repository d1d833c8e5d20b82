"""Reviews of Parxís: captures allowed, teams and two dice."""

import itertools

import pytest

from sobretaula import catalog
from sobretaula.core.game import Setup
from sobretaula.core.record import Move, Player, Record, Throw
from sobretaula.core.replay import Replay
from sobretaula.parlour.reviews.judge import review
from sobretaula.parlour.studies.positions import imagine
from tests.random_games import random_steps, record_of

PARXIS = catalog.game("parxis")


def test_a_piece_left_in_reach_is_shown_being_captured():
    events = Throw(seat=0, dice=[3], key="0" * 64), Move(seat=0, move="12-15")
    start = Setup(position="12,43,nest,nest/41,nest,nest,nest")
    record = Record(game="parxis", rules={}, players=[Player()] * 2, start=start, events=events)
    choice = review(record).moments[1].choice
    assert choice.best == "43-46"
    assert str(choice.allows.reason).startswith(
        "It lets Player 2 capture the piece on 43 with a 2. The chance of winning falls from"
    )
    assert choice.allows.line == ((2,), "41-43")


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (3, {}),
        (2, {"dice": 2}),
        (4, {"team_size": 2, "dice": 2}),
    ],
)
def test_every_capture_that_a_fault_allows_ends_its_line(players, options):
    start = Replay.begin(PARXIS, PARXIS.rules.from_options(options), players, Setup())
    game = review(record_of(list(itertools.islice(random_steps(start, 1), 70 * players)), 1))
    captures = 0
    for moment in game.moments:
        if not (allows := moment.choice and moment.choice.allows):
            continue
        step = moment.step
        for action in allows.line:
            step = imagine(step.after, action)
        fact = allows.reason.params.get("first")
        if fact and fact.key == "coach.allows.parxis.capture":
            before, walk = step.before.state, step.before.state.walk(step.event.move)
            assert walk.captured == before.colours[moment.step.before.state.moving]
            assert (walk.move.destination, before.moving) == (
                fact.params["square"],
                fact.params["rival"].seat,
            )
            captures += 1
    assert captures


def test_partners_share_one_verdict_on_their_figures_added_up():
    rules = PARXIS.rules.from_options({"team_size": 2, "pieces": 2})
    game = review(record_of(list(random_steps(Replay.begin(PARXIS, rules, 4, Setup()), 2)), 2))
    assert list(game.teams) == [(0, 2), (1, 3)]
    assert game.teams[0, 2].error == pytest.approx(game.players[0].error + game.players[2].error)
    assert game.teams[1, 3].luck == pytest.approx(game.players[1].luck + game.players[3].luck)
    assert game.verdicts[:2] == game.verdicts[2:]
    result = "won" if 0 in game.end.outcome.winners else "lost"
    assert f".{result}" in game.verdicts[0].key
    assert game.verdicts[0].translate("en", "ABCD").startswith("Team A and C ")
