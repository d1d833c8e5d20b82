import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import reduce

import pytest
from hypothesis import given, settings

from sobretaula import IllegalMoveError
from sobretaula.dames import Bot, Rules, State, endgames, perft, probe
from sobretaula.dames.engine.searcher import Effort, Searcher
from sobretaula.dames.rules import PRESETS
from sobretaula.match import RandomBot, play_match
from tests.dames.positions import any_state, at, played, random_game, scattered


def analysed(state, nodes=20_000):
    return Searcher(state.rules, Effort(nodes)).analyse(state)


def can_force_win(state, seat, plies):
    if state.outcome or not plies:
        return bool(state.outcome) and state.outcome.winners == (seat,)
    needed = any if state.turn == seat else all
    return needed(
        can_force_win(state.play(move), seat, plies - (not move.is_huff)) for move in state.moves()
    )


@settings(max_examples=60)
@given(any_state)
def test_analysis_has_every_move_best_first_with_a_line_that_can_be_played(state):
    analyses = analysed(state, 3000)
    assert sorted(str(v.move) for v in analyses) == sorted(map(str, state.moves()))
    assert [v.value for v in analyses] == sorted((v.value for v in analyses), reverse=True)
    for analysis in analyses:
        assert analysis.line[0] == analysis.move
        reduce(State.play, analysis.line, state)
        assert (analysis.value in (0, 1)) == (analysis.proven in (-1, 1))


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules(capture="huff")])
def test_what_a_search_proves_without_tables_the_tables_confirm(rules, shared_cache):
    chance, proofs = random.Random(2), 0
    for state in (scattered(rules, 4, chance, queens=0.3) for _ in range(100)):
        for analysis in Searcher(rules, Effort(10_000, tables=False)).analyse(state):
            if analysis.proven is not None:
                proofs += 1
                assert analysis.proven == -probe(state.play(analysis.move)), state
    assert proofs > 40


def test_a_win_in_three_plies_is_never_missed_under_any_precedence_or_ending():
    chance, wins = random.Random(3), 0
    for _ in range(400):
        options = {name: chance.choice(values) for name, values in Rules.choices().items()}
        state = scattered(Rules(**options), chance.randint(3, 6), chance, queens=0.2)
        if state.moves() and can_force_win(state, state.turn, 3):
            wins += 1
            best = analysed(state)[0]
            assert best.proven == 1
            assert can_force_win(state.play(best.move), state.turn, 2), state
    assert wins > 30


def test_the_side_behind_takes_a_repetition_and_the_side_ahead_avoids_it():
    shuffle = "1-5 32-28 5-1 28-32 1-5 32-28 5-1"
    behind = played(at("B:WK32:BK1,K2,K3,K4,12", "english"), shuffle)
    best = analysed(behind)[0]
    assert (str(best.move), best.proven, best.value) == ("28-32", 0, 0.5)
    ahead = played(at("B:WK32,K31,K30,K29,21:BK1", "english"), shuffle)
    assert str(analysed(ahead)[-1].move) == "28-32"


def test_the_side_ahead_moves_a_man_before_the_quiet_moves_run_out():
    state = at("W:WK32:BK1,K2,K3,K4,12", "english", quiet_moves=1).play("32-28")
    assert str(Bot(4, seed=0).choose(state)) == "12-16"


@pytest.mark.parametrize("preset", PRESETS)
def test_won_endings_are_won_against_the_longest_defence(preset, shared_cache):
    rules, chance = PRESETS[preset], random.Random(4)
    endgames.build(rules)
    states = (scattered(rules, 4, chance, queens=0.8) for _ in range(300))
    won = [state for state in states if state.moves() and probe(state) == 1]
    bot = Bot(5, seconds=0.001, seed=0)
    for state in sorted(won, key=lambda state: analysed(state)[0].score)[:4]:
        winner = state.turn
        while state.outcome is None:
            state = state.play(bot.choose(state))
        assert state.outcome.winners == (winner,)


@pytest.mark.parametrize("level", range(1, 5))
def test_each_level_beats_the_one_below(level):
    below = Bot(level - 1, seed=1) if level > 1 else RandomBot(1)
    match = play_match("dames", [Bot(level, seed=2), below], 20, opening_plies=2)
    assert match.standings[0].share.value >= 0.7


def test_a_seed_repeats_a_bots_choices_and_openings_vary_without_one():
    states = list(random_game(Rules(), 5))
    first, second = Bot(3, seed=7), Bot(3, seed=7)
    assert [first.choose(s) for s in states] == [second.choose(s) for s in states]
    assert len({Bot(4, seed=seed).choose(State.start()) for seed in range(20)}) > 1


def test_a_search_with_no_limit_but_time_comes_back():
    searcher = Searcher(Rules(), Effort(nodes=2**62, seconds=0.01))
    assert searcher.rank(State.start())[0].move in State.start().moves()


def test_one_bot_serves_several_threads_and_several_rules():
    bot = Bot(4)
    states = [state for rules in PRESETS.values() for state in list(random_game(rules, 1))[:15]]
    with ThreadPoolExecutor(4) as pool:
        moves = list(pool.map(bot.choose, states))
    assert all(move in state.moves() for move, state in zip(moves, states, strict=True))


def test_chances_add_up_follow_the_pieces_and_are_final_at_the_end():
    assert Bot(4).evaluate(State.start()) == pytest.approx((0.5, 0.5), abs=0.1)
    for mover in "BW":
        black, red = Bot(4).evaluate(at(f"{mover}:W24-32:B1-12"))
        assert (black > 0.9, black + red) == (True, pytest.approx(1))
    over = State.start().resign(0)
    assert (Bot().evaluate(over), Bot().analyse(over)) == ((0, 1), [])
    with pytest.raises(IllegalMoveError):
        Bot().choose(over)


@pytest.mark.slow
def test_a_second_process_plays_from_the_compiled_cache_and_the_rules_alone_load_no_engine():
    program = (
        "import sys; from sobretaula import dames; state = dames.State.start().play('9-13');"
        "assert 'sobretaula.dames.engine' not in sys.modules;"
        "print(dames.perft(state, 3), dames.Bot(4, seed=1).choose(state))"
    )
    state = State.start().play("9-13")
    expected = f"{perft(state, 3)} {Bot(4, seed=1).choose(state)}"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == expected
