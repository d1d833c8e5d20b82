from dataclasses import replace

import numpy as np
import pytest

from sobretaula.parxis import Rules
from sobretaula.parxis.engine import weights
from sobretaula.parxis.engine.network import LAYERS, evaluate
from training.parxis import descent, self_play, tempering, train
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
    (first, *_), (second, *_) = (next(train.train(course, seed=3)) for _ in range(2))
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
    course = replace(COURSES["two_dice"], quick=1, games={(4, 1, 2): 600})
    lessons = np.concatenate(list(tempering.results(shipped, course, seed=1)))
    sure = descent.as_network(descent.as_weights(shipped))
    sure["from_summary"] *= 2
    sure["from_judgement"] *= 2
    tempered = tempering.temper(sure, np.tile(lessons, 20))  # So as to outweigh the prior.

    def boldness(network):
        layers, total = np.zeros(1, LAYERS)[0], 0
        for position in lessons["position"]:
            evaluate(network, position, layers)
            total += layers["chances"].max() - 0.5
        return total

    assert boldness(sure) > 1.3 * boldness(shipped)
    assert boldness(tempered) == pytest.approx(boldness(shipped), rel=0.15)
    assert (tempered["inputs"] == sure["inputs"]).all()


def test_tempering_bends_the_chances_towards_what_comes_true():
    usual, layers = weights.shipped("usual"), np.zeros(1, LAYERS)[0]
    course = replace(COURSES["usual"], tables={(4, 1, 4): 1}, games={(4, 1, 4): 60})
    lessons = np.concatenate(list(tempering.results(usual, course, seed=1)))

    def chances(network):
        found = np.zeros_like(lessons["outlook"])
        for row, position in zip(found, lessons["position"], strict=True):
            evaluate(network, position, layers)
            row[:] = layers["chances"]
        return found

    truth = descent.as_network(descent.as_weights(usual))
    truth["curve"] = 0, 0.15, 0.2, 0.1, -0.1, -0.2
    lessons["outlook"] = chances(truth)
    tempered = tempering.temper(usual, np.tile(lessons, 20))
    straight = descent.as_network(descent.as_weights(tempered))
    straight["curve"] = 0
    misses = [np.abs(chances(n) - lessons["outlook"]).mean() for n in (tempered, straight, usual)]
    assert misses[0] < min(misses[1:])
    assert tempered["curve"][0, 2] > 0 > tempered["curve"][0, -1]
    assert chances(tempered).sum(axis=1) == pytest.approx(1)
