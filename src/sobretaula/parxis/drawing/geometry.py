"""Where everything lies on a board of four, six or eight arms.

A board is a regular polygon with one *sector* for each colour: an arm, the goal at its inner end
and the nest on its right. Only yellow's is worked out. The others are the same, turned.

            goal
    row 7   60  c7   8
             :   :   :
    row 4   63  c4   5   nest
             :   :   :
    row 0   67  68   1
    column  -1   0   1

A point is a complex number, from the centre of the board with y downwards, so turning is
multiplying. The page draws from a copy of the sectors, which `drawing.export` writes.
"""

import cmath
import math
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from sobretaula.parxis.board import ARM, CORRIDOR, Board

Point = complex

#: The depth of a square, which a piece just fills.
DEPTH = 10
PIECE_RADIUS = 5
ROWS = CORRIDOR + 1
RIM = 3


class Cell(NamedTuple):
    """A square of the ring or of a corridor. Rows count from the edge of the board."""

    arm: int
    column: int
    row: int


def cell_of(board: Board, place: str, colour: str) -> Cell:
    """The cell of a place on a colour's route, other than the nest and the goal."""
    if place.startswith("c"):
        return Cell(board.colours.index(colour), 0, int(place[1:]))
    arm = round(int(place) / ARM)
    beyond = int(place) - arm * ARM
    return Cell(arm % board.arms, (beyond > 0) - (beyond < 0), max(abs(beyond) - 1, 0))


def turned(point: Point, sectors: float, arms: int) -> Point:
    """The same point that many sectors further round the board, anticlockwise."""
    return point * cmath.rect(1, -math.tau * sectors / arms)


@dataclass(frozen=True)
class Square:
    """A square keeps its number at one end, clear of the room for its pieces."""

    outline: list[Point]
    number: Point
    #: Where a lone piece stands.
    centre: Point
    #: Where two stand, and how much they shrink to fit.
    pair: list[Point]
    pair_scale: float


@dataclass(frozen=True)
class Home:
    """A nest or a goal, with a spot for each piece."""

    outline: list[Point]
    centre: Point
    spots: list[Point]


@dataclass(frozen=True)
class Sector:
    #: By column and row.
    squares: dict[tuple[int, int], Square]
    goal: Home
    nest: Home
    #: Of the largest circle in the nest.
    nest_radius: float
    #: Where the owner's name and last throw are shown.
    name: Point
    dice: Point
    #: The board's corner behind the nest, inside and outside the rim.
    corner: Point
    rim: Point
    #: How many sectors the whole board is turned by when it is shown.
    tilt: float


class _Measures(NamedTuple):
    #: The width of a square, across its arm, and how much of that its number takes.
    width: float
    number: float
    #: How far the nest's pieces stand from its centre.
    spread: float
    tilt: float = 0


# The hexagon stands on the corner behind the nest, which makes it narrow enough for a phone.
_MEASURES = {4: _Measures(24, 7.6, 17.7), 6: _Measures(23, 8.4, 12, -0.5), 8: _Measures(22, 8.4, 9)}


@cache
def sector(arms: int) -> Sector:
    """Yellow's sector, with its arm pointing down."""
    measures, slope = _MEASURES[arms], math.tan(math.pi / arms)
    side = 1.5 * measures.width
    # Neighbouring arms part here. The innermost row lies within, so its ends are cut on the slant.
    fork = complex(side, side / slope)
    edge = fork.imag + CORRIDOR * DEPTH
    corner = complex(edge * slope, edge)
    outwards = corner / abs(corner)

    length = edge - fork.imag
    radius = length * slope / (1 + slope)
    centre = complex(side + radius, edge - radius)
    arm_end = complex(side, edge)
    # A square nest has room for the dice among its pieces. A narrow one has it towards the fork.
    square_nest = arms == 4
    first_spot = turned(measures.spread * outwards, 0 if square_nest else 1, 8)
    nest = Home(
        outline=[fork, arm_end, corner, turned(-arm_end.conjugate(), 1, arms)],
        centre=centre,
        spots=[centre + turned(first_spot, n, 4) for n in range(4)],
    )
    return Sector(
        squares={
            (column, row): _square(column, row, edge, slope, measures)
            for column in (-1, 0, 1)
            for row in range(ROWS)
        },
        goal=_goal(edge - ROWS * DEPTH, slope),
        nest=nest,
        nest_radius=radius,
        name=centre if square_nest else centre + (radius + 0.5) * outwards,
        dice=centre if square_nest else centre - (radius + 3) * outwards,
        corner=corner,
        rim=corner * (edge + RIM) / edge,
        tilt=measures.tilt,
    )


def _square(column: int, row: int, edge: float, slope: float, measures: _Measures) -> Square:
    outer, inner, outwards = edge - row * DEPTH, edge - (row + 1) * DEPTH, column or 1
    near, far = (abs(column) - 0.5) * measures.width, (abs(column) + 0.5) * measures.width
    cut = max(0, far - inner * slope)

    def at(x: float, y: float = outer - DEPTH / 2) -> Point:
        return complex(outwards * x, y)

    numbered = column != 0 or row == 0
    room_end = far - (measures.number + 0.45 * cut if numbered else 0)
    room, middle = room_end - near, (near + room_end) / 2
    pair_radius = min(0.94 * PIECE_RADIUS, room / 3.5)
    apart = min(room / 2 - pair_radius, PIECE_RADIUS)
    return Square(
        outline=[at(near, outer), at(far, outer), at(far - cut, inner), at(near, inner)],
        number=at(far - measures.number / 2 - 0.42 * cut, outer - DEPTH / 2 + 0.17 * cut),
        centre=at(middle),
        pair=[at(middle - apart), at(middle + apart)],
        pair_scale=pair_radius / PIECE_RADIUS,
    )


def _goal(height: float, slope: float) -> Home:
    row, apart = height - 6, 10.6
    return Home(
        outline=[0j, complex(-height * slope, height), complex(height * slope, height)],
        centre=complex(0, row),
        spots=[complex(x, row) for x in (0, -apart, apart)] + [complex(0, row - apart)],
    )
