"""About how long a game lasts, by playing some with a simple rule of thumb."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sobretaula.parxis.board import MOST_STEPS, SAFE
from sobretaula.parxis.kernel import kernel, routine
from sobretaula.parxis.moves import CHOICES, piece_of, target_of, victim
from sobretaula.parxis.position import NOBODY, POSITION, Position, opening, square_at
from sobretaula.parxis.rules import Rules
from sobretaula.parxis.seating import Seating
from sobretaula.parxis.turn import play_unchecked, throw

#: The work of one estimate: a few dozen of the longest games, or hundreds of short ones.
_THROWS = 100_000


@lru_cache(maxsize=1024)
def expected_throws(rules: Rules, players: int) -> int:
    """The mean number of throws in a game. Raises `SetupError` if there can be no such game."""
    seating = Seating.checked(rules, players)
    positions = np.full(2, opening(rules, seating.numbers, seating.numbers[0]), POSITION)
    places = len(seating.teams) - 1 if rules.play_on else 1
    games, throws = _play_games(positions, _dice(), places)
    return round(throws / games) if games else _THROWS


@cache
def _dice() -> NDArray[np.int8]:
    return np.random.default_rng(0).integers(1, 7, (_THROWS, 2), np.int8)


@routine
def _play_games(positions: Any, dice: Any, places: int) -> tuple[int, int]:
    """Play from ``positions[0]`` until the dice run out: the whole games, and their throws."""
    position = positions[1]
    games = throws = placed = 0
    for n in range(len(dice)):
        throw(position, dice[n, 0], dice[n, 1] if position.two_dice else 0)
        while position.legal:
            play_unchecked(position, _plain_choice(position))
        placed += position.winner != NOBODY
        position.winner = NOBODY
        if placed == places:
            games, throws, placed = games + 1, n + 1, 0
            positions[1] = positions[0]
    return games, throws


@kernel
def _plain_choice(position: Position) -> int:
    """Capture, or else reach shelter, or else leave none; with the most advanced piece."""
    best = best_merit = -1
    for choice in range(CHOICES):
        if position.legal >> choice & 1:
            origin, target = position.steps[piece_of(position, choice)], target_of(position, choice)
            merit = 4 * (victim(position, position.mover, target) != NOBODY)
            merit += 1 + _is_sheltered(position, target) - _is_sheltered(position, origin)
            if merit * MOST_STEPS + origin > best_merit:
                best, best_merit = choice, merit * MOST_STEPS + origin
    return best


@kernel
def _is_sheltered(position: Position, step: int) -> bool:
    return bool(step > position.last_ring or SAFE[square_at(position, position.mover, step)])
