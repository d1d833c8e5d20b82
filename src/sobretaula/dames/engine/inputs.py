"""What the network is told of a position, which is turned so that the mover is the first player.

Each input is the number of a row of weights. There are three sorts:

- *patterns*: for each of nine overlapping blocks of four rows by four columns, which of its eight
  squares are empty, the mover's or the opponent's;
- *planes*: a row for each square of five sets;
- *counts*: sums over the whole board, which no block can see.
"""

import numpy as np

from sobretaula.dames.bits import BITS, BOARD, FIRST_ROW, count, step
from sobretaula.dames.flags import FLYING_QUEEN, LONG_QUEEN
from sobretaula.dames.generator import capturers, forward, inlined

#: How far each block is shifted from the one in the corner.
BLOCKS = (0, 1, 2, 9, 10, 11, 18, 19, 20)
PATTERNS = len(BLOCKS) * 3**8

_MAX_SAFE_STEPS, _MAX_PIECES, _MAX_QUEENS, _MAX_LEAD = 7, 12, 3, 12
_OWN_STEPS = 5 * BITS
_OTHER_STEPS = _OWN_STEPS + _MAX_SAFE_STEPS + 1
_PIECES = _OTHER_STEPS + _MAX_SAFE_STEPS + 1
_QUEENS = _PIECES + (_MAX_PIECES + 1) ** 2
_TEMPO = _QUEENS + (_MAX_QUEENS + 1) ** 2
#: The rows for planes and counts. Each kind of queen has its own.
INPUTS = _TEMPO + 2 * (2 * _MAX_LEAD + 1)
KINDS, PHASES = 3, 6

_CORNER_BLOCK = 0b110_0110_0011_0011
_IN_BASE_THREE = np.array([int(f"{bits:b}", 3) for bits in range(256)], np.int16)
_ROWS = [FIRST_ROW << 9 * row // 2 for row in range(8)]
#: The squares whose row's number has a 1, a 2 and a 4 in it.
_ONES, _TWOS, _FOURS = (sum(_ROWS[row] for row in range(8) if row & bit) for bit in (1, 2, 4))


@inlined
def kind_of(flags: int) -> int:
    """0 for a short queen, 1 for one that stops behind what she takes, 2 for a flying one."""
    return count(flags & (LONG_QUEEN | FLYING_QUEEN))


@inlined
def phase_of(own: int, other: int, queens: int) -> int:
    pieces = count(own | other)
    return (pieces > 9) + (pieces > 15) + 3 * (queens != 0)


@inlined
def _digits(pieces: int, block: int) -> int:
    inside = pieces >> BLOCKS[block] & _CORNER_BLOCK
    return int(_IN_BASE_THREE[np.uint8(inside | inside >> 7)])


@inlined
def pattern(own: int, other: int, block: int) -> int:
    return block * 3**8 + _digits(own, block) + 2 * _digits(other, block)


@inlined
def planes(own: int, other: int, queens: int, flags: int) -> tuple[int, int, int, int, int]:
    """Each player's men and queens, and the opponent's pieces that threaten a capture."""
    threatening = capturers(other, own, queens, 1, flags)
    return own & ~queens, own & queens, other & ~queens, other & queens, threatening


@inlined
def _safe_steps(own: int, other: int, queens: int, side: int) -> int:
    """How many steps of a man end where no neighbour can jump it."""
    empty, total = BOARD ^ (own | other), 0
    left, right = forward(side)
    for ahead, across in ((left, right), (right, left)):
        exposed = step(other, -ahead) | step(other, -across) & step(empty, across)
        exposed |= step(other & queens, across) & step(empty, -across)
        total += count(step(own & ~queens, ahead) & empty & ~exposed)
    return min(total, _MAX_SAFE_STEPS)


@inlined
def _tempo(own: int, other: int, queens: int) -> int:
    """How much further the mover's men have come, and who has the opposition."""
    men = (own | other) & ~queens
    rows = count(men & _ONES) + 2 * count(men & _TWOS) + 4 * count(men & _FOURS)
    lead = max(-_MAX_LEAD, min(rows - 7 * count(other & men), _MAX_LEAD))
    return 2 * (lead + _MAX_LEAD) + count((own | other) & _ONES) % 2


@inlined
def _pair(own: int, other: int, most: int) -> int:
    return min(count(own), most) * (most + 1) + min(count(other), most)


@inlined
def counts(own: int, other: int, queens: int) -> tuple[int, int, int, int, int]:
    return (
        _OWN_STEPS + _safe_steps(own, other, queens, 0),
        _OTHER_STEPS + _safe_steps(other, own, queens, 1),
        _PIECES + _pair(own, other, _MAX_PIECES),
        _QUEENS + _pair(own & queens, other & queens, _MAX_QUEENS),
        _TEMPO + _tempo(own, other, queens),
    )
