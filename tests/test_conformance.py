"""What every game must do, whatever its rules."""

import json
import pickle
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter
from rich.cells import cell_len

from sobretaula import IllegalMoveError, InvalidMoveError, SobretaulaError, catalog
from sobretaula.core.game import Setup
from sobretaula.core.record import Record
from sobretaula.core.replay import replay
from sobretaula.locales import LANGUAGES
from tests.random_games import random_start, random_steps, record_of

SEEDS = range(8)


@pytest.fixture(scope="module", params=catalog.GAMES)
def game(request):
    return catalog.game(request.param)


@pytest.fixture(scope="module")
def games(game):
    return [list(random_steps(random_start(game, seed), seed)) for seed in SEEDS]


@pytest.fixture(scope="module")
def states(games):
    """A spread of states from every game, with its first and last."""
    return [
        state
        for steps in games
        for state in (
            *(step.before.state for step in steps[:: len(steps) // 15 | 1]),
            steps[-1].after.state,
        )
    ]


def successors(state):
    if state.dice_due:
        return [state.throw([3] * state.dice_due)]
    return [state.play(move) for move in state.moves()]


def test_random_play_ends_with_an_outcome_that_can_be_told(game, games):
    for steps in games:
        end = steps[-1].after.state
        assert (list(end.moves()), end.dice_due) == ([], 0)
        assert set(end.outcome.winners) <= set(range(end.players))
        assert end.outcome.reason in game.endings
        told = game.tell_outcome(end.outcome, end.turn)
        assert all(told.translate(tongue) for tongue in LANGUAGES)


def test_either_dice_are_due_or_there_are_moves(games):
    for step in (step for steps in games for step in steps):
        assert bool(step.before.state.dice_due) != bool(step.before.state.moves())


def test_playing_never_changes_a_state(game, states):
    for state in states:
        copy, board = pickle.loads(pickle.dumps(state)), game.board(state)
        first = successors(state)
        with suppress(IllegalMoveError):
            state.resign(state.turn)
        assert (state, game.board(state), successors(state)) == (copy, board, first)


def test_a_board_is_exactly_of_its_stated_type(game, states):
    typed = TypeAdapter(game.board_type)
    for board in map(game.board, states):
        assert typed.validate_python(board, strict=True) == board


def test_every_seat_is_in_one_team(game, states):
    for state in states:
        teams = game.teams(state.rules, state.players)
        assert sorted(seat for team in teams for seat in team) == list(range(state.players))


def test_a_state_cannot_be_assigned_to(states):
    for name in ("turn", "outcome", "rules"):
        with pytest.raises((AttributeError, TypeError)):
            setattr(states[0], name, None)


def test_states_are_compared_hashed_and_pickled_by_value(states):
    for state in states:
        copy = pickle.loads(pickle.dumps(state))
        assert (copy, hash(copy), successors(copy)) == (state, hash(state), successors(state))
        assert state not in successors(state)


def test_a_moves_text_plays_that_move_and_no_other(states):
    for state in states:
        texts = [str(move) for move in state.moves()]
        assert len(set(texts)) == len(texts)
        for move, text in zip(state.moves(), texts, strict=True):
            assert state.play(text) == state.play(move) == state.play(f"  {text.upper()} ")


def test_a_move_of_another_position_is_refused_with_a_reason_and_changes_nothing(game, states):
    texts = sorted({str(move) for state in states for move in state.moves()})
    refusals = 0
    for state in states[::3]:
        copy, legal = pickle.loads(pickle.dumps(state)), successors(state)
        for text in ["", "nonsense", *texts[:: len(texts) // 40 | 1]]:
            try:
                assert state.play(text) in legal
            except SobretaulaError as error:
                refusals += isinstance(error, ValueError)
                assert all(error.reason.translate(tongue) for tongue in LANGUAGES)
        assert (state, game.board(state)) == (copy, game.board(copy))
    assert refusals > 100


def test_only_the_dice_that_are_due_can_be_thrown(states):
    for state in states:
        for dice in ([], [1] * (state.dice_due + 1)):
            with pytest.raises(IllegalMoveError):
                state.throw(dice)
        for face in (0, 7, 1.0, "1", True, None) if state.dice_due else ():
            with pytest.raises(InvalidMoveError):
                state.throw([face] * state.dice_due)


def test_an_ending_is_final(games):
    for steps in games:
        end = steps[-1].after.state
        move = next(s.before.state.moves()[0] for s in steps if s.before.state.moves())
        for act, argument in ((end.play, move), (end.throw, [1]), (end.resign, 0)):
            with pytest.raises(IllegalMoveError):
                act(argument)


def test_resigning_a_game_of_two_gives_it_to_the_other(game):
    start = game.start(game.rules(), 2, Setup())
    for seat in (0, 1):
        outcome = start.resign(seat).outcome
        assert (outcome.winners, outcome.reason) == ((1 - seat,), "resignation")


def test_a_record_replays_to_the_same_state(game, games):
    for seed, steps in zip(SEEDS, games, strict=True):
        record = Record.from_json(record_of(steps, seed).to_json().encode())
        assert replay(game, record, check_dice=True).state == steps[-1].after.state


def test_every_step_can_be_told_in_every_language(games):
    for step in (step for steps in games for step in steps):
        told = {message.translate(tongue) for message in step.tell() for tongue in LANGUAGES}
        assert told
        assert not any("{" in sentence for sentence in told)


def test_a_state_draws_itself_for_a_page_a_notebook_and_a_terminal(game, states):
    names = ["Maria de les Neus Puigdomènech i Vilalta", "高文龙" * 13, "[bold]<b>", "Joan"]
    for state in states[::2]:
        assert json.loads(json.dumps(game.board(state))) == game.board(state)
        assert ElementTree.fromstring(state._repr_svg_()).tag.endswith("svg")
        assert str(state).count("\n") >= 7
        for tongue in LANGUAGES:
            rows = game.draw(state, (2 * names)[: state.players], tongue).plain.split("\n")
            assert len(rows) <= 19
            assert max(map(cell_len, rows)) <= 80


def test_every_legal_move_has_an_action_of_its_own(game, states):
    for state in states:
        encoding = game.encoding(state.rules)
        actions = {encoding.action(state, move) for move in state.moves()}
        assert len(actions) == len(state.moves())
        assert all(0 <= action < encoding.actions for action in actions)
        seen = encoding.observe(state, state.turn)
        assert 0 <= seen.min() <= seen.max() <= 1


def test_every_move_has_a_reason_that_can_be_sent_and_read(game, games):
    coach = game.coach()
    for steps in games[:4]:
        for state in (step.before.state for step in steps[:: len(steps) // 25 | 1]):
            for move in state.moves()[:4]:
                reason = coach.explain(state, move)
                assert json.loads(json.dumps(reason.to_json()))["key"] == reason.key
                assert not any("{" in reason.translate(tongue) for tongue in LANGUAGES)


@pytest.mark.parametrize("level", [1, 5])
def test_a_bot_chooses_and_values_the_legal_moves(game, games, level):
    bot = game.bot(level, seconds=0.01, seed=1)
    for state in (step.before.state for step in games[0][:: len(games[0]) // 6 | 1]):
        assert sum(bot.evaluate(state)) == pytest.approx(1, abs=1e-4)
        if state.moves():
            moves, values = zip(*bot.analyse(state), strict=True)
            assert bot.choose(state) in state.moves()
            assert sorted(map(str, moves)) == sorted(map(str, state.moves()))
            assert list(values) == sorted(values, reverse=True)


PIECES = [
    "0", "1", "5", "11", "15", "32", "33", "68", "007", "١", "²", "-", "x", ":", ",", "/", ".",
    "K", "W", "B", "c3", "nest", "goal", "keep", "score", "none", "full",
]  # fmt: skip
TYPING = st.text() | st.lists(st.sampled_from([*PIECES, " ", "\n", "9" * 5000])).map("".join)


@given(text=TYPING)
def test_any_text_is_a_move_or_a_position_or_one_of_our_errors(game, games, text):
    state = next(step.before.state for step in games[0] if step.before.state.moves())
    with suppress(SobretaulaError):
        assert state.play(text) in successors(state)
    with suppress(SobretaulaError):
        assert game.start(game.rules(), 2, Setup(position=text)).players == 2
