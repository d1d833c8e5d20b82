"""The one move generator, compiled, which `State`, search, endgame tables and training share.

A position is ``own, other, queens, side``: the pieces of the player to move, those of the
opponent, the queens of both, and the mover's seat. A move is one integer::

    bits 0-5     origin
    bits 6-11    destination
    bits 12-36   captured squares 5 to 29, as nothing on an edge can be jumped

Lists of moves are written into `out` from `start`, and the functions return where they end.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sobretaula.core.jit import compiled
from sobretaula.dames.bits import (
    BOARD,
    DIRECTIONS,
    FIRST_ROW,
    LAST_ROW,
    count,
    lowest,
    step,
    turned,
)
from sobretaula.dames.flags import (
    FLYING_QUEEN,
    LONG_QUEEN,
    MOST_PIECES,
    OPTIONAL,
    OPTIONAL_WHEN_THREATENED,
    PRECEDENCE,
    QUEEN_FIRST,
    THEN_QUALITY,
    THEN_QUEEN,
    UNFORCED,
)

Moves: TypeAlias = NDArray[np.int64]

#: Room for the moves of any position. A game has a few dozen; a composed problem, hundreds.
MAX_MOVES = 4096
MOVE_BITS = 37
#: More steps than fit on a board. Captures leave room for them, so that they need no check.
_MAX_STEPS = 256

#: For the small functions of the hot path: always inlined, and with no reference counting.
inlined = compiled(_nrt=False, forceinline=True, no_cfunc_wrapper=True)


@inlined
def origin_of(move: int) -> int:
    return move & 63


@inlined
def destination_of(move: int) -> int:
    return move >> 6 & 63


@inlined
def captured_by(move: int) -> int:
    return move >> 12 << 5 & BOARD


@inlined
def forward(side: int) -> tuple[int, int]:
    return (-4, -5) if side else (4, 5)


@inlined
def facing(own: int, other: int, queens: int, side: int) -> tuple[int, int, int]:
    """The position as the mover sees it: as if the mover were the first player."""
    return (turned(own), turned(other), turned(queens)) if side else (own, other, queens)


@inlined
def after(own: int, other: int, queens: int, side: int, move: int) -> tuple[int, int, int]:
    """``own, other, queens`` for the opponent, who is now to move. The move is not checked."""
    origin, destination = 1 << origin_of(move), 1 << destination_of(move)
    captured = captured_by(move)
    crowning_row = FIRST_ROW if side else LAST_ROW
    queen = destination if queens & origin else destination & crowning_row
    return other ^ captured, own ^ origin | destination, queens & ~(origin | captured) | queen


@inlined
def slide(squares: int, direction: int, empty: int, far: int) -> int:
    """The empty squares reached in a direction: the next one, or all in a row if `far`."""
    reached = front = step(squares, direction) & empty
    while far and front:
        front = step(front, direction) & empty
        reached |= front
    return reached


@inlined
def jump(at: int, direction: int, prey: int, empty: int, reach: int) -> tuple[int, int]:
    """The piece that can be jumped in a direction, and where the jumper can land: maybe nowhere.

    `reach` is the flags for a queen, and 0 for a man.
    """
    if reach & LONG_QUEEN:
        at |= slide(at, direction, empty, reach & LONG_QUEEN)
    victim = step(at, direction) & prey
    return victim, slide(victim, direction, empty, reach & FLYING_QUEEN)


@inlined
def capturers(own: int, other: int, queens: int, side: int, flags: int) -> int:
    """The mover's pieces that can capture."""
    empty = BOARD ^ (own | other)
    found = 0
    for direction in forward(side):
        found |= own & step(other & step(empty, -direction), -direction)
    if own & queens:
        for direction in DIRECTIONS:
            line = other & step(empty, direction)
            if flags & LONG_QUEEN:
                line |= slide(line, direction, empty, flags & LONG_QUEEN)
            found |= own & queens & step(line, direction)
    return found


@inlined
def precedence(move: int, queens: int, flags: int) -> int:
    """A capture's rank. Only those of the highest rank may be played."""
    by_queen = queens >> origin_of(move) & 1
    captured = captured_by(move)
    return (
        (by_queen << 10 if flags & QUEEN_FIRST else 0)
        + (count(captured) << 5 if flags & MOST_PIECES else 0)
        + (by_queen if flags & THEN_QUEEN else 0)
        + (count(captured & queens) if flags & THEN_QUALITY else 0)
    )


@inlined
def _admit(move: int, queens: int, flags: int, out: Moves, start: int, end: int) -> int:
    """Add a finished chain, unless it is outranked or is another path of one already there."""
    if end > start:
        lead = precedence(move, queens, flags) - precedence(out[start], queens, flags)
        if lead < 0:
            return end
        if lead > 0:
            end = start
        for known in range(start, end):
            if out[known] == move:
                return end
    if end + _MAX_STEPS >= len(out):
        return end
    out[end] = move
    return end + 1


@compiled("i8(i8, i8, i8, i8, i8, i8, i8[:], i8, i8)", _nrt=False, no_cfunc_wrapper=True)
def _chains(
    move: int, other: int, empty: int, queens: int, side: int, flags: int,
    out: Moves, start: int, end: int,
) -> int:  # fmt: skip
    """Every way to finish a capture that has got as far as `move`.

    A captured piece is neither prey nor an empty square: it blocks until the move ends.
    """
    is_queen = queens >> origin_of(move) & 1
    at, prey = 1 << destination_of(move), other ^ captured_by(move)
    finished = True
    for way in range(4) if is_queen else range(2 * side, 2 * side + 2):
        victim, landings = jump(at, DIRECTIONS[way], prey, empty, flags * is_queen)
        while landings:
            finished = False
            further = move & ~(63 << 6) | lowest(landings) << 6 | victim << 7
            end = _chains(further, other, empty, queens, side, flags, out, start, end)
            landings &= landings - 1
    return _admit(move, queens, flags, out, start, end) if finished else end


@inlined
def steps(own: int, other: int, queens: int, side: int, flags: int, out: Moves, end: int) -> int:
    """The moves that capture nothing."""
    empty = BOARD ^ (own | other)
    for direction in forward(side):
        men = own & ~queens & step(empty, -direction)
        while men:
            origin = lowest(men)
            out[np.uint64(end)] = origin | origin + direction << 6
            end += 1
            men &= men - 1
    own &= queens
    while own:
        reached = 0
        for direction in DIRECTIONS:
            reached |= slide(own & -own, direction, empty, flags & LONG_QUEEN)
        while reached:
            out[np.uint64(end)] = lowest(own) | lowest(reached) << 6
            end += 1
            reached &= reached - 1
        own &= own - 1
    return end


@inlined
def can_step(own: int, other: int, queens: int, side: int) -> bool:
    """Whether `steps` would find any."""
    left, right = forward(side)
    reached = step(own, left) | step(own, right)
    reached |= step(own & queens, -left) | step(own & queens, -right)
    return reached & ~(own | other) != 0


@inlined
def may_decline(own: int, other: int, queens: int, side: int, flags: int) -> bool:
    """Whether a house rule frees the mover from capturing, at no cost."""
    if not flags & (OPTIONAL | OPTIONAL_WHEN_THREATENED):
        return False
    return flags & OPTIONAL != 0 or capturers(other, own, queens, 1 - side, flags) != 0


@inlined
def generate(
    own: int, other: int, queens: int, side: int, flags: int, out: Moves, start: int
) -> int:
    """The legal moves, captures first. Huffs are not among them."""
    end = start
    hunters = capturers(own, other, queens, side, flags)
    while hunters:
        origin = lowest(hunters)
        empty = BOARD ^ (own | other) | 1 << origin
        ranked = flags & ~PRECEDENCE if flags & UNFORCED else flags
        end = _chains(origin | origin << 6, other, empty, queens, side, ranked, out, start, end)
        hunters &= hunters - 1
    if end == start or flags & UNFORCED or may_decline(own, other, queens, side, flags):
        end = steps(own, other, queens, side, flags, out, end)
    return end


def legal_moves(own: int, other: int, queens: int, side: int, flags: int) -> list[int]:
    """`generate`, for Python code."""
    out = np.empty(MAX_MOVES, np.int64)
    moves: list[int] = out[: generate(own, other, queens, side, flags, out, 0)].tolist()
    return moves
