"""The boards for four, six and eight colours, and the three ways of saying where a piece is.

A *place* is what a player calls it: "nest", "23", "c3" or "goal".

A *step* is how far a piece has come along its own colour's route. On the usual board:

    0       1 ... 64     65 ... 71      72
    nest    the ring     corridor       goal

A *square* is a spot that holds two pieces: the ring's, numbered as printed, and after the longest
ring the corridors. The nest and the goal hold any number, and are `NO_SQUARE`.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

COLOURS = ("yellow", "blue", "red", "green", "orange", "purple", "pink", "cyan")
SEATS = range(2, len(COLOURS) + 1)

#: Each colour has an arm of so many ring squares, and a corridor.
ARM, CORRIDOR = 17, 7
# Squares of an arm, as the remainder of their number by `ARM`.
_START_IN_ARM, _SAFE_IN_ARM = 5, (0, 5, 12)

NEST, START = 0, 1
NO_SQUARE = 0
LONGEST_RING = ARM * len(COLOURS)
SQUARES = 1 + LONGEST_RING + CORRIDOR * len(COLOURS)


@dataclass(frozen=True)
class Board:
    """A board with one arm for each of its colours.

    >>> board = Board(6)
    >>> board.ring, board.start_square("orange"), board.default_colours(3)
    (102, 73, ('yellow', 'red', 'orange'))
    """

    arms: int

    @property
    def colours(self) -> tuple[str, ...]:
        return COLOURS[: self.arms]

    @property
    def ring(self) -> int:
        """How many squares the ring has."""
        return ARM * self.arms

    @property
    def last_ring_step(self) -> int:
        return self.ring - _START_IN_ARM + START

    @property
    def goal_step(self) -> int:
        return self.last_ring_step + CORRIDOR + 1

    @property
    def safe_squares(self) -> tuple[int, ...]:
        return tuple(square for square in range(1, self.ring + 1) if square % ARM in _SAFE_IN_ARM)

    def start_square(self, colour: str) -> int:
        return self.squares(colour)[START]

    def last_square(self, colour: str) -> int:
        """The ring square from which the colour turns into its corridor."""
        return self.squares(colour)[self.last_ring_step]

    def default_colours(self, players: int) -> tuple[str, ...]:
        """A colour for each seat, spread evenly round the board."""
        return tuple(COLOURS[seat * self.arms // players] for seat in range(players))

    def route(self, colour: str) -> tuple[str, ...]:
        """The place of each of the colour's steps, from the nest to the goal."""
        return self._routes[colour]

    def squares(self, colour: str) -> tuple[int, ...]:
        """The square of each of the colour's steps."""
        arm = self.colours.index(colour)
        start = _START_IN_ARM + ARM * arm
        ring = ((start - 1 + walked) % self.ring + 1 for walked in range(self.last_ring_step))
        corridor = (LONGEST_RING + 1 + CORRIDOR * arm + walked for walked in range(CORRIDOR))
        return (NO_SQUARE, *ring, *corridor, NO_SQUARE)

    @cached_property
    def _routes(self) -> dict[str, tuple[str, ...]]:
        ring, corridor = slice(START, self.last_ring_step + 1), range(1, CORRIDOR + 1)
        return {
            colour: (
                "nest",
                *map(str, self.squares(colour)[ring]),
                *(f"c{n}" for n in corridor),
                "goal",
            )
            for colour in self.colours
        }


BOARDS = {arms: Board(arms) for arms in (4, 6, 8)}
USUAL_BOARD = BOARDS[4]
#: One more than the highest step of any board.
MOST_STEPS = BOARDS[8].goal_step + 1

# The same, as tables for compiled code. A board is its index in `BOARDS`, a colour in `COLOURS`.
#: ``SQUARE[board, colour, step]``
SQUARE = np.zeros((len(BOARDS), len(COLOURS), MOST_STEPS), np.int16)
#: ``STEP[board, colour, square]``, or `NEST` for a square that the colour never walks.
STEP = np.zeros((len(BOARDS), len(COLOURS), SQUARES), np.int16)
#: ``SAFE[square]``
SAFE = np.isin(np.arange(SQUARES), BOARDS[8].safe_squares)


def _fill_tables() -> None:
    for index, board in enumerate(BOARDS.values()):
        for colour, squares in enumerate(map(board.squares, board.colours)):
            SQUARE[index, colour, : len(squares)] = squares
            STEP[index, colour, squares[START:-1]] = range(START, board.goal_step)


_fill_tables()
