"""Games in which capturing is not forced."""

import random
from dataclasses import replace
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sobretaula import IllegalMoveError
from sobretaula.cli.play.typed import move_in
from sobretaula.core.game import Setup
from sobretaula.core.record import Move, Player, Record, TakeBack
from sobretaula.core.replay import Replay, replay
from sobretaula.dames import Bot, Rules, State, pdn, perft
from sobretaula.dames.coach import Coach
from sobretaula.dames.engine.searcher import Effort, Searcher
from sobretaula.dames.game import GAME
from sobretaula.dames.notation import in_words
from sobretaula.dames.pdn.variations import game_of, tree_of
from sobretaula.parlour.reviews.judge import review
from tests.dames.positions import any_rules, at, legal, played, random_game, scattered

HUFFING = Rules(capture="huff")
EXAMPLE = "B:W18,32:B1,15"
#: Black's due capture, 30x23, lets 27x18x11x2 take three.
SHOT = "B:W20,22,26,27,28,29,31,32:B1,3,4,5,7,10,12,14,15,19,K30"

any_huffing_state = st.builds(
    scattered,
    any_rules.map(lambda rules: replace(rules, capture="huff")),
    st.integers(2, 14),
    st.integers().map(random.Random),
)


def after(fen, *moves, **options):
    state = at(fen, capture="huff", **options)
    for move in moves:
        state = state.play(move)
    return state


def huffs(state):
    return sorted(map(str, state.huffs()))


def record_of(*moves, position=None):
    state, events = GAME.start(HUFFING, 2, Setup(position=position)), []
    for move in moves:
        events.append(Move(seat=state.turn, move=move))
        state = state.play(move)
    return Record(
        version=1,
        game="dames",
        rules=HUFFING.options(),
        players=(Player(name="Anna"), Player(name="Pere")),
        start=Setup(position=position),
        events=tuple(events),
    )


@pytest.mark.parametrize("capture", ["optional", "huff"])
def test_every_step_and_every_whole_chain_is_legal(capture):
    state = at("B:W6,15,27:B1,K32", capture=capture)
    assert legal(state) == ["1-5", "1x10x19", "32-28", "32x23"]
    with pytest.raises(IllegalMoveError, match="go on from 10"):
        state.play("1x10")
    assert huffs(state.play("1x10x19")) == ["huff 32"] * (capture == "huff")


def test_rule_10_a_piece_that_made_the_lapse_is_huffed_where_it_stands():
    assert huffs(after(EXAMPLE, "15-19")) == ["huff 19"]
    assert huffs(after(EXAMPLE, "1-5")) == ["huff 15"]
    assert huffs(after(EXAMPLE, "15x22")) == []


def test_rule_11_a_huff_is_not_a_turn_and_a_move_gives_it_up():
    huffed = after("B:W18,32:B1,14,15", "1-5", "huff 15")
    assert (huffed.turn, huffed.fen(), huffs(huffed)) == (1, "W:W18,32:B5,14", [])
    assert huffs(after(EXAMPLE, "15-19", "32-28")) == []


def test_rule_12_a_player_with_no_other_move_must_huff_and_may_then_be_blocked():
    state = after("B:W5,9:B1,2,6,12", "12-16")
    assert (state.outcome, legal(state)) == (None, ["huff 6"])
    state = after("B:W5,9:B1,2,6,12", "12-16", "huff 6")
    assert (state.outcome, legal(state)) == (None, ["9-6"])
    state = after("B:W9:B1,2,5,K13", "1-6", "huff 13")
    assert (state.outcome.winners, state.outcome.reason) == ((0,), "blocked")


def test_rule_12_huffing_the_last_piece_wins_at_once():
    outcome = after("B:W18:B15", "15-19", "huff 19").outcome
    assert (outcome.winners, outcome.reason) == ((1,), "no_pieces")


def test_rule_13_a_huff_ends_a_quiet_run_and_a_pending_one_puts_off_no_draw():
    fen, lapse = "W:WK28,18:BK4,12", ("28-32", "4-8")
    assert (after(fen, *lapse).quiet, after(fen, *lapse, "huff 8").quiet) == (2, 0)
    drawn = after(fen, *lapse, quiet_moves=1)
    assert (drawn.outcome.reason, drawn.moves()) == ("quiet_moves", ())


@pytest.mark.parametrize(
    ("state", "rule"),
    [
        (at(EXAMPLE), "no_huffing"),
        (after(EXAMPLE), "nothing_to_huff"),
        (after(EXAMPLE, "15-19"), "not_huffable"),
    ],
)
def test_a_refused_huff_names_its_rule(state, rule):
    with pytest.raises(IllegalMoveError) as refusal:
        state.play("huff 1")
    assert refusal.value.reason.key == f"dames.refusal.{rule}"


@given(any_huffing_state)
def test_just_the_moves_that_compulsory_capture_forbids_may_be_huffed(state):
    due = State.from_fen(state.fen(), replace(state.rules, capture="compulsory")).moves()
    for move in state.moves():
        reached = state.play(move)
        assert reached.outcome or bool(reached.huffs()) == (move not in due)
        for huff in reached.huffs():
            missed = reached.missed_by(huff)
            assert missed in due
            has_moved = missed.origin == move.origin
            assert huff.origin == (move.destination if has_moved else missed.origin)


@settings(max_examples=20)
@given(any_huffing_state)
def test_perft_counts_what_moves_lists(state):
    def leaves(state, depth):
        return sum(leaves(state.play(m), depth - 1) for m in state.moves()) if depth else 1

    state = State.from_fen(state.fen(), replace(state.rules, automatic_draws=False))
    for reached in map(state.play, state.moves()[-2:]):
        assert perft(reached, 2) == leaves(reached, 2)


@pytest.mark.parametrize("level", range(1, 6))
def test_every_level_huffs(level):
    state = played(State.start(HUFFING), "11-15 22-18 9-13")
    assert {str(Bot(level, 0.01, seed).choose(state)) for seed in range(5)} == {"huff 15"}


def test_a_gentle_level_sometimes_overlooks_a_capture_and_a_strong_one_does_not():
    state = played(State.start(HUFFING), "11-15 22-18")

    def overlooked(level, tries):
        return sum(not Bot(level, seed=seed).choose(state).captured for seed in range(tries))

    assert 10 < overlooked(1, 100) < 40
    assert overlooked(4, 10) == 0


def test_the_top_level_lapses_rather_than_walk_into_a_shot():
    state = after(SHOT)
    move = Bot(5, 0.05, seed=0).choose(state)
    assert move not in state.due_moves()
    assert Coach().explain(state, Coach().analyse(state)[0].move).key == "dames.hint.lapse"


def test_the_analysis_of_a_pending_huff_has_lines_that_can_be_played():
    states = [state for seed in range(2) for state in random_game(HUFFING, seed) if state.huffable]
    for state in states:
        analyses = Searcher(HUFFING, Effort(2000, tables=False)).analyse(state)
        assert {analysis.move for analysis in analyses} == set(state.moves())
        for analysis in analyses:
            reduce(State.play, analysis.line, state)
    assert len(states) > 5


def test_the_review_blames_the_lapse_and_the_huff_that_was_not_made():
    moves = "11-15", "22-18", "9-13", "huff 15", "18-14", "12-16", "24-19"
    choices = [moment.choice for moment in review(record_of(*moves)).moments]
    assert [choices[n].grade for n in (2, 3)] == ["blunder", "best"]
    assert str(choices[2].allows.reason).startswith("It skips the capture 15x22")
    assert choices[6].best.startswith("huff")


def test_a_huff_is_told_with_its_cause_in_each_language():
    state = after(EXAMPLE, "15-19")
    [told] = GAME.tell_move(state, "huff 19", state.play("huff 19"))
    assert told.translate("en", "AB") == "B huffs the piece on 19, which should have played 15x22."
    line = [state.parse("huff 19"), state.parse("32-28")]
    assert in_words(line).translate("ca") == "bufa 19 32-28"
    assert GAME.board(state)["huffs"] == [{"move": "huff 19", "square": 19, "missed": [15, 22]}]


@pytest.mark.parametrize("typed", ["huff 19", "Bufa 19", "soplar 19", "bufa", "19", "1", "huff c5"])
def test_a_huff_is_typed_in_any_language(typed):
    now = Replay.begin(GAME, HUFFING, 2, Setup(position=EXAMPLE)).after(Move(seat=0, move="15-19"))
    assert (move_in(now, typed), move_in(now, "32 28")) == ("huff 19", "32-28")


def test_taking_back_a_lapse_brings_back_the_huffed_piece():
    record = record_of("15-19", "huff 19", "32-28", position=EXAMPLE)
    assert replay(GAME, record).after(TakeBack(seat=0)).state.fen() == EXAMPLE


def test_a_huff_is_an_action_and_is_seen_only_in_a_game_with_huffing():
    state, encoding = after(EXAMPLE, "15-19"), GAME.encoding(HUFFING)
    assert encoding.action(state, "huff 19") == 13 * 32 + 13
    usual, seen = encoding.observe(at(state.fen()), 1), encoding.observe(state, 1)
    assert (len(usual), seen[:132].tolist()) == (132, usual.tolist())
    assert seen[132:].nonzero()[0].tolist() == [13]


def test_in_pdn_a_huff_shares_the_number_of_the_move_after_it():
    moves = "11-15", "22-18", "9-13", "huff 15", "18-14", "10x17", "24-20", "huff 21", "5-9"
    text = pdn.from_record(record_of(*moves)).to_text()
    assert "1. 11-15 22-18 2. 9-13 huff 15 18-14 3. 10x17 24-20 4. huff 21 5-9 *" in text
    assert "GameType" not in text
    for written in (text, text.rpartition("]")[2].replace(" 3.", " Careless. 3.")):
        [game] = pdn.read(written).games
        assert (game.status, game.moves, game.rules.capture) == ("ok", moves, "huff")
        assert "4. huff 21 5-9" in game_of(tree_of(game)).to_text()
