"""The Spanish board, and the two ways of saying where a piece is.

A *step* is how far a piece has come along its own colour's route:

    0       1 ... 64     65 ... 71      72
    nest    the ring     corridor       goal

A *square* is a spot that holds two pieces: 1 to 68 on the ring, as printed, and then the four
corridors. The nest and the goal hold any number, and are `NO_SQUARE`.
"""

import numpy as np

COLOURS = ("yellow", "blue", "red", "green")
DEFAULT_COLOURS = {2: ("yellow", "red"), 3: COLOURS[:3], 4: COLOURS}
SEATS = range(2, 5)

NEST, START, LAST_RING, GOAL = 0, 1, 64, 72
STEPS = GOAL + 1
CORRIDOR = GOAL - LAST_RING - 1
RING = 68
NO_SQUARE = 0
SQUARES = 1 + RING + len(COLOURS) * CORRIDOR

START_SQUARES = (5, 22, 39, 56)
SAFE_SQUARES = (5, 12, 17, 22, 29, 34, 39, 46, 51, 56, 63, 68)


def _route(colour: int) -> list[int]:
    ring = [(START_SQUARES[colour] - 1 + walked) % RING + 1 for walked in range(LAST_RING)]
    corridor = [RING + 1 + colour * CORRIDOR + walked for walked in range(CORRIDOR)]
    return [NO_SQUARE, *ring, *corridor, NO_SQUARE]


#: ``SQUARE[colour, step]``
SQUARE = np.array([_route(colour) for colour in range(len(COLOURS))], np.int8)
#: ``STEP[colour, square]``, or `NEST` for a square that the colour never walks.
STEP = np.zeros((len(COLOURS), SQUARES), np.int8)
np.put_along_axis(STEP, SQUARE[:, START:GOAL], np.arange(START, GOAL), axis=1)
#: ``SAFE[square]``
SAFE = np.isin(np.arange(SQUARES), SAFE_SQUARES)

#: ``PLACES[colour][step]`` is what a player calls it.
PLACES = tuple(
    (
        "nest",
        *map(str, route[START : LAST_RING + 1]),
        *(f"c{n + 1}" for n in range(CORRIDOR)),
        "goal",
    )
    for route in SQUARE
)
