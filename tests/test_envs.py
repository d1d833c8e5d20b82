import runpy

import pytest
from pettingzoo.test import api_test, seed_test

from scripts.programs import ROOT
from sobretaula import IllegalMoveError, catalog
from sobretaula.envs import env

TABLES = [(name, 2) for name in catalog.GAMES] + [("generala", 1), ("parxis", 4)]


def play_out(table, seed):
    """Every agent's reward after a game of first legal actions."""
    table.reset(seed=seed)
    rewards = {}
    for agent in table.agent_iter():
        seen, rewards[agent], over, cut_short, _ = table.last()
        table.step(None if over or cut_short else seen["action_mask"].argmax())
    return [rewards[agent] for agent in table.possible_agents]


# PettingZoo warns of a dictionary with a mask in every game but its own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.parametrize(("game", "players"), TABLES)
def test_pettingzoos_own_tests_pass(game, players):
    api_test(env(game, players), num_cycles=150)
    seed_test(lambda: env(game, players), num_cycles=50)


@pytest.mark.parametrize(("game", "players"), [*TABLES[:3], ("parxis", 3)])
def test_the_winners_gain_what_the_others_lose(game, players):
    table = env(game, players)
    rewards = play_out(table, seed=3)
    winners = table.unwrapped.game_state.outcome.winners
    assert tuple(seat for seat, reward in enumerate(rewards) if reward > 0) == winners
    assert sum(rewards) == pytest.approx(0)


@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
def test_partners_with_two_dice_on_a_large_board_are_rewarded_together():
    table = env("parxis", 6, preset="quick", board=6, team_size=3)
    api_test(table, num_cycles=30)
    assert play_out(table, seed=3) in ([1 / 3, -1 / 3] * 3, [-1 / 3, 1 / 3] * 3)


def test_alone_the_reward_is_the_score_and_the_seed_fixes_it():
    table = env("generala", players=1, served_generala_wins=False)
    assert play_out(table, 1) == list(table.unwrapped.game_state.totals) == play_out(table, 1)
    assert len({play_out(table, seed)[0] for seed in range(5)}) > 1


def test_only_the_mover_has_actions_and_they_are_the_legal_moves():
    table = env("dames", preset="spanish", render_mode="ansi")
    table.reset()
    state = table.unwrapped.game_state
    legal = table.observe("player_0")["action_mask"].nonzero()[0]
    assert set(legal) == set(map(table.unwrapped.action_for, state.moves()))
    assert not table.observe("player_1")["action_mask"].any()
    assert (state.rules.board, table.render()) == ("spanish", str(state))


@pytest.mark.parametrize("action", [0, -1, 10**9, None, "11-15", [1]])
def test_a_masked_action_is_refused_and_changes_nothing(action):
    table = env("dames")
    table.reset()
    before = table.unwrapped.game_state
    with pytest.raises(IllegalMoveError):
        table.step(action)
    assert table.unwrapped.game_state is before


def test_an_endless_game_is_cut_short(monkeypatch):
    monkeypatch.setattr("sobretaula.envs.MAX_MOVES", 4)
    assert play_out(env("dames"), 0) == [0, 0]


def test_an_unknown_option_is_refused_by_name():
    with pytest.raises(ValueError, match="huffing"):
        env("dames", huffing=True)


def test_the_training_example_learns_to_score():
    example = runpy.run_path(str(ROOT / "examples" / "train.py"))
    (_, score_before), (_, score_after) = example["train"](lessons=15, tests=5)
    assert score_after > score_before + 10
