"""The board as SVG, for notebooks."""

from collections.abc import Iterable, Iterator
from html import escape

from sobretaula.parxis.board import COLOURS, Board
from sobretaula.parxis.drawing.geometry import PIECE_RADIUS, Point, sector, turned
from sobretaula.parxis.drawing.shown import Shown, occupied, printed

_PAINTS = ("#f2c230", "#2f6fd0", "#d8402f", "#2f9a55", "#ee7d1f", "#7d4bb5", "#ee7fb4", "#27b1c2")
_PAINT = dict(zip(COLOURS, _PAINTS, strict=True))
_PAPER, _SAFE, _INK = "#fffaf0", "#d9d2c3", "#3b3129"
_PIXELS_PER_UNIT = 2


def draw(state: Shown) -> str:
    arms = state.board.arms
    corners = [turned(sector(arms).rim, arm, arms) for arm in range(arms)]
    x, y = max(point.real for point in corners), max(point.imag for point in corners)
    return "".join(
        (
            '<svg xmlns="http://www.w3.org/2000/svg" role="img" '
            f'viewBox="{-x:.0f} {-y:.0f} {2 * x:.0f} {2 * y:.0f}" '
            f'width="{2 * x * _PIXELS_PER_UNIT:.0f}" height="{2 * y * _PIXELS_PER_UNIT:.0f}" '
            f'stroke="{_INK}" stroke-width="0.3" font-family="sans-serif" text-anchor="middle">',
            f"<title>{escape(repr(state)[1:-1])}</title>",
            _polygon(corners, _PAPER),
            *_squares(state.board),
            *_nests_and_goals(state.board),
            *_pieces(state),
            *_due(state),
            "</svg>",
        )
    )


def _squares(board: Board) -> Iterator[str]:
    starts = {str(board.start_square(colour)) for colour in board.colours}
    for (arm, column, row), place in printed(board).items():
        square = sector(board.arms).squares[column, row]
        if place in starts or not place.isdigit():
            fill = _tint(board.colours[arm])
        else:
            fill = _SAFE if int(place) in board.safe_squares else _PAPER
        yield _polygon((turned(point, arm, board.arms) for point in square.outline), fill)
        if place.isdigit():
            yield _text(turned(square.number, arm, board.arms), place, 4.2)


def _nests_and_goals(board: Board) -> Iterator[str]:
    shape = sector(board.arms)
    for arm, colour in enumerate(board.colours):
        for home in (shape.nest, shape.goal):
            yield _polygon((turned(p, arm, board.arms) for p in home.outline), _tint(colour))
        yield _disc(turned(shape.nest.centre, arm, board.arms), 0.85 * shape.nest_radius, _PAPER)


def _pieces(state: Shown) -> Iterator[str]:
    arms = state.board.arms
    shape = sector(arms)
    homes = {"nest": shape.nest, "goal": shape.goal}
    for colour, places in zip(state.colours, state.pieces, strict=True):
        for index, place in enumerate(places):
            if place in homes:
                yield _piece(turned(homes[place].spots[index], COLOURS.index(colour), arms), colour)
    for (arm, column, row), colours in occupied(state).items():
        square = shape.squares[column, row]
        spots, scale = (square.pair, square.pair_scale) if colours[1:] else ([square.centre], 1)
        for spot, colour in zip(spots, colours, strict=True):
            yield _piece(turned(spot, arm, arms), colour, scale)


def _due(state: Shown) -> Iterator[str]:
    """By the nest of the pieces to move: the faces or the bonus, or "?" while a throw is due."""
    if state.outcome is None:
        arms = state.board.arms
        centre = turned(sector(arms).dice, COLOURS.index(state.colours[state.moving]), arms)
        yield _disc(centre, 8, "white")
        yield _text(centre, str(state.bonus or " ".join(map(str, state.dice)) or "?"), 8)


def _tint(colour: str) -> str:
    """Its paint, thinned."""
    return f"{_PAINT[colour]}60"


def _polygon(points: Iterable[Point], fill: str) -> str:
    corners = " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
    return f'<polygon points="{corners}" fill="{fill}"/>'


def _text(point: Point, text: str, size: float) -> str:
    place = f'x="{point.real:.1f}" y="{point.imag + 0.35 * size:.1f}" font-size="{size}"'
    return f'<text {place} fill="{_INK}" stroke="none">{text}</text>'


def _disc(point: Point, radius: float, fill: str, more: str = "") -> str:
    place = f'cx="{point.real:.1f}" cy="{point.imag:.1f}" r="{radius:.1f}"'
    return f'<circle {place} fill="{fill}"{more}/>'


def _piece(point: Point, colour: str, scale: float = 1) -> str:
    radius = 0.92 * PIECE_RADIUS * scale
    return _disc(point, radius, _PAINT[colour], f' class="{colour}" stroke-width="0.7"')
