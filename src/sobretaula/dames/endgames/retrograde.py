"""Solving endgames backwards from their ends.

While the men stand still, only quiet moves of queens are played, and those can be played
backwards. So each placement of the men is a small game of its own, a *slice*. Every other move
leads to fewer pieces or to men further on: to a slice that is solved first.

Each position of a slice has a *value*, the best that its mover is yet known to get, and a count of
*hopes*, its quiet moves whose values are still to come. A value is `_NOW` less the distance for a
win, the opposite for a loss, and otherwise the result itself.
"""

from collections.abc import Callable, Iterator
from math import comb

import numpy as np
from numpy.typing import NDArray

from sobretaula.core.jit import compiled
from sobretaula.dames.bits import BOARD, ZERO, count
from sobretaula.dames.endgames.index import (
    CHOOSE,
    OTHER_MEN_SQUARES,
    OWN_MEN_SQUARES,
    Material,
    index_of,
    rank,
)
from sobretaula.dames.endgames.packing import NEEDED, Bytes
from sobretaula.dames.endgames.results import (
    DRAWN,
    LOST,
    SLOWLY_WON,
    WON,
    entry_for,
    must_capture,
    reply_to,
)
from sobretaula.dames.endings import quiet_limit, result_when_stuck
from sobretaula.dames.flags import HUFFING
from sobretaula.dames.generator import (
    MAX_MOVES,
    Moves,
    after,
    destination_of,
    generate,
    inlined,
    origin_of,
    steps,
)

Words = NDArray[np.int64]
Smalls = NDArray[np.int8]
#: Each player's men, and every way to place each player's queens among them.
Slice = tuple[int, int, Words, Words]

#: A longer win is slow under any rules, since a value is one byte.
MAX_DISTANCE = 124

_NOW = 127
#: The hopes of a position whose value has been passed back, or that has two queens on a square.
_DONE = -1
#: About how many positions are solved between one report of progress and the next.
_BATCH = 200_000


def solve(tables: Callable[[], Bytes], material: Material, flags: int) -> Iterator[float]:
    """Fill in a material for both players' turns, yielding the share that is done."""
    slices = comb(28, material.own_men) * comb(28, material.other_men)
    batch = _BATCH * slices // (2 * material.size) + 1
    for start in range(0, slices, batch):
        end = min(start + batch, slices)
        _solve_slices(tables(), *material, start, end, flags)
        yield end / slices


@inlined
def _list_groups(size: int, squares: int, groups: Words) -> None:
    """Every way to put so many pieces on those squares, in the order of `rank`."""
    group = 0
    for place in range(len(groups)):
        rest = squares
        for _ in range(size - count(group)):
            group, rest = group | rest & -rest, rest & rest - 1
        groups[place] = group
        group = (group | ~squares) + (group & -group) & squares


@inlined
def _position_at(slice: Slice, place: int) -> tuple[int, int, int, int]:
    """Positions are ordered by the first player's queens, the second's, and the mover."""
    first_men, second_men, first_queens, second_queens = slice
    row, column = divmod(np.uint32(place >> 1), np.uint32(len(second_queens)))
    first, second = first_men | first_queens[row], second_men | second_queens[column]
    queens = first_queens[row] | second_queens[column]
    return (second, first, queens, 1) if place & 1 else (first, second, queens, 0)


@inlined
def _value_of(result: int, distance: int) -> int:
    return result if abs(result) < WON else (_NOW - distance) * result // WON


@inlined
def _first_look(
    tables: Bytes, own: int, other: int, queens: int, side: int, flags: int, moves: Moves
) -> tuple[int, int]:
    """The value of the moves that leave the slice, and how many do not."""
    end = generate(own, other, queens, side, flags, moves, ZERO)
    if not end:
        return _value_of(WON * result_when_stuck(own, other, queens, flags), ZERO), 0
    best, hopes = LOST, 0
    for index in range(end):
        reply, leaves = reply_to(tables, own, other, queens, side, flags, moves[index], moves, end)
        if leaves and reply == LOST:
            return _NOW - 1, 0
        best, hopes = (max(best, -reply), hopes) if leaves else (best, hopes + 1)
    return _value_of(best, ZERO + 1), hopes


@inlined
def _pass_back(
    tables: Bytes, slice: Slice, values: Smalls, hopes: Smalls, place: int, value: int,
    flags: int, moves: Moves,
) -> None:  # fmt: skip
    """Offer a value to each position that reaches this one by a quiet move."""
    own, other, queens, side = _position_at(slice, place)
    free, last = BOARD ^ (own | other) & ~queens, 1 - side
    stride = 2 * len(slice[3]) if side else 2
    rest = (place ^ 1) - stride * rank(other & queens, free)
    end = steps(other & queens, own | other & ~queens, queens, last, flags, moves, ZERO)
    for index in range(end):
        move = moves[np.uint64(index)]
        _, moved, crowned = after(other, own, queens, last, move)
        earlier, offered = np.uint64(rest + stride * rank(moved & crowned, free)), value
        if hopes[earlier] <= 0:
            continue
        if flags & HUFFING:
            played = destination_of(move) | origin_of(move) << 6
            huffed, leaves = reply_to(tables, moved, own, crowned, last, flags, played, moves, end)
            if leaves:
                continue
            offered = min(value, _value_of(-huffed, ZERO))
        values[earlier] = max(values[earlier], offered)
        hopes[earlier] -= 1


@inlined
def _spread(
    tables: Bytes, slice: Slice, values: Smalls, hopes: Smalls, flags: int, moves: Moves
) -> None:
    """Pass back the wins and the hopeless losses: the nearest first, and last the slow ones."""
    own, other, _, _ = _position_at(slice, ZERO)
    least, furthest = _NOW, _NOW - quiet_limit(count(own), count(other), flags)
    while True:
        found, next_size = False, least - 1 if least > furthest else SLOWLY_WON
        for place in range(len(values)):
            value = values[place]
            if (value >= least) & (hopes[place] >= 0) | (value <= -least) & (hopes[place] == 0):
                found, hopes[place] = True, _DONE
                offered = -next_size if value > 0 else next_size
                _pass_back(tables, slice, values, hopes, place, offered, flags, moves)
        if not found and least == SLOWLY_WON:
            return
        least = next_size if found or least == _NOW else SLOWLY_WON


@inlined
def _solve_slice(
    tables: Bytes, slice: Slice, values: Smalls, hopes: Smalls, flags: int, moves: Moves
) -> None:
    for place in range(len(values)):
        own, other, queens, side = _position_at(slice, place)
        values[place], hopes[place] = DRAWN, _DONE
        if not own & other:
            values[place], hopes[place] = _first_look(
                tables, own, other, queens, side, flags, moves
            )
    _spread(tables, slice, values, hopes, flags, moves)
    for place in range(len(values)):
        own, other, queens, side = _position_at(slice, place)
        if not own & other:
            value = DRAWN if hopes[place] > 0 else values[place]
            entry = entry_for(max(LOST, min(value, WON)), _NOW - value)
            is_needed = not must_capture(own, other, queens, side, flags)
            tables[index_of(own, other, queens, side)] = entry + NEEDED * is_needed


@compiled("void(u1[::1], i8, i8, i8, i8, i8, i8, i8)", error_model="numpy")
def _solve_slices(
    tables: Bytes, first_men: int, first_queens: int, second_men: int, second_queens: int,
    start: int, end: int, flags: int,
) -> None:  # fmt: skip
    """The first player's men go up the ranks as they advance, and the second's down."""
    firsts = np.empty(CHOOSE[28, first_men], np.int64)
    seconds = np.empty(CHOOSE[28, second_men], np.int64)
    _list_groups(first_men, OWN_MEN_SQUARES, firsts)
    _list_groups(second_men, OTHER_MEN_SQUARES, seconds)
    free = 32 - first_men - second_men
    rows = np.empty(CHOOSE[free, first_queens], np.int64)
    columns = np.empty(CHOOSE[free, second_queens], np.int64)
    size = 2 * len(rows) * len(columns)
    values, hopes = np.empty(size, np.int8), np.empty(size, np.int8)
    moves = np.empty(MAX_MOVES, np.int64)
    for number in range(start, end):
        first, second = firsts[-1 - number // len(seconds)], seconds[number % len(seconds)]
        if not first & second:
            _list_groups(first_queens, BOARD ^ first ^ second, rows)
            _list_groups(second_queens, BOARD ^ first ^ second, columns)
            _solve_slice(tables, (first, second, rows, columns), values, hopes, flags, moves)
