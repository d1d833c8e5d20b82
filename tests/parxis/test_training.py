from dataclasses import replace

import numpy as np
import pytest

from sobretaula.parxis import Rules, State
from sobretaula.parxis.engine import weights
from sobretaula.parxis.engine.network import CURVE_POINTS, LAYERS, evaluate
from sobretaula.parxis.state import position_of
from training.parxis import descent, plain_games, self_play, tempering, train
from training.parxis.courses import COURSES

TEAMS_OF_THREE = replace(COURSES["two_dice_teams"], tables={(6, 3, 6): 1}, quick=1)


def test_the_gradient_is_that_of_the_cross_entropy():
    chance, layers = np.random.default_rng(0), np.zeros(1, LAYERS)[0]
    flat = descent.first_weights(chance)
    network, gradient = descent.as_network(flat), np.zeros_like(flat)
    network["to_partners"] = chance.normal(0, 0.1, network["to_partners"].shape)
    lessons = self_play.play(network, TEAMS_OF_THREE, 1, 0.9, chance)
    batch = np.arange(0, len(lessons), 4)
    descent.add_gradients(network, descent.as_network(gradient), layers, lessons, batch)

    def loss(nudge):
        nudged, total = descent.as_network(flat + nudge), 0
        for lesson in lessons[batch]:
            evaluate(nudged, lesson["position"], layers)
            logs = np.log(np.maximum(layers["chances"], 1e-30))
            total -= lesson["target"] @ logs / lesson["position"]["team_size"]
        return total

    for name in set(network.dtype.names) - {"curve"}:
        nudge = np.zeros_like(flat)
        slope = descent.as_network(gradient)[name]
        descent.as_network(nudge)[name] = 1e-3 * slope / np.linalg.norm(slope)
        assert (loss(nudge) - loss(-nudge)) / 2 == pytest.approx(gradient @ nudge, rel=0.05), name


def test_training_repeats_itself_and_writes_weights_that_load(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "LESSONS_A_ROUND", 2000)
    course = replace(COURSES["usual"], batches=10)
    (first, _), (second, _) = (next(train.train(course, seed=3)) for _ in range(2))
    weights.write(first, tmp_path / "weights.npz")
    assert weights.read(tmp_path / "weights.npz").tobytes() == second.tobytes()


@pytest.mark.parametrize("kind", COURSES)
def test_a_course_teaches_only_the_tables_that_its_network_will_play(kind):
    chance = np.random.default_rng(0)
    for position in (COURSES[kind].any_opening(chance) for _ in range(30)):
        table = int(position["arms"]), 1 + int(position["two_dice"]), int(position["team_size"])
        rules = Rules(**dict(zip(("board", "dice", "team_size"), table, strict=True)))
        assert weights.kind_of(rules) == kind


def test_tempering_blunts_a_network_that_is_too_sure_and_changes_nothing_else():
    shipped = weights.shipped("two_dice")
    course = replace(COURSES["two_dice"], quick=1, games={(4, 1, 2): 100})
    samples = np.concatenate(list(tempering.results(shipped, course, seed=1)))
    sure = descent.as_network(descent.as_weights(shipped))
    sure["from_summary"] *= 2
    sure["from_judgement"] *= 2
    tempered = tempering.temper(sure, np.tile(samples, 8))  # So as to outweigh the prior.

    def boldness(network):
        layers, total = np.zeros(1, LAYERS)[0], 0
        for position in samples["position"]:
            evaluate(network, position, layers)
            total += layers["chances"].max() - 0.5
        return total

    assert boldness(sure) > 1.3 * boldness(shipped)
    assert boldness(tempered) == pytest.approx(boldness(shipped), rel=0.15)
    assert (tempered["inputs"] == sure["inputs"]).all()


def test_tempering_bends_the_chances_of_each_number_of_teams_towards_what_comes_true():
    straight = descent.as_network(descent.as_weights(weights.shipped("teams")))
    straight["curve"], layers = 0, np.zeros(1, LAYERS)[0]
    course = replace(COURSES["teams"], games={(6, 2, 6): 30, (6, 3, 6): 15})
    samples = np.concatenate(list(tempering.results(straight, course, seed=1)))

    def chances(network):
        found = np.zeros_like(samples["won"])
        for row, position in zip(found, samples["position"], strict=True):
            evaluate(network, position, layers)
            row[:] = layers["chances"]
        return found

    truth = descent.as_network(descent.as_weights(straight))
    truth["curve"][1, 3] = 0, 0, 0, -0.1, -0.2, -0.2, 0, 0.2, 0.2, 0.1, 0
    samples["won"], samples["luck"] = chances(truth), 0
    tempered = tempering.temper(straight, np.tile(samples, 8))
    unbent = descent.as_network(descent.as_weights(tempered))
    unbent["curve"] = 0
    misses = [np.abs(chances(n) - samples["won"]).mean() for n in (tempered, unbent, straight)]
    assert misses[0] < min(misses[1:]) / 2
    two_teams, three_teams = tempered["curve"][1, 2:4]
    assert three_teams[4] < 0 < three_teams[7]
    assert np.ptp(two_teams) < np.ptp(three_teams) / 4
    assert chances(tempered).sum(axis=1) == pytest.approx(samples["position"]["team_size"])


@pytest.mark.parametrize("kind", COURSES)
def test_no_shipped_curve_makes_a_better_chance_worse(kind):
    def bent(chance, curve):
        return chance * (1 + np.interp(chance, np.linspace(0, 1, CURVE_POINTS), curve))

    chance = np.linspace(0, 1, 201)
    for curves in weights.shipped(kind)["curve"]:
        for rivals, curve in enumerate(curves[2:], start=1):
            ours, theirs = bent(chance, curve), rivals * bent((1 - chance) / rivals, curve)
            assert (np.diff(ours / (ours + theirs)) > 0).all()


def _plain_games(rules, players, games):
    openings = [position_of(State.start(rules, players))] * games
    network = weights.shipped(weights.kind_of(rules))
    return list(plain_games.play(network, openings, np.random.default_rng(0)))


def test_a_long_game_weighs_about_as_much_in_tempering_as_a_short_one():
    # Four pairs throw about 15 times as often as two players.
    short, long = (
        sum(map(len, _plain_games(*table, games=8)))
        for table in ((Rules(), 2), (Rules(board=8, team_size=2), 8))
    )
    assert short < long < 2.5 * short


def test_luck_averages_nothing_and_explains_most_of_a_result():
    firsts = np.array([game[0] for game in _plain_games(Rules.preset("quick"), 2, games=200)])
    won, luck = firsts["won"][:, 0], firsts["luck"][:, 0]
    assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5
    assert (won - luck).std() < won.std() / 3


def test_every_sample_of_a_plain_game_names_both_partners_as_winners():
    games = _plain_games(Rules(team_size=2, pieces=2), 4, games=10)
    winners = {tuple(np.flatnonzero(game["won"].all(axis=0))) for game in games}
    assert winners == {(0, 2), (1, 3)}
    assert all(game["won"].sum() == 2 * len(game) for game in games)


def test_tempering_alone_rewrites_only_the_sharpness_and_the_curves(tmp_path, monkeypatch):
    shipped = weights.shipped("teams")
    weights.write(shipped, tmp_path / "teams.npz")
    monkeypatch.setitem(COURSES, "teams", replace(COURSES["teams"], games={(4, 2, 4): 10}))
    monkeypatch.setattr("sys.argv", ["train", "teams", "--temper-only", "--out", str(tmp_path)])
    train.main()
    tempered = weights.read(tmp_path / "teams.npz")
    changed = {name for name in shipped.dtype.names if (tempered[name] != shipped[name]).any()}
    assert changed == {"sharpness", "curve"}
