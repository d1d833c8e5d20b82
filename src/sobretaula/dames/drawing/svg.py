"""The board as SVG, for notebooks."""

from sobretaula.dames.drawing.cells import DARK, LIGHT, NUMBER, PAINT, rows
from sobretaula.dames.position import Position
from sobretaula.dames.rules import Rules

_CELL = 44


def svg(position: Position, rules: Rules) -> str:
    size = 8 * _CELL
    shapes = [f'<rect width="{size}" height="{size}" fill="{LIGHT}"/>']
    for down, row in enumerate(rows(position, rules)):
        for across, (square, colour, queen) in enumerate(row):
            x, y = across * _CELL, down * _CELL
            if square:
                shapes.append(
                    f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" fill="{DARK}"/>'
                    f'<text x="{x + 2}" y="{y + 9}" fill="{NUMBER}">{square}</text>'
                )
            for lift in ((-3, 3) if queen else (0,)) if colour else ():
                rim = PAINT["black"] if colour == "white" else LIGHT
                shapes.append(
                    f'<circle cx="{x + _CELL // 2 + 1}" cy="{y + _CELL // 2 + 2 - lift}" r="14" '
                    f'fill="{PAINT[colour]}" stroke="{rim}"/>'
                )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" '
        f'viewBox="0 0 {size} {size}" font-family="sans-serif" font-size="9">'
        f"{''.join(shapes)}</svg>"
    )
