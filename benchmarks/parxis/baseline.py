"""The baseline opponent: five rules of thumb, as a careful family player would use them.

It takes the first that applies, preferring its most advanced piece:

1. Capture.
2. Move the most threatened piece that can reach a square with fewer threats.
3. Move an exposed piece to a safe square, the corridor or the goal.
4. Move an exposed piece.
5. Move any piece.
"""

from sobretaula.parxis.board import LAST_RING, NEST, SAFE, SQUARE, STEP, STEPS
from sobretaula.parxis.moves import is_move, landing, victim
from sobretaula.parxis.position import COLOUR_COUNT, NOBODY, PIECES, is_full, kernel

_MOST_THREATS = 16


class Baseline:
    def choose(self, state):
        piece = baseline_piece(state._position)
        return next(move for move, walk in state._walks.items() if walk.piece == piece)


@kernel
def baseline_piece(position):
    best, best_merit = NOBODY, -1
    for piece in range(PIECES * position.turn, PIECES * (position.turn + 1)):
        if is_move(position, piece):
            merit = _urgency(position, piece) * STEPS + position.steps[piece]
            if merit > best_merit:
                best, best_merit = piece, merit
    return best


@kernel
def _urgency(position, piece):
    colour, origin = position.turn, position.steps[piece]
    target = landing(position, piece, position.die, position.bonus)
    if victim(position, colour, target) != NOBODY:
        return 3 + _MOST_THREATS
    leaves_pair = is_full(position, SQUARE[colour, origin])
    makes_pair = position.earlier[SQUARE[colour, target]] != NOBODY
    threats = 0 if leaves_pair else _threats(position, colour, origin)
    if threats > (0 if makes_pair else _threats(position, colour, target)):
        return 2 + threats
    if _is_open(colour, origin):
        return 1 if _is_open(colour, target) else 2
    return 0


@kernel
def _is_open(colour, step):
    return NEST < step <= LAST_RING and not SAFE[SQUARE[colour, step]]


@kernel
def _threats(position, colour, step):
    """Enemy pieces 1, 2, 3, 4 or 20 behind; or 6 if their nest holds pieces, else 5 or 7."""
    if not _is_open(colour, step):
        return 0
    threats = 0
    for piece in range(COLOUR_COUNT * PIECES):
        enemy = piece // PIECES
        if enemy != colour and position.steps[piece] != NEST:
            behind = STEP[enemy, SQUARE[colour, step]] - position.steps[piece]
            by_nest = behind == 6 if position.nested[enemy] else behind in (5, 7)
            threats += by_nest or behind in (1, 2, 3, 4, 20)
    return threats
