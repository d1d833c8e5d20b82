import random

import numpy as np
import pytest

from sobretaula.dames import Rules, State
from sobretaula.dames.bits import BITS, BOARD, each
from sobretaula.dames.engine import inputs, network
from sobretaula.dames.engine.vectors import CEILING
from sobretaula.dames.generator import facing
from sobretaula.dames.rules import PRESETS
from tests.dames.positions import random_game
from training.dames import fitting
from training.dames.samples import SAMPLE


def samples_with(states, target):
    rows = [(*facing(*s.position), s.rules.flags, target(s)) for s in states]
    return np.array(rows, SAMPLE)


def test_training_learns_and_the_compiled_network_computes_what_it_fitted():
    states = [s for rules in PRESETS.values() for s in random_game(rules, 0)]
    samples = samples_with(states, lambda state: 0.8 if len(state.moves()) > 5 else 0.3)
    before = fitting.untrained(np.random.default_rng(0))
    after = fitting.fit(before, np.resize(samples, fitting.BATCH), 30 * fitting.BATCH, 0.02)
    assert fitting.surprise(after, samples) < fitting.surprise(before, samples) / 4
    weights = fitting.rounded(after)
    scores = [network.evaluate(weights, *s.position, s.rules.flags) for s in states]
    misses = abs(scores - network.LOGIT * fitting.log_odds(after, samples))
    assert misses.mean() < network.MAN / 20


def test_each_block_tells_its_eight_squares_apart_and_together_they_cover_the_board():
    covered = 0
    for block in range(len(inputs.BLOCKS)):
        empty = inputs.pattern(0, 0, block)
        digits = {bit: inputs.pattern(1 << bit, 0, block) - empty for bit in each(BOARD)}
        assert sorted(filter(None, digits.values())) == [3**place for place in range(8)]
        assert inputs.pattern(0, BOARD, block) == empty + 3**8 - 1 < inputs.PATTERNS
        covered |= sum(1 << bit for bit, digit in digits.items() if digit)
    assert covered == BOARD


def test_a_composed_position_however_crowded_names_only_rows_that_exist():
    chance = random.Random(0)
    for _ in range(300):
        pieces = chance.getrandbits(BITS) & BOARD | chance.getrandbits(BITS) & BOARD
        own = pieces & chance.choice([chance.getrandbits(BITS), BOARD - 1, 1])
        position = own, pieces ^ own, pieces & chance.choice([0, chance.getrandbits(BITS), BOARD])
        rows = inputs.counts(*position)
        assert 5 * BITS <= rows[0] < rows[1] < rows[2] < rows[3] < rows[4] < inputs.INPUTS


def test_no_position_can_overflow_the_shipped_networks_integers():
    weights = network.shipped()
    by_kind = abs(weights["first"].astype(np.int64)).reshape(inputs.KINDS, inputs.INPUTS, -1)
    assert 127 * len(inputs.BLOCKS) + by_kind.sum(axis=1).max() < 2**15
    second = abs(weights["second"].astype(np.int64)).sum(axis=1) * (CEILING**2 // 2)
    assert (second + abs(weights["second_bias"])).max() < 2**31


@pytest.mark.parametrize("queen", Rules.choices()["queen"])
def test_the_shipped_network_finds_the_start_level_and_three_men_decisive(queen):
    def score(state):
        return network.evaluate(network.shipped(), *state.position, state.rules.flags)

    rules = Rules(queen=queen)
    assert abs(score(State.start(rules))) < network.MAN / 2
    assert score(State.from_fen("B:W24-32:B1-12", rules)) > 2 * network.MAN
    assert score(State.from_fen("W:W24-32:B1-12", rules)) < -2 * network.MAN
