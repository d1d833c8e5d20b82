"""The move generator: which pieces may play a die or a bonus, and why the others may not.

`State`, the search and the training all use it. A move is just the piece that makes it.
"""

from sobretaula.parxis.board import GOAL, LAST_RING, NEST, SAFE, SQUARE, START
from sobretaula.parxis.position import (
    NOBODY,
    PIECES,
    Position,
    barriers_ahead,
    colour_of,
    is_barrier,
    is_full,
    kernel,
    square_of,
)

ENTRY_FACE, AGAIN_FACE = 5, 6

# What stops a piece. They are negative, so that `landing` can give one in place of a step.
IN_GOAL, IN_NEST, START_FULL, START_BARRED, PAST_GOAL, BARRED, FULL = range(-7, 0)
# What a piece that could move must give way to.
FREE, MUST_ENTER, MUST_OPEN, MUST_CAPTURE = range(4)


@kernel
def count_of(position: Position, colour: int, die: int) -> int:
    """A 6 counts 7 when the nest is empty."""
    return int(position.six_counts if die == AGAIN_FACE and not position.nested[colour] else die)


@kernel
def aim(position: Position, piece: int, die: int, bonus: int) -> int:
    """The step that a piece on the board would count to. It may be past the goal."""
    step = int(position.steps[piece] + bonus + count_of(position, colour_of(piece), die))
    bounced = 2 * GOAL - step
    if position.bounce and not bonus and LAST_RING < bounced < GOAL:
        return bounced
    return step


@kernel
def landing(position: Position, piece: int, die: int, bonus: int) -> int:
    """The step where the piece would land with a die or a bonus, or what stops it."""
    colour, step = colour_of(piece), position.steps[piece]
    if step == GOAL:
        return IN_GOAL
    if step == NEST:
        return _entry(position, colour) if die == ENTRY_FACE else IN_NEST
    target = aim(position, piece, die, bonus)
    if target > GOAL:
        return PAST_GOAL
    if barriers_ahead(position, colour, step, bonus + count_of(position, colour, die)):
        return BARRED
    if is_full(position, SQUARE[colour, target]) and target != step:
        return FULL
    return target


@kernel
def _entry(position: Position, colour: int) -> int:
    """A 5 brings a piece out, unless two of ours already fill the start square."""
    square = SQUARE[colour, START]
    if is_full(position, square) and victim(position, colour, START) == NOBODY:
        return START_FULL
    if is_barrier(position, square) and not position.entry_breaks_barrier:
        return START_BARRED
    return START


@kernel
def victim(position: Position, colour: int, step: int) -> int:
    """The piece captured by landing on a step, if any.

    That is a lone enemy off the safe squares or, on entering a full start square, the enemy that
    arrived there last.
    """
    square = SQUARE[colour, step]
    earlier, later = int(position.earlier[square]), int(position.later[square])
    if step == START and later != NOBODY:
        if colour_of(later) != colour:
            return later
    elif SAFE[square]:
        return NOBODY
    return earlier if colour_of(earlier) != colour else NOBODY


@kernel
def legal_pieces(position: Position, colour: int, die: int, bonus: int) -> int:
    """Bit n is set if the colour's nth piece may play the die or the bonus."""
    return _choices(position, colour, die, bonus)[-1]


@kernel
def duty(position: Position, piece: int) -> int:
    """The rule that holds back a piece of the mover's that has somewhere to land, or `FREE`."""
    choices = _choices(position, position.turn, position.die, position.bonus)
    for rule in (MUST_ENTER, MUST_OPEN, MUST_CAPTURE):
        if not choices[rule] >> (piece % PIECES) & 1:
            return rule
    return FREE


@kernel
def _choices(position: Position, colour: int, die: int, bonus: int) -> tuple[int, int, int, int]:
    """The pieces that can move, and those left as each duty in turn narrows the choice."""
    movable = entering = opening = capturing = 0
    for n in range(PIECES):
        piece = PIECES * colour + n
        step = landing(position, piece, die, bonus)
        if step < 0:
            continue
        movable |= 1 << n
        if step == START:
            entering |= 1 << n
        if die == AGAIN_FACE and is_barrier(position, square_of(position, piece)):
            opening |= 1 << n
        if position.compulsory_capture and victim(position, colour, step) != NOBODY:
            capturing |= 1 << n
    after_entering = entering or movable
    after_opening = (after_entering & opening) or after_entering
    after_capturing = (after_opening & capturing) or after_opening
    return movable, after_entering, after_opening, after_capturing


@kernel
def is_move(position: Position, piece: int) -> bool:
    """Whether a piece of the mover's may play now. Two on one square give one move."""
    if not position.legal >> (piece % PIECES) & 1:
        return False
    for other in range(piece - piece % PIECES, piece):
        if position.steps[other] == position.steps[piece]:
            return False
    return True
