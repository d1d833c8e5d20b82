"""Solving endgames backwards from their ends.

While the men stand still, only quiet moves of queens are played, and those can be played
backwards. So each placement of the men is a small game of its own, a *slice*. Every other move
leads to fewer pieces or to men further on: to a slice that is solved first.

An entry is for a position with no huff pending. A lapse that the huff decides is counted as a move
of a man is, which is one quiet ply too few.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from sobretaula.core.jit import compiled
from sobretaula.dames.bits import BOARD, ZERO, count, each, lowest
from sobretaula.dames.endgames.index import (
    CHOOSE,
    OTHER_MEN_SQUARES,
    OWN_MEN_SQUARES,
    Entries,
    Material,
    extend,
    index_of,
    look_up,
    materials,
    rank,
)
from sobretaula.dames.endings import is_quiet, quiet_limit, result_when_stuck
from sobretaula.dames.flags import HUFFING
from sobretaula.dames.generator import (
    MAX_MOVES,
    Moves,
    after,
    can_step,
    capturers,
    destination_of,
    generate,
    inlined,
    origin_of,
    steps,
)
from sobretaula.dames.huffing import after_huff, huffable_after

Words = NDArray[np.int64]

_LARGEST_ENTRY = 127
#: About how many positions are solved between one report of progress and the next.
_BATCH = 50_000


def solve(entries: Entries, pieces: int, flags: int, known: int = 0) -> Iterator[int]:
    """Fill in the tables above `known` pieces, yielding how many more entries are done.

    A win that needs more quiet plies than `flags` allow is a draw.
    """
    for material in materials(pieces):
        if sum(material) > known and material >= material.swapped:
            total = material.size * len({material, material.swapped})
            men = _placements(material)
            batches = np.array_split(men, min(len(men), total // _BATCH + 1))
            for number, batch in enumerate(batches):
                _solve_slices(entries, batch, material.own_queens, material.other_queens, flags)
                yield total * (number + 1) // len(batches) - total * number // len(batches)


def _placements(material: Material) -> Words:
    """Every pair of the first player's men and the second's, the most advanced first."""
    first, first_progress = _groups(OWN_MEN_SQUARES, material.own_men)
    second, second_progress = _groups(OTHER_MEN_SQUARES, material.other_men)
    i, j = np.nonzero(first[:, None] & second == 0)
    order = np.argsort(second_progress[j] - first_progress[i])
    return np.column_stack([first[i[order]], second[j[order]]])


def _groups(squares: int, size: int) -> tuple[Words, Words]:
    """Every group of so many squares, and the sum of their bits' numbers."""
    bits = np.array(list(combinations(each(squares), size)), np.int64)
    return (1 << bits).sum(axis=1), bits.sum(axis=1)


@inlined
def _filled(group: int, size: int, squares: int) -> int:
    """The group, made up to its size with the lowest of the squares."""
    for _ in range(size - count(group)):
        group |= squares & -squares
        squares &= squares - 1
    return group


@inlined
def _next_group(group: int, squares: int) -> int:
    """The group of the next rank, or 0 after the last."""
    carried = (group | ~squares) + (group & -group) & squares
    return _filled(carried, count(group), squares) if carried and group else 0


@inlined
def _place(own: int, other: int, queens: int, side: int) -> int:
    """A position's number within its slice."""
    first, second = (other, own) if side else (own, other)
    free = BOARD ^ (own | other) | queens
    return 2 * extend(rank(first & queens, free), second & queens, free & ~first) + side


@inlined
def _list_slice(men: Words, first_queens: int, second_queens: int, positions: Words) -> None:
    """Write ``own, other, queens`` for every position, in the order of `_place`."""
    free, size = BOARD ^ men[0] ^ men[1], 0
    first = _filled(ZERO, first_queens, free)
    while True:
        second = _filled(ZERO, second_queens, free ^ first)
        while True:
            for side in range(2):
                positions[size, side] = men[0] | first
                positions[size, 1 - side] = men[1] | second
                positions[size, 2] = first | second
                size += 1
            second = _next_group(second, free ^ first)
            if not second:
                break
        first = _next_group(first, free)
        if not first:
            return


@compiled(_nrt=False, no_cfunc_wrapper=True)
def _best_huff(
    entries: Entries, own: int, other: int, queens: int, side: int, flags: int,
    move: int, spare: Moves, start: int,
) -> tuple[int, bool]:  # fmt: skip
    """What the opponent gets by huffing after a move, or -1, and whether that settles the move."""
    pieces = huffable_after(own, other, queens, side, flags, move, spare, start)
    if not pieces:
        return -1, False
    own, other, queens = after(own, other, queens, side, move)
    side, best = 1 - side, -1
    while pieces:
        _, left, crowned = after_huff(own, other, queens, lowest(pieces))
        best = max(best, look_up(entries, own, left, crowned, side) if left else 1)
        pieces &= pieces - 1
    can_move = capturers(own, other, queens, side, flags) != 0 or can_step(own, other, queens, side)
    return best, best > 0 or not can_move


@inlined
def _first_look(
    entries: Entries, own: int, other: int, queens: int, side: int, flags: int, moves: Moves
) -> tuple[int, int]:
    """The entry if no quiet move can change it, else 0 and the moves not yet known to lose."""
    end = generate(own, other, queens, side, flags, moves, ZERO)
    if not end:
        return result_when_stuck(own, other, queens, flags), 0
    quiet, can_draw = 0, False
    for move in moves[:end]:
        reply, is_settled = -1, False
        if flags & HUFFING:
            reply, is_settled = _best_huff(
                entries, own, other, queens, side, flags, move, moves, end
            )
        if not is_settled:
            if is_quiet(move, queens):
                quiet += 1
                continue
            next_own, next_other, next_queens = after(own, other, queens, side, move)
            reply = max(reply, look_up(entries, next_own, next_other, next_queens, 1 - side))
        if reply < 0:
            return 2, 0
        can_draw |= reply == 0
    if quiet:
        return 0, quiet + can_draw
    return 0 if can_draw else -2, 0


@inlined
def _spread(
    entries: Entries, positions: Words, values: Entries, hopes: Entries, queue: Words, end: int,
    flags: int, moves: Moves,
) -> None:  # fmt: skip
    """Pass each result in the queue back to the positions that a quiet move comes from."""
    head = 0
    while head < end:
        place = queue[head]
        head += 1
        own, other, queens = positions[place, 0], positions[place, 1], positions[place, 2]
        last, distance = 1 - place % 2, abs(values[place])
        if distance > quiet_limit(count(own), count(other), flags):
            return
        blockers = own | other & ~queens
        listed = steps(other & queens, blockers, queens, last, flags, moves, ZERO)
        for move in moves[:listed]:
            _, moved, queens_before = after(other, own, queens, last, move)
            earlier = _place(moved, own, queens_before, last)
            if hopes[earlier] and flags & HUFFING:
                played = destination_of(move) | origin_of(move) << 6
                huffed, is_settled = _best_huff(
                    entries, moved, own, queens_before, last, flags, played, moves, listed
                )
                if is_settled or (huffed == 0 and values[place] < 0):
                    continue
            if hopes[earlier]:
                hopes[earlier] = hopes[earlier] - 1 if values[place] > 0 else 0
                if not hopes[earlier]:
                    size = min(distance + 1, _LARGEST_ENTRY)
                    values[earlier] = -size if values[place] > 0 else size
                    queue[end] = earlier
                    end += 1


@compiled("void(i1[::1], i8[:, ::1], i8, i8, i8)")
def _solve_slices(
    entries: Entries, placements: Words, first_queens: int, second_queens: int, flags: int
) -> None:
    free = 32 - count(placements[0, 0] | placements[0, 1])
    size = 2 * CHOOSE[free, first_queens] * CHOOSE[free - first_queens, second_queens]
    positions, queue = np.empty((size, 3), np.int64), np.empty(size, np.int64)
    values, hopes = np.empty(size, np.int8), np.empty(size, np.int8)
    moves = np.empty(MAX_MOVES, np.int64)
    for men in placements:
        _list_slice(men, first_queens, second_queens, positions)
        for place in range(size):
            own, other, queens = positions[place, 0], positions[place, 1], positions[place, 2]
            values[place], hopes[place] = _first_look(
                entries, own, other, queens, place % 2, flags, moves
            )
        end = 0
        for nearest in range(1, 3):
            for place in range(size):
                if abs(values[place]) == nearest:
                    queue[end] = place
                    end += 1
        _spread(entries, positions, values, hopes, queue, end, flags, moves)
        for place in range(size):
            own, other, queens = positions[place, 0], positions[place, 1], positions[place, 2]
            entries[index_of(own, other, queens, place % 2)] = values[place]
