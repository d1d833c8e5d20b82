"""The baseline opponent: five rules of thumb, as a careful family player would use them.

It takes the first that applies, preferring its most advanced piece, and then the larger die:

1. Capture.
2. Move the most threatened piece that can reach a square with fewer threats.
3. Move an exposed piece to a safe square, the corridor or the goal.
4. Move an exposed piece.
5. Move any piece.

It captures a partner only when it has no other move.
"""

from sobretaula.parxis.board import MOST_STEPS, NEST, SAFE
from sobretaula.parxis.kernel import kernel
from sobretaula.parxis.moves import CHOICES, is_move, piece_of, target_of, victim
from sobretaula.parxis.position import (
    NOBODY,
    PIECES,
    are_partners,
    colour_of,
    is_full,
    square_at,
    step_at,
)
from sobretaula.parxis.snapshot import choices_in
from sobretaula.parxis.state import position_of, snapshot_of

_MOST_THREATS = 32


class Baseline:
    def choose(self, state):
        moves = state.moves()
        if len(moves) == 1:
            return moves[0]
        return moves[choices_in(snapshot_of(state)).index(baseline_choice(position_of(state)))]


@kernel
def baseline_choice(position):
    best, best_merit = NOBODY, -1
    for choice in range(CHOICES):
        if is_move(position, choice):
            origin = position.steps[piece_of(position, choice)]
            merit = _urgency(position, origin, target_of(position, choice)) * MOST_STEPS + origin
            if merit > best_merit:
                best, best_merit = choice, merit
    return best


@kernel
def _urgency(position, origin, target):
    colour = position.mover
    captured = victim(position, colour, target)
    if captured != NOBODY:
        return 0 if are_partners(position, colour, colour_of(captured)) else 4 + _MOST_THREATS
    leaves_pair = is_full(position, square_at(position, colour, origin))
    makes_pair = position.earlier[square_at(position, colour, target)] != NOBODY
    threats = 0 if leaves_pair else _threats(position, origin)
    if threats > (0 if makes_pair else _threats(position, target)):
        return 3 + threats
    if _is_open(position, origin):
        return 2 if _is_open(position, target) else 3
    return 1


@kernel
def _is_open(position, step):
    return NEST < step <= position.last_ring and not SAFE[square_at(position, position.mover, step)]


@kernel
def _threats(position, step):
    """Enemy pieces 1, 2, 3, 4 or 20 behind; or 6 if their nest holds pieces, else 5 or 7.

    With two dice, any that is up to 12 behind, or 20.
    """
    if not _is_open(position, step):
        return 0
    square, threats = square_at(position, position.mover, step), 0
    for piece in range(position.arms * PIECES):
        enemy = colour_of(piece)
        if position.team[enemy] != position.team[position.mover] and position.steps[piece] != NEST:
            behind = step_at(position, enemy, square) - position.steps[piece]
            if position.two_dice:
                threats += 1 <= behind <= 12 or behind == 20
            else:
                by_nest = behind == 6 if position.nested[enemy] else behind in (5, 7)
                threats += by_nest or behind in (1, 2, 3, 4, 20)
    return threats
