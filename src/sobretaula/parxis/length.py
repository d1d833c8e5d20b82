"""About how long a game lasts, by playing some with a rule of thumb as careful as level 3."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sobretaula.parxis.board import ARM, NEST, SAFE
from sobretaula.parxis.kernel import kernel, routine
from sobretaula.parxis.moves import CHOICES, piece_of, target_of, victim
from sobretaula.parxis.position import (
    NOBODY,
    POSITION,
    Position,
    are_partners,
    colour_of,
    opening,
    square_at,
)
from sobretaula.parxis.rules import Rules
from sobretaula.parxis.seating import Seating
from sobretaula.parxis.turn import CAPTURE_BONUS, play_unchecked, throw

#: An estimate stops at whichever comes first. The throws are a few dozen of the longest games.
_THROWS, _GAMES = 100_000, 400
#: No open square is quite safe: an extra throw or a bonus reaches further than one throw.
_UNSEEN_HUNTERS = 0.25
_FACES = 6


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
    return np.random.default_rng(0).integers(1, _FACES + 1, (_THROWS, 2), np.int8)


@routine
def _play_games(positions: Any, dice: Any, places: int) -> tuple[int, int]:
    """Play from ``positions[0]`` for long enough: the whole games, and their throws."""
    position = positions[1]
    games = throws = placed = 0
    for n in range(len(dice)):
        throw(position, dice[n, 0], dice[n, 1] if position.two_dice else 0)
        while position.legal:
            play_unchecked(position, _careful_choice(position))
        placed += position.winner != NOBODY
        position.winner = NOBODY
        if placed == places:
            games, throws, placed = games + 1, n + 1, 0
            positions[1] = positions[0]
        if games == _GAMES:
            break
    return games, throws


@kernel
def _careful_choice(position: Position) -> int:
    """The move that gains most steps by capturing a rival, and leaves fewest at risk."""
    best, best_merit = NOBODY, 0.0
    for choice in range(CHOICES):
        if position.legal == 1 << choice:
            return choice
        if position.legal >> choice & 1:
            piece, target = piece_of(position, choice), target_of(position, choice)
            merit = _steps_at_risk(position, piece, position.steps[piece])
            merit -= _steps_at_risk(position, piece, target)
            prey = victim(position, position.mover, target)
            if prey != NOBODY and not are_partners(position, position.mover, colour_of(prey)):
                merit += CAPTURE_BONUS
            if best == NOBODY or merit > best_merit:
                best, best_merit = choice, merit
    return best


@routine
def _steps_at_risk(position: Position, piece: int, step: int) -> float:
    """How many steps the piece may expect to lose by standing there."""
    own = colour_of(piece)
    square = square_at(position, own, step)
    if not NEST < step <= position.last_ring or SAFE[square]:
        return 0.0
    for other in (position.earlier[square], position.later[square]):
        if other != piece and colour_of(other) == own:
            return 0.0
    hunters = 0
    for _ in range(2 * _FACES if position.two_dice else position.six_counts):
        square = square - 1 if square > 1 else ARM * position.arms
        for other in (position.earlier[square], position.later[square]):
            hunters += (other != NOBODY) & (colour_of(other) != own)
    return step * (hunters + _UNSEEN_HUNTERS) / _FACES
