"""The throws with which one piece could capture another, quickly enough for the network's inputs.

With one die they are exact. With two they overlook the duties, and a full square half way.
A set of throws is an integer: bit ``6 * a + b`` is the throw of a and b, and with one die a is 0.
"""

from itertools import product

import numpy as np

from sobretaula.core.checks import FACES
from sobretaula.parxis.board import NEST, SAFE, START
from sobretaula.parxis.kernel import kernel, routine
from sobretaula.parxis.moves import AGAIN_FACE, count_of, narrowing, victim
from sobretaula.parxis.position import (
    PIECES,
    Position,
    barriers_ahead,
    colour_of,
    is_full,
    square_of,
    step_at,
)

LONGEST_THROW = 2 * max(FACES)


def _two_dice_throws(entry_face: int) -> np.ndarray:
    """By distance: with the nest empty, with an entry owed, and from the nest itself."""
    throws = np.zeros((3, LONGEST_THROW + 1), np.int64)
    for a, b in product(FACES, FACES):
        free, spare = [a, b, a + b], a + b - entry_face
        reached = (
            [free, [spare] if spare else [], [0, spare]] if entry_face in free else [free, free, []]
        )
        for row, distances in zip(throws, reached, strict=True):
            row[distances] |= 1 << (len(FACES) * a + b)
    return throws


#: By the face that enters a piece.
_THROWS = np.array([_two_dice_throws(face) for face in range(max(FACES) + 1)])
_FREE, _OWING, _ENTERING = range(3)


@kernel
def is_exposed(position: Position, square: int) -> bool:
    """Whether the piece on a ring square is alone there, and not safe."""
    return not SAFE[square] and not is_full(position, square)


@routine
def hitting_throws(position: Position, hunter: int, prey: int) -> int:
    """The throws with which one piece could capture another that is on the ring."""
    colour, behind = colour_of(hunter), position.steps[hunter]
    step = step_at(position, colour, square_of(position, prey))
    distance = step - max(behind, START)
    if distance > LONGEST_THROW or victim(position, colour, step) != prey:
        return 0
    if position.two_dice:
        throws = _THROWS[position.enter_on]
        if behind == NEST:
            return int(throws[_ENTERING, distance])
        if barriers_ahead(position, hunter, distance):
            return 0
        return int(throws[_OWING if position.nested[colour] else _FREE, distance])
    if behind == NEST:
        face = position.enter_on if step == START else 0
    elif distance == count_of(position, colour, AGAIN_FACE):
        face = AGAIN_FACE
    else:
        face = distance if distance < AGAIN_FACE else 0
    if face and narrowing(position, colour, face, 0, 0)[-1] >> (hunter % PIECES) & 1:
        return 1 << face
    return 0


@kernel
def sixths(position: Position, throws: int) -> float:
    """The chance of a set of throws, in sixths."""
    count = 0
    while throws:
        throws &= throws - 1
        count += 1
    return count / 6 if position.two_dice else float(count)
