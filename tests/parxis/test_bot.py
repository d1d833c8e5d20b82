import random
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from statistics import fmean

import numpy as np
import pytest

from sobretaula import IllegalMoveError
from sobretaula.match import RandomBot, play_match
from sobretaula.parxis import Bot, Rules, State
from sobretaula.parxis.engine import judging, weights
from sobretaula.parxis.engine.network import LAYERS, WIDTH, evaluate
from sobretaula.parxis.engine.rows import sum_rows
from sobretaula.parxis.state import position_of
from tests.parxis.playing import random_game, scene

USUAL_WEIGHTS = weights.FOLDER / "usual.npz"
DILEMMAS = [state for state in random_game(0) if len(state.moves()) > 1]


def test_level_5_takes_a_piece_that_is_nearly_home():
    assert str(Bot().choose(scene("30,10/33,goal,goal,goal", 3))) == "30-33"


def test_level_5_runs_from_two_hunters_to_a_safe_square():
    assert str(Bot().choose(scene("60,12/57,58", 3))) == "60-63"


def test_the_search_sees_a_win_through_two_bonuses():
    # 63-66 captures, the 20 takes the other piece home, and its 10 takes this one.
    move, value = Bot().analyse(scene("56,63,goal,goal/66", 3))[0]
    assert (str(move), value) == ("63-66", 1)


def test_the_search_counts_the_dice_of_the_last_throws():
    # Yellow needs a 1; then red needs a 1, or yellow would try again: 6/11, but for the sixes.
    assert Bot().evaluate(scene("c7/c7", pieces=1))[0] == pytest.approx(6 / 11, abs=0.02)


def test_a_throw_is_worth_the_mean_of_its_faces():
    state = scene("10,30/13,27")
    after = [judging.evaluate(state.throw([face]), 0)[0] for face in range(1, 7)]
    assert judging.evaluate(state, 1)[0] == pytest.approx(fmean(after))


@pytest.mark.parametrize("options", [{}, {"dice": 2}, {"dice": 2, "team_size": 2}])
def test_what_the_search_remembers_is_what_it_would_work_out_again(options):
    state = scene("10,10,30/13,27,27/41,44/60,3", **options)
    after = [state.throw(dice) for dice in product(range(1, 7), repeat=state.dice_due)]
    assert judging.evaluate(state, 1)[0] == pytest.approx(fmean(map(_played_out, after)))


def _played_out(state):
    """Seat 0's chance, asking about one position at a time, so that nothing is remembered."""
    if state.dice_due:
        return judging.evaluate(state, 0)[0]
    return max(_played_out(state.play(move)) for move in state.moves())


def test_the_compiled_sum_of_rows_is_the_plain_one():
    layers, network = np.zeros(1, LAYERS)[0], weights.shipped("teams")
    evaluate(network, position_of(scene("10,30/13,27/41,44/60,3", team_size=2)), layers)
    signals, plain = layers["signals"], np.zeros(WIDTH, np.float32)
    on, strengths, count = (signals[name][0] for name in ("input", "strength", "count"))
    sum_rows(plain, network["inputs"], on, strengths, count)
    assert layers["summary"][0] == pytest.approx(np.maximum(plain, 0), abs=1e-5)
    assert layers["summary"][0].any()


def test_the_same_position_is_worth_the_same_from_either_side_of_the_board():
    mine, yours = scene("10,c2/46,8"), scene("12,42/44,c2", first=1)
    assert Bot().evaluate(mine) == pytest.approx(Bot().evaluate(yours)[::-1], abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_chances_add_up_to_one_and_analysis_lists_every_move_best_first(seed):
    bot = Bot()
    for state in list(random_game(seed))[::-7]:
        chances, found = bot.evaluate(state), bot.analyse(state)
        assert sum(chances) == pytest.approx(1)
        assert len(chances) == state.players
        assert sorted(str(a.move) for a in found) == sorted(map(str, state.moves()))
        assert [a.value for a in found] == sorted((a.value for a in found), reverse=True)
        if found:
            assert (found[0].move, found[0].value) == (bot.choose(state), chances[state.turn])


def test_a_seat_that_resigned_has_no_chance():
    assert Bot().evaluate(scene("10/c7,goal,goal,goal/").resign(1))[1] == 0


def test_playing_on_for_places_the_bot_still_tries():
    state = scene("c7,goal/30,50/33,goal", 1, "c7-goal", 3, pieces=2, play_on=True)
    assert Bot().evaluate(state) == (1, 0, 0)
    best, other = Bot().analyse(state)
    assert (str(best.move), best.value) == ("30-33", 0)
    assert best.next_home > other.next_home


def test_level_1_captures_only_when_it_must():
    assert {str(Bot(1, seed=n).choose(scene("10,20,30/13", 3))) for n in range(30)} == {
        "20-23",
        "30-33",
    }
    assert str(Bot(1).choose(scene("10/13", 3))) == "10-13"


@pytest.mark.parametrize("level", range(1, 6))
def test_a_seeded_bot_repeats_itself_and_leaves_the_shared_randomness_alone(level):
    before = random.getstate()
    first, second = (list(map(Bot(level, seed=7).choose, DILEMMAS[:40])) for _ in range(2))
    assert (first, random.getstate()) == (second, before)


def test_each_level_gives_up_less_than_the_one_below():
    values = [dict(map(tuple, Bot().analyse(state))) for state in DILEMMAS]
    kept = [
        sum(value[bot.choose(state)] for state, value in zip(DILEMMAS * 3, values * 3, strict=True))
        for bot in (Bot(level, seed=1) for level in range(1, 6))
    ]
    assert kept == sorted(set(kept))


def test_the_shipped_network_beats_random_play():
    match = play_match("parxis", [Bot(seed=1, seconds=1e-9), RandomBot(1)], games=40)
    assert match.standings[0].wins >= 36


def test_with_no_time_to_search_it_answers_from_the_network_alone():
    assert Bot(seconds=1e-9).analyse(DILEMMAS[0]) == judging.analyse(DILEMMAS[0], 0)
    assert Bot(seconds=300).analyse(DILEMMAS[0]) == Bot().analyse(DILEMMAS[0])


@pytest.mark.parametrize(
    ("players", "seconds", "depth"), [(2, 0.005, 1), (4, 0.005, 0), (4, 0.02, 1), (4, None, 1)]
)
def test_two_dice_look_ahead_only_where_there_is_time(players, seconds, depth):
    assert judging.depth_for(State.start(Rules(dice=2), players), seconds) == depth


def test_threads_do_not_disturb_each_other():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Bot().analyse, DILEMMAS)) == list(map(Bot().analyse, DILEMMAS))


def test_there_is_nothing_to_choose_while_a_throw_is_due():
    with pytest.raises(IllegalMoveError, match="thrown first"):
        Bot().choose(State.start())


def test_the_weights_stay_under_five_megabytes():
    assert 0 < sum(path.stat().st_size for path in weights.FOLDER.glob("*.npz")) < 5_000_000


def test_missing_weights_are_named(tmp_path):
    with pytest.raises(weights.WeightsError, match=r"missing .*gone\.npz"):
        weights.read(tmp_path / "gone.npz")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:],
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"version https://git-lfs.github.com/spec/v1\n",
    ],
)
def test_damaged_weights_are_refused(tmp_path, damage):
    path = tmp_path / "weights.npz"
    path.write_bytes(damage(USUAL_WEIGHTS.read_bytes()))
    with pytest.raises(weights.WeightsError, match="damaged"):
        weights.read(path)


@pytest.mark.parametrize("bias", [np.zeros(1), np.full(32, np.nan)])
def test_weights_of_another_shape_or_not_numbers_are_refused(tmp_path, bias):
    with np.load(USUAL_WEIGHTS) as arrays:
        np.savez(tmp_path / "weights.npz", **{**arrays, "bias": bias})
    with pytest.raises(weights.WeightsError, match="damaged"):
        weights.read(tmp_path / "weights.npz")
