"""What the puzzles of the two dice games share: playing a game, and grading a choice."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any

from sobretaula.core.checks import FACES
from sobretaula.core.game import Game
from training.puzzles.found import Found

Steps = list[str | list[int]]

#: The level that plays the games. Its slips bring about positions like a family's.
_PLAYER = 3
_GRADERS, _TRIES = (1, 2, 3, 4), 5


def choices(game: Game[Any], state: Any, chance: random.Random) -> Iterator[tuple[Any, Steps]]:
    """Play a game out, giving each state with a choice of moves, and the steps that led to it."""
    bot, steps = game.bot(_PLAYER, seed=chance.getrandbits(32)), []
    while not state.outcome:
        if state.dice_due:
            steps.append(chance.choices(FACES, k=state.dice_due))
            state = state.throw(steps[-1])
            continue
        if len(state.moves()) > 1:
            yield state, list(steps)
        steps.append(str(bot.choose(state)))
        state = state.play(steps[-1])


def missed(game: Game[Any], state: Any, best: Any) -> float:
    """The share of their tries in which the lower levels play something else."""
    bots = [game.bot(level, seed=seed) for level in _GRADERS for seed in range(_TRIES)]
    return sum(bot.choose(state) != best for bot in bots) / len(bots)


class Miner(ABC):
    #: How many puzzles, and after how many of one grade or theme no more of it are sought.
    wanted, most_alike = 200, 60

    def mine(self, chance: random.Random, is_wanted: Callable[[Found], bool]) -> Iterator[Found]:
        """The hardest puzzle of one game, if it has any."""
        found = filter(is_wanted, self.candidates(chance))
        yield from sorted(found, key=lambda one: -one.grade)[:1]

    @abstractmethod
    def candidates(self, chance: random.Random) -> Iterator[Found]:
        """Every puzzle of one game."""
