"""What the tables say of a position, compiled.

A won position's *distance* is the plies to the next capture, move of a man or end of the game,
with the winner hurrying and the loser delaying. That is the count which the draw rules limit. A
*slow* win is one that they turn into a draw, now or later.

An entry holds the result for the mover, with no huff pending. Two things are left out, because
they would not compress, and are found by a short search instead:

- the result of a position in which the mover must capture;
- the exact distance. An entry has only its *stage*, the distance in steps of `STAGE` plies, and
  only for the winner's turn.
"""

from sobretaula.core.jit import compiled
from sobretaula.dames.bits import lowest
from sobretaula.dames.endgames.index import index_of
from sobretaula.dames.endgames.packing import Bytes, entry_at, is_packed
from sobretaula.dames.endings import is_quiet
from sobretaula.dames.flags import HUFFING, UNFORCED
from sobretaula.dames.generator import (
    Moves,
    after,
    can_step,
    capturers,
    generate,
    inlined,
    may_decline,
)
from sobretaula.dames.huffing import after_huff, huffable_after

LOST, SLOWLY_LOST, DRAWN, SLOWLY_WON, WON = range(-2, 3)
#: It is odd, so that a search comes to the end of a stage on one of the winner's turns.
STAGE = 3

_POSITION = "u1[::1], i8, i8, i8, i8, i8"


@inlined
def entry_for(result: int, distance: int) -> int:
    return result - LOST + (max(distance - 1, 0) // STAGE if result == WON else 0)


@inlined
def must_capture(own: int, other: int, queens: int, side: int, flags: int) -> bool:
    if flags & UNFORCED or not capturers(own, other, queens, side, flags):
        return False
    return not may_decline(own, other, queens, side, flags)


@compiled(f"i8({_POSITION}, i8[:], i8)", _nrt=False, no_cfunc_wrapper=True, error_model="numpy")
def _look_up(
    tables: Bytes, own: int, other: int, queens: int, side: int, flags: int,
    spare: Moves, start: int,
) -> int:  # fmt: skip
    """The result, plus the stage if it is a win."""
    if not own:
        return LOST
    if not is_packed(tables) or not must_capture(own, other, queens, side, flags):
        return entry_at(tables, index_of(own, other, queens, side)) + LOST
    best, end = LOST, generate(own, other, queens, side, flags, spare, start)
    for index in range(start, end):
        theirs, ours, crowned = after(own, other, queens, side, spare[index])
        best = max(best, -_look_up(tables, theirs, ours, crowned, 1 - side, flags, spare, end))
        if best == WON:
            break
    return best


@inlined
def result_of(
    tables: Bytes, own: int, other: int, queens: int, side: int, flags: int,
    spare: Moves, start: int,
) -> int:  # fmt: skip
    """For a position with no more pieces than the tables. It writes in `spare` from `start`."""
    return min(_look_up(tables, own, other, queens, side, flags, spare, start), WON)


@compiled(_nrt=False, no_cfunc_wrapper=True)
def _best_huff(
    tables: Bytes, own: int, other: int, queens: int, side: int, flags: int,
    move: int, spare: Moves, start: int,
) -> tuple[int, bool]:  # fmt: skip
    """What the opponent gets by huffing after a move, and whether there is no other reply."""
    pieces = huffable_after(own, other, queens, side, flags, move, spare, start)
    if not pieces:
        return LOST, False
    own, other, queens = after(own, other, queens, side, move)
    side, best = 1 - side, LOST
    while pieces:
        _, left, crowned = after_huff(own, other, queens, lowest(pieces))
        result = result_of(tables, own, left, crowned, side, flags, spare, start) if left else WON
        best, pieces = max(best, result), pieces & pieces - 1
    can_move = capturers(own, other, queens, side, flags) != 0 or can_step(own, other, queens, side)
    return best, not can_move


@inlined
def reply_to(
    tables: Bytes, own: int, other: int, queens: int, side: int, flags: int,
    move: int, spare: Moves, start: int,
) -> tuple[int, bool]:  # fmt: skip
    """The opponent's result after a move, and True, if the move ends the quiet play.

    Otherwise it is the least that the opponent gets, by a huff, and False. A lapse that the huff
    decides is counted as a move of a man is, which is one quiet ply too few.
    """
    huffed, must_huff = LOST, False
    if flags & HUFFING:
        huffed, must_huff = _best_huff(tables, own, other, queens, side, flags, move, spare, start)
    if must_huff or is_quiet(move, queens):
        return huffed, must_huff or huffed > DRAWN
    own, other, queens = after(own, other, queens, side, move)
    return max(huffed, result_of(tables, own, other, queens, 1 - side, flags, spare, start)), True


@compiled(f"b1({_POSITION}, i8, i8, i8[:], i8)", _nrt=False, no_cfunc_wrapper=True)
def is_within(
    tables: Bytes, own: int, other: int, queens: int, side: int, flags: int,
    result: int, plies: int, spare: Moves, start: int,
) -> bool:  # fmt: skip
    """Whether the result is that one, `WON` or `LOST`, and the distance at most so many plies."""
    if plies <= 0 and can_step(own, other, queens, side):
        return False
    found = _look_up(tables, own, other, queens, side, flags, spare, start)
    if min(found, WON) != result:
        return False
    is_winning, nearer = result == WON, (found - WON) * STAGE
    if is_winning and (plies >= nearer + STAGE or (nearer and plies <= nearer)):
        return plies > nearer
    end = generate(own, other, queens, side, flags, spare, start)
    if end == start or plies <= 0:
        return end == start
    for index in range(start, end):
        move = spare[index]
        reply, holds = reply_to(tables, own, other, queens, side, flags, move, spare, end)
        if is_winning and reply != LOST:
            continue
        if not holds:
            theirs, ours, crowned = after(own, other, queens, side, move)
            holds = is_within(
                tables, theirs, ours, crowned, 1 - side, flags, -result, plies - 1, spare, end
            )
        if holds == is_winning:
            return holds
    return not is_winning


@inlined
def distance_of(
    tables: Bytes, own: int, other: int, queens: int, side: int, flags: int,
    result: int, is_exact: bool, spare: Moves, start: int,
) -> int:  # fmt: skip
    """The distance of a position that is `WON` or `LOST`: unless exact, the end of its stage."""
    plies = STAGE if result == WON else 1
    while not is_within(tables, own, other, queens, side, flags, result, plies, spare, start):
        plies += STAGE
    while (
        is_exact
        and plies
        and is_within(tables, own, other, queens, side, flags, result, plies - 1, spare, start)
    ):
        plies -= 1
    return plies
