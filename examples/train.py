"""Train a small Generala player against Sobretaula's bots: ``python examples/train.py``.

The learner sits at a PettingZoo table opposite level 1. Whenever it has to move, level 4 says
what it would have done, and the learner's weights shift towards that action.
"""

import numpy as np

from sobretaula import generala
from sobretaula.envs import env

LEARNER = "player_0"
LEARNING_RATE = 0.2


def features(observation):
    """The observation, and for each face whether 0, 1 … or 5 dice show it."""
    counts = np.rint(observation[:6] * 5).astype(int)
    return np.concatenate([observation, np.eye(6)[counts].ravel()])


class Policy:
    """A softmax over the legal actions, from one layer of weights."""

    def __init__(self, table):
        inputs = len(features(table.observation_space(LEARNER)["observation"].low))
        self.weights = np.zeros((table.action_space(LEARNER).n, inputs))

    def chances(self, seen):
        logits = self.weights @ features(seen["observation"])
        logits[seen["action_mask"] == 0] = -np.inf
        chances = np.exp(logits - logits.max())
        return chances / chances.sum()

    def learn(self, seen, better_action):
        gradient = -self.chances(seen)
        gradient[better_action] += 1
        self.weights += LEARNING_RATE * np.outer(gradient, features(seen["observation"]))


def play(table, policy, opponent, seed, teacher=None):
    """Play one game, and return the learner's reward and its score."""
    table.reset(seed=seed)
    game = table.unwrapped
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        if terminated or truncated:
            if agent == LEARNER:
                result = reward, game.game_state.totals[0]
            table.step(None)
        elif agent == LEARNER:
            action = policy.chances(seen).argmax()
            if teacher:
                policy.learn(seen, game.action_for(teacher.choose(game.game_state)))
            table.step(action)
        else:
            table.step(game.action_for(opponent.choose(game.game_state)))
    return result


def train(lessons=200, tests=50):
    """The mean reward and the mean score over `tests` games, before training and after it."""
    table = env("generala", players=2)
    policy, opponent, teacher = Policy(table), generala.Bot(1, seed=1), generala.Bot(4, seed=1)
    before = np.mean([play(table, policy, opponent, seed) for seed in range(tests)], axis=0)
    for seed in range(tests, tests + lessons):
        play(table, policy, opponent, seed, teacher)
    after = np.mean([play(table, policy, opponent, seed) for seed in range(tests)], axis=0)
    return before, after


if __name__ == "__main__":
    for when, (reward, score) in zip(("Before", "After"), train(), strict=True):
        print(f"{when}: mean reward {reward:+.2f}, mean score {score:.0f}")
