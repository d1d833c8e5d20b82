"""The board as SVG, for notebooks. Yellow's quarter is worked out, and turned for the others."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

from sobretaula.parxis.board import CORRIDOR, SAFE
from sobretaula.parxis.drawing.layout import CELLS, COLOURS, RING, START_SQUARES, square_of, turned
from sobretaula.parxis.position import PIECES

if TYPE_CHECKING:
    from sobretaula.parxis.state import State

Point = tuple[float, float]

_PAINT = ("#f2c230", "#2f6fd0", "#d8402f", "#2f9a55")
_TINT = ("#fbeab0", "#c3d7f5", "#f6c6bf", "#bfe5cc")
_PAPER, _SAFE, _INK = "#fffaf0", "#d9d2c3", "#3b3129"
# The centre of the board is (0, 0). A square is _LONG across its arm and _SHORT along it.
_LONG, _SHORT = 56, 24
_ARM = 1.5 * _LONG
_GOAL = _ARM - _SHORT
_EDGE = _GOAL + 8 * _SHORT
_NEST = (_ARM + _EDGE) / 2


def draw(state: "State") -> str:
    if state.board.ring != RING:
        return f'<svg xmlns="http://www.w3.org/2000/svg"><text>{escape(repr(state))}</text></svg>'
    size = 2 * _EDGE
    return "".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-_EDGE} {-_EDGE} {size} {size}" '
            f'width="440" height="440" role="img" stroke="{_INK}" stroke-width="0.7" '
            'font-family="sans-serif" text-anchor="middle">',
            f"<title>{escape(repr(state)[1:-1])}</title>",
            f'<rect x="{-_EDGE}" y="{-_EDGE}" width="{size}" height="{size}" fill="{_PAPER}"/>',
            *map(_square, CELLS),
            *map(_nest_and_goal, range(len(COLOURS))),
            *_pieces(state),
            *_due(state),
            "</svg>",
        )
    )


def _turned(point: Point, quarters: int) -> Point:
    x, y = point
    for _ in range(quarters):
        x, y = y, -x
    return x, y


def _in_arm(square: int) -> tuple[int, float, float]:
    """The arm that holds a square, and the square's centre if that arm were the bottom one."""
    for arm in range(len(COLOURS)):
        column, row = turned(CELLS[square], -arm % len(COLOURS))
        if row > 10:
            return arm, (column - 9) * _LONG, _GOAL + (row - 10.5) * _SHORT
    raise ValueError(f"square {square} is in no arm")


def _polygon(points: list[Point], quarters: int, fill: str) -> str:
    corners = " ".join("{:g},{:g}".format(*_turned(point, quarters)) for point in points)
    return f'<polygon points="{corners}" fill="{fill}"/>'


def _text(point: Point, text: object, size: int) -> str:
    place = f'x="{point[0]:g}" y="{point[1] + 0.35 * size:g}" font-size="{size}"'
    return f'<text {place} fill="{_INK}" stroke="none">{text}</text>'


def _disc(point: Point, radius: float, fill: str, line: float = 0.7) -> str:
    place = f'cx="{point[0]:g}" cy="{point[1]:g}" r="{radius:g}"'
    return f'<circle {place} fill="{fill}" stroke-width="{line}"/>'


def _square(square: int) -> str:
    arm, x, y = _in_arm(square)
    left, right, top, bottom = x - _LONG / 2, x + _LONG / 2, y - _SHORT / 2, y + _SHORT / 2
    # The squares where two arms meet are cut on the slant.
    corners = [(max(left, -top), top), (min(right, top), top), (right, bottom), (left, bottom)]
    if square > RING:
        return _polygon(corners, arm, _TINT[(square - RING - 1) // CORRIDOR])
    fill = _TINT[arm] if square in START_SQUARES else _SAFE if SAFE[square] else _PAPER
    return _polygon(corners, arm, fill) + _text(_centre(square, 0), square, 11)


def _centre(square: int, aside: float) -> Point:
    arm, x, y = _in_arm(square)
    slanted = y < _ARM and x != 0
    return _turned((x * (0.87 if slanted else 1) + aside, y), arm)


def _nest_and_goal(colour: int) -> str:
    goal = _polygon([(0, 0), (_GOAL, _GOAL), (-_GOAL, _GOAL)], colour, _TINT[colour])
    return goal + _disc(_turned((_NEST, _NEST), colour), 68, _TINT[colour])


def _pieces(state: "State") -> Iterator[str]:
    standing = defaultdict(list)
    for seat in range(state.players):
        colour = COLOURS.index(state.colours[seat])
        for n, place in enumerate(state.pieces[seat]):
            if place == "nest":
                spot = _NEST + 68 * (n % 2 - 0.5), _NEST + 68 * (n // 2 - 0.5)
            elif place == "goal":
                spot = (21 * (n - 1), 48) if n < PIECES - 1 else (0, 26)
            else:
                standing[square_of(colour, place)].append(colour)
                continue
            yield _disc(_turned(spot, colour), 10, _PAINT[colour], 1.5)
    for square, colours in standing.items():
        for n, colour in enumerate(colours):
            yield _disc(_centre(square, 10.5 * (2 * n + 1 - len(colours))), 10, _PAINT[colour], 1.5)


def _due(state: "State") -> Iterator[str]:
    """In the mover's nest: the face or the bonus to be played, or "?" while a throw is due."""
    if state.outcome is None:
        x, y = _turned((_NEST, _NEST), COLOURS.index(state.colours[state.turn]))
        yield f'<rect x="{x - 19}" y="{y - 19}" width="38" height="38" rx="7" fill="white"/>'
        yield _text((x, y), state.die or state.bonus or "?", 22)
