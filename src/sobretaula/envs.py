"""The games as PettingZoo environments. Needs the extra ``pettingzoo``.

>>> table = env("parxis", players=2, pieces=1)
>>> table.reset(seed=1)
>>> for agent in table.agent_iter():
...     seen, reward, over, cut_short, info = table.last()
...     table.step(None if over or cut_short else seen["action_mask"].argmax())
>>> table.unwrapped.game_state.outcome.reason
'goal'
"""

import random
from typing import Any

import numpy as np

from sobretaula import catalog
from sobretaula.core.checks import is_among
from sobretaula.core.errors import IllegalMoveError, SetupError, quoted
from sobretaula.core.game import Setup
from sobretaula.locales import Message
from sobretaula.match import MAX_MOVES

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("sobretaula.envs needs the extra “pettingzoo”") from error

__all__ = ["env"]

_RENDER_MODES = ["ansi", "human"]


def env(game: str, players: int = 2, *, render_mode: str | None = None, **options: Any) -> Any:
    """An AEC environment for a game, under the house rules in `options`.

    Agents are ``player_0`` and so on. An observation has ``observation`` and ``action_mask``.
    The environment throws the dice, from the seed given to ``reset``. Rewards come at the end:
    the winners share 1 and the others share -1, so partners get the same. Alone, the reward is the
    score.
    """
    return OrderEnforcingWrapper(GameEnv(game, players, render_mode, options))


class GameEnv(AECEnv):  # type: ignore[misc]
    """`game_state` is the library's `State`, so that our bots can take a seat."""

    def __init__(
        self, game: str, players: int, render_mode: str | None, options: dict[str, Any]
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            given, choices = quoted(render_mode), ", ".join(_RENDER_MODES)
            raise SetupError(
                Message("core.unknown_value", name="render_mode", value=given, choices=choices)
            )
        self._game = catalog.game(game)
        rules = self._game.rules.from_options(options)
        self._start = self._game.start(rules, players, Setup())
        self._encoding = self._game.encoding(rules)
        self._dice = random.Random()
        self.metadata = {
            "name": f"sobretaula_{game}_v0",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        actions, shape = self._encoding.actions, self._encoding.observe(self._start, 0).shape
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._dice.seed(int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._played = 0
        # An episode cannot begin at its end, as it would with a first throw that wins outright.
        while (state := self._thrown(self._start)).outcome:
            pass
        self._reach(state)

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(self._encoding.actions, np.int8)
        if seat == self.game_state.turn:
            mask[list(self._moves)] = 1
        return {"observation": self._encoding.observe(self.game_state, seat), "action_mask": mask}

    def step(self, action: Any) -> None:
        """Raises `IllegalMoveError`, and changes nothing, for an action that is masked."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        number = action.item() if isinstance(action, np.ndarray) and action.size == 1 else action
        if not is_among(number, range(self._encoding.actions)) or number not in self._moves:
            raise IllegalMoveError(Message("match.masked_action", action=quoted(action)))
        self._played += 1
        self._reach(self._thrown(self.game_state.play(self._moves[number])))
        if self.render_mode == "human":
            self.render()

    def action_for(self, move: Any) -> int:
        """The action that plays one of `game_state`'s moves."""
        return self._encoding.action(self.game_state, move)

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game_state)
        return str(self.game_state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _thrown(self, state: Any) -> Any:
        while state.outcome is None and state.dice_due:
            state = state.throw([self._dice.randint(1, 6) for _ in range(state.dice_due)])
        return state

    def _reach(self, state: Any) -> None:
        self.game_state = state
        self._moves = {self.action_for(move): move for move in state.moves()}
        self.agent_selection = self.possible_agents[state.turn]
        if state.outcome:
            self.rewards = dict(zip(self.agents, self._final_rewards(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self._played >= MAX_MOVES:
            self.truncations = dict.fromkeys(self.agents, True)

    def _final_rewards(self) -> list[float]:
        winners, players = self.game_state.outcome.winners, self.game_state.players
        if players == 1:
            return [float(sum(self._game.scores(self.game_state) or ()))]
        if len(winners) in (0, players):
            return [0.0] * players
        won, lost = 1 / len(winners), -1 / (players - len(winners))
        return [won if seat in winners else lost for seat in range(players)]
