"""The planilla and the dice as SVG, for notebooks."""

from html import escape

from sobretaula.generala.drawing.shown import Shown, cell_text, heading
from sobretaula.generala.sheet import box_name
from sobretaula.locales import Message

# The pips of each face, on a grid of 3 × 3 numbered by rows.
_PIPS = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))
_ROW, _COLUMN, _MARGIN, _DIE = 22, 72, 110, 36


def svg(state: Shown) -> str:
    seats = range(state.players)
    rows = [["", *(heading(state, seat, (), "en") for seat in seats)]]
    for box in state.rules.boxes:
        rows.append([str(box_name(box)), *(cell_text(state, seat, box) for seat in seats)])
    rows.append([str(Message("generala.total")), *map(str, state.totals)])
    width = max(_MARGIN + _COLUMN * state.players + 10, 5 * (_DIE + 8) + 16)
    top_of_dice = _ROW * len(rows) + 16
    height = top_of_dice + (_DIE + 10 if state.dice else 0)
    shapes = [f'<rect width="{width}" height="{height}" rx="8" fill="#fbf5e6"/>']
    for row, (label, *cells) in enumerate(rows):
        y = _ROW * (row + 1)
        shapes.append(f'<text x="12" y="{y}">{escape(label)}</text>')
        shapes.append(f'<path d="M10 {y + 6}H{width - 10}" stroke="#d8c9a8"/>')
        shapes += [
            f'<text x="{_MARGIN + _COLUMN * (seat + 0.5)}" y="{y}" text-anchor="middle">'
            f"{escape(cell)}</text>"
            for seat, cell in enumerate(cells)
        ]
    shapes += [_die(face, 12 + (_DIE + 8) * n, top_of_dice) for n, face in enumerate(state.dice)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'font-family="sans-serif" font-size="13" fill="#33291e">{"".join(shapes)}</svg>'
    )


def _die(face: int, x: int, y: int) -> str:
    step = _DIE // 4
    pips = "".join(
        f'<circle cx="{x + step * (pip % 3 + 1)}" cy="{y + step * (pip // 3 + 1)}" r="3.2"/>'
        for pip in _PIPS[face - 1]
    )
    size = f'width="{_DIE}" height="{_DIE}"'
    return f'<rect x="{x}" y="{y}" {size} rx="6" fill="white" stroke="#33291e"/>{pips}'
