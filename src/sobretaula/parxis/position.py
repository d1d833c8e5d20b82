"""A game as one flat record, which compiled code changes in place.

Compiled code knows colours, not seats. Piece ``4 * colour + n`` is that colour's nth. In a game
with fewer than four pieces the spare ones wait in the goal, which comes to the same game.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis.board import (
    COLOURS,
    GOAL,
    LAST_RING,
    NEST,
    NO_SQUARE,
    RING,
    SAFE,
    SQUARE,
    SQUARES,
    START,
    STEP,
)
from sobretaula.parxis.rules import Rules

COLOUR_COUNT = len(COLOURS)
PIECES = 4
NOBODY = -1

#: A record of `POSITION`. Numba reads its fields as attributes, and Python by name.
Position: TypeAlias = Any
POSITION = np.dtype(
    [
        # The barriers on each colour's route, so that a walk is checked in one shift:
        #   bit    63  62  ...   1   0
        #   step   64  63  ...   2   1
        ("barriers", "u8", COLOUR_COUNT),
        ("steps", "i1", COLOUR_COUNT * PIECES),
        # The pieces on each square, in order of arrival.
        ("earlier", "i1", SQUARES),
        ("later", "i1", SQUARES),
        ("nested", "i1", COLOUR_COUNT),
        ("playing", "i1", COLOUR_COUNT),
        ("turn", "i1"),
        # What is to be played: a face or a bonus. Both are 0 while a throw is due.
        ("die", "i1"),
        ("bonus", "i1"),
        # Bit n is set if the mover's nth piece may play it.
        ("legal", "i1"),
        ("sixes", "i1"),
        ("last_moved", "i1"),
        # The colour whose last piece has just reached the goal.
        ("finisher", "i1"),
        ("six_counts", "i1"),
        ("third_six_penalty", "?"),
        ("barriers_anywhere", "?"),
        ("mixed_barriers", "?"),
        ("entry_breaks_barrier", "?"),
        ("bounce", "?"),
        ("compulsory_capture", "?"),
    ],
    align=True,
)

#: For functions that allocate nothing: counting references would halve their speed.
kernel = compiled(_nrt=False, error_model="numpy", forceinline=True)


def arrange(rules: Rules, steps: Mapping[int, Sequence[int]], turn: int) -> Position:
    """A position with each colour's pieces on these steps, and `turn` to throw."""
    position = np.zeros(1, POSITION)[0]
    for name, value in rules.options().items():
        if name != "barriers" and name in position.dtype.names:
            position[name] = value
    position["barriers_anywhere"] = rules.barriers == "anywhere"
    for name in ("earlier", "later", "last_moved", "finisher"):
        position[name] = NOBODY
    position["steps"] = GOAL
    position["turn"] = turn
    for colour, own in steps.items():
        position["playing"][colour] = True
        for piece, step in enumerate(own, PIECES * colour):
            relocate(position, piece, step)
    return position


def opening(rules: Rules, colours: Sequence[int], turn: int) -> Position:
    steps = [START] * rules.pieces_out + [NEST] * (rules.pieces - rules.pieces_out)
    return arrange(rules, dict.fromkeys(colours, steps), turn)


def thaw(record: bytes) -> Position:
    """A position that is free to be changed, from another's ``tobytes()``."""
    return np.frombuffer(bytearray(record), POSITION)[0]


@kernel
def colour_of(piece: int) -> int:
    return piece // PIECES


@kernel
def square_of(position: Position, piece: int) -> int:
    return int(SQUARE[colour_of(piece), position.steps[piece]])


@kernel
def is_full(position: Position, square: int) -> bool:
    """Two pieces to a square at most."""
    return bool(position.later[square] != NOBODY)


@kernel
def is_barrier(position: Position, square: int) -> bool:
    """Two pieces of one colour on a ring square."""
    if not is_full(position, square) or square > RING:
        return False
    if colour_of(position.earlier[square]) != colour_of(position.later[square]):
        return bool(position.mixed_barriers)
    return bool(position.barriers_anywhere or SAFE[square])


@kernel
def barriers_ahead(position: Position, colour: int, step: int, count: int) -> int:
    """The barriers that a walk of `count` would pass. Bit 0 is the very next square."""
    if step >= LAST_RING:
        return 0
    ahead = np.int64(position.barriers[colour] >> np.uint64(step))
    return int(ahead & ((1 << (count - 1)) - 1))


@kernel
def relocate(position: Position, piece: int, step: int) -> None:
    """Put a piece on a step that has room for it, asking no rule."""
    colour, left = colour_of(piece), square_of(position, piece)
    if left != NO_SQUARE:
        _flip_barrier(position, left)
        if position.earlier[left] == piece:
            position.earlier[left] = position.later[left]
        position.later[left] = NOBODY
    position.nested[colour] += int(step == NEST) - int(position.steps[piece] == NEST)
    position.steps[piece] = step
    reached = SQUARE[colour, step]
    if reached != NO_SQUARE:
        if position.earlier[reached] == NOBODY:
            position.earlier[reached] = piece
        else:
            position.later[reached] = piece
            _flip_barrier(position, reached)


@kernel
def _flip_barrier(position: Position, square: int) -> None:
    """Note that the barrier on this square, if it is one, has just formed or is about to open."""
    if is_barrier(position, square):
        for colour in range(COLOUR_COUNT):
            step = STEP[colour, square]
            if step != NEST:
                position.barriers[colour] ^= np.uint64(1) << np.uint64(step - START)
