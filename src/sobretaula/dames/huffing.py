"""Huffing, compiled: taking off a piece that should have captured, before one's own move.

A huff's code is that of a move from the piece's square to itself, with nothing captured.
"""

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.dames.flags import UNFORCED
from sobretaula.dames.generator import (
    MAX_MOVES,
    Moves,
    captured_by,
    destination_of,
    generate,
    inlined,
    origin_of,
)


@inlined
def huff_of(bit: int) -> int:
    return bit | bit << 6


@inlined
def is_huff(move: int) -> bool:
    return move == huff_of(origin_of(move))


@inlined
def after_huff(own: int, other: int, queens: int, bit: int) -> tuple[int, int, int]:
    """``own, other, queens`` for the same player, who is still to move."""
    return own, other ^ 1 << bit, queens & ~(1 << bit)


@compiled("i8(i8, i8, i8, i8, i8, i8[:], i8)", _nrt=False, no_cfunc_wrapper=True)
def generate_due(
    own: int, other: int, queens: int, side: int, flags: int, out: Moves, start: int
) -> int:
    """The due moves: those that compulsory capture would allow."""
    return generate(own, other, queens, side, flags & ~UNFORCED, out, start)


@compiled("i8(i8, i8, i8, i8, i8, i8, i8[:], i8)", _nrt=False, no_cfunc_wrapper=True)
def huffable_after(
    own: int, other: int, queens: int, side: int, flags: int, move: int, spare: Moves, start: int
) -> int:
    """If the move is a lapse, the pieces that had a due capture, where they stand after it."""
    if captured_by(move) == other:  # With no pieces, the opponent has lost.
        return 0
    pieces = 0
    for index in range(start, generate_due(own, other, queens, side, flags, spare, start)):
        if spare[index] == move:
            return 0
        if captured_by(spare[index]):
            pieces |= 1 << origin_of(spare[index])
    origin = 1 << origin_of(move)
    return pieces ^ origin | 1 << destination_of(move) if pieces & origin else pieces


def huffable_pieces(own: int, other: int, queens: int, side: int, flags: int, move: int) -> int:
    """`huffable_after`, for Python code."""
    return huffable_after(own, other, queens, side, flags, move, np.empty(MAX_MOVES, np.int64), 0)
