"""The move generator: which pieces may play a die or a bonus, and why the others may not.

`State`, the search and the training all use it. A move is a *choice* of one of the mover's four
pieces and a die, and a set of choices is a byte:

    bit       7   6   5   4       3   2   1   0
    piece     3   2   1   0       3   2   1   0
    plays     the other die       the die, or the bonus

What is said here of the 5 that enters a piece holds for the 6 at a table with ``enter_on=6``.
"""

from sobretaula.parxis.board import NEST, SAFE, START
from sobretaula.parxis.kernel import kernel
from sobretaula.parxis.position import (
    NOBODY,
    PIECES,
    Position,
    are_partners,
    barriers_ahead,
    colour_of,
    is_barrier,
    is_full,
    square_at,
    square_of,
)

AGAIN_FACE = 6
CHOICES = 2 * PIECES

# What stops a piece. They are negative, so that `landing` can give one in place of a step.
IN_GOAL, IN_NEST, START_FULL, START_BARRED, JUST_OPENED, PAST_GOAL, BARRED, FULL = range(-8, 0)
# What a piece that could move must give way to, in the order of `narrowing`.
MUST_ENTER, MUST_OPEN, MUST_CAPTURE = range(1, 4)


@kernel
def count_of(position: Position, colour: int, die: int) -> int:
    """A 6 counts 7 when the nest is empty."""
    return int(position.six_counts if die == AGAIN_FACE and not position.nested[colour] else die)


@kernel
def earns_throw(position: Position, die: int, other_die: int) -> bool:
    """A 6 earns another throw. With two dice, a double takes its place."""
    return bool(die == other_die != 0 if position.two_dice else die == AGAIN_FACE)


@kernel
def aim(position: Position, piece: int, die: int, bonus: int) -> int:
    """The step that a piece on the board would count to. It may be past the goal."""
    step = int(position.steps[piece] + bonus + count_of(position, colour_of(piece), die))
    bounced = int(2 * position.goal - step)
    if position.bounce and not bonus and position.last_ring < bounced < position.goal:
        return bounced
    return step


@kernel
def landing(position: Position, piece: int, die: int, bonus: int) -> int:
    """The step where the piece would land with a die or a bonus, or what stops it."""
    colour, step = colour_of(piece), position.steps[piece]
    if step == position.goal:
        return IN_GOAL
    if step == NEST:
        return _entry(position, colour) if die == position.enter_on else IN_NEST
    if square_of(position, piece) == position.opened and not bonus:
        return JUST_OPENED
    target = aim(position, piece, die, bonus)
    if target > position.goal:
        return PAST_GOAL
    if barriers_ahead(position, piece, bonus + count_of(position, colour, die)):
        return BARRED
    if is_full(position, square_at(position, colour, target)) and target != step:
        return FULL
    return target


@kernel
def _entry(position: Position, colour: int) -> int:
    """A 5 brings a piece out, unless the start square is full and neither piece can be captured."""
    square = square_at(position, colour, START)
    if is_full(position, square) and victim(position, colour, START) == NOBODY:
        return START_FULL
    if is_barrier(position, square) and not position.entry_breaks_barrier:
        return START_BARRED
    return START


@kernel
def can_capture(position: Position, colour: int, piece: int) -> bool:
    """Partners are as enemies, unless the table spares them."""
    if piece == NOBODY or colour_of(piece) == colour:
        return False
    return bool(position.capture_partner or not are_partners(position, colour, colour_of(piece)))


@kernel
def victim(position: Position, colour: int, step: int) -> int:
    """The piece captured by landing on a step, if any.

    That is a lone enemy off the safe squares or, on entering a full start square, the enemy that
    arrived there last.
    """
    square = square_at(position, colour, step)
    earlier, later = int(position.earlier[square]), int(position.later[square])
    if step == START and later != NOBODY:
        if can_capture(position, colour, later):
            return later
    elif SAFE[square]:
        return NOBODY
    return earlier if can_capture(position, colour, earlier) else NOBODY


@kernel
def face_for(position: Position, piece: int, die: int, other_die: int) -> int:
    """Two dice that add up to 5 are a 5 to a piece in the nest."""
    is_entry = die + other_die == position.enter_on and position.steps[piece] == NEST
    return die + other_die if is_entry else die


@kernel
def narrowing(
    position: Position, colour: int, die: int, other_die: int, bonus: int
) -> tuple[int, int, int, int]:
    """The choices that can move, and those left as each duty in turn narrows them."""
    movable = entering = opening = capturing = 0
    must_open = earns_throw(position, die, other_die)
    for first_choice in range(0, CHOICES if 0 < other_die < die else PIECES, PIECES):
        for n in range(PIECES):
            piece, choice = PIECES * colour + n, 1 << (first_choice + n)
            step = landing(position, piece, face_for(position, piece, die, other_die), bonus)
            if step < 0:
                continue
            movable |= choice
            if step == START:
                entering |= choice
            if must_open and is_barrier(position, square_of(position, piece)):
                opening |= choice
            if position.compulsory_capture and victim(position, colour, step) != NOBODY:
                capturing |= choice
        die, other_die = other_die, die
    after_entering = entering or movable
    after_opening = (after_entering & opening) or after_entering
    after_capturing = (after_opening & capturing) or after_opening
    return movable, after_entering, after_opening, after_capturing


# The rest speaks of what the mover has to play now.


@kernel
def dice_in_play(position: Position) -> tuple[int, int]:
    """A bonus comes before any die."""
    return (0, 0) if position.bonus else (int(position.die), int(position.other_die))


@kernel
def piece_of(position: Position, choice: int) -> int:
    return int(PIECES * position.mover + (choice & (PIECES - 1)))


@kernel
def face_played(position: Position, choice: int) -> int:
    die, other_die = dice_in_play(position)
    if choice >= PIECES:
        die, other_die = other_die, die
    return face_for(position, piece_of(position, choice), die, other_die)


@kernel
def target_of(position: Position, choice: int) -> int:
    """The step where a choice lands, or what stops it."""
    piece = piece_of(position, choice)
    return landing(position, piece, face_played(position, choice), position.bonus)


@kernel
def aim_of(position: Position, choice: int) -> int:
    """The step that a player would try to reach with a choice, legal or not."""
    piece = piece_of(position, choice)
    if position.steps[piece] == NEST:
        return START
    return int(
        min(aim(position, piece, face_played(position, choice), position.bonus), position.goal)
    )


@kernel
def is_move(position: Position, choice: int) -> bool:
    """Whether a choice is legal, and the first that gives its move.

    Two pieces on one square give one move. So can two dice, and then it spends the larger.
    """
    if not position.legal >> choice & 1:
        return False
    piece = piece_of(position, choice)
    for other in range(PIECES * position.mover, piece):
        if position.steps[other] == position.steps[piece]:
            return False
    if choice < PIECES:
        return True
    return target_of(position, choice) != target_of(position, choice - PIECES)
