"""The board as plain text, for a terminal and as SVG, with the first player at the bottom."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sobretaula.dames.bits import count
from sobretaula.dames.position import SQUARES, Position, cell_of
from sobretaula.dames.rules import Rules
from sobretaula.locales import Message

if TYPE_CHECKING:
    from rich.text import Text

_LIGHT, _DARK, _NUMBER = "#ecd9b0", "#a9794a", "#fff6e0"
_PAINT = {"black": "#22201e", "red": "#b3261e", "white": "#fbf7ee"}
_CELL = 44


def _rows(position: Position, rules: Rules) -> Iterator[list[tuple[int, str, bool]]]:
    """From the top, each cell's square (0 if light), piece colour ("" if none) and queenship."""
    grid = [[(0, "", False)] * 8 for _ in range(8)]
    pieces = {at: (rules.colours[seat], queen) for at, seat, queen in position.pieces(rules.board)}
    for square in SQUARES:
        row, column = cell_of(square, rules.board)
        grid[row][column] = (square, *pieces.get(square, ("", False)))
    return reversed(grid)


def plain(position: Position, rules: Rules) -> str:
    """A piece is the initial of its colour, a capital for a queen; the numbers are alongside."""
    lines = []
    for row in _rows(position, rules):
        pieces = (
            (colour[:1].upper() if queen else colour[:1]) or ("." if square else " ")
            for square, colour, queen in row
        )
        numbers = (f"{square or '':>2}" for square, _, _ in row)
        lines.append(f"{' '.join(pieces)}    {''.join(numbers)}".rstrip())
    return "\n".join(lines)


def terminal(position: Position, rules: Rules, names: Sequence[str], language: str) -> "Text":
    """Cells of 6 × 2 characters, each with its number, and the players to the right."""
    from rich.text import Text

    def glyph(colour: str, queen: bool) -> str:
        letter = "x" if colour == "black" else "o"
        return f"[{letter.upper() * 2}]" if queen else f"({letter * 2})"

    def legend(seat: int) -> list[Text]:
        colour, pieces = rules.colours[seat], position.of(seat)
        name = Text(f"{'>' if seat == position.side else ' '} {names[seat]}", "bold")
        name.truncate(29, overflow="ellipsis")
        men = Message("dames.men", count=count(pieces & ~position.queens))
        queens = Message("dames.queens", count=count(pieces & position.queens))
        return [
            name,
            Text(f"  {Message(f'dames.colour.{colour}').translate(language)}"),
            Text(f"  {glyph(colour, False)} {men.translate(language)}"),
            Text(f"  {glyph(colour, True)} {queens.translate(language)}"),
        ]

    lines = []
    for row in _rows(position, rules):
        numbers, pieces = Text(), Text()
        for square, colour, queen in row:
            ground = f"on {_DARK if square else _LIGHT}"
            numbers.append(f"{square or '':<6}", f"{_NUMBER} {ground}")
            if colour:
                ink = _PAINT["black" if colour == "white" else "white"]
                pieces.append(" ", ground)
                pieces.append(glyph(colour, queen), f"bold {ink} on {_PAINT[colour]}")
                pieces.append(" ", ground)
            else:
                pieces.append("  ··  " if square else " " * 6, f"{_NUMBER} {ground}")
        lines += [numbers, pieces]
    for line, note in (*zip(lines, legend(1)), *zip(lines[-4:], legend(0))):  # noqa: B905
        line.append("  ").append_text(note)
    return Text("\n").join(lines)


def svg(position: Position, rules: Rules) -> str:
    size = 8 * _CELL
    shapes = [f'<rect width="{size}" height="{size}" fill="{_LIGHT}"/>']
    for down, row in enumerate(_rows(position, rules)):
        for across, (square, colour, queen) in enumerate(row):
            x, y = across * _CELL, down * _CELL
            if square:
                shapes.append(
                    f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" fill="{_DARK}"/>'
                    f'<text x="{x + 2}" y="{y + 9}" fill="{_NUMBER}">{square}</text>'
                )
            for lift in ((-3, 3) if queen else (0,)) if colour else ():
                rim = _PAINT["black"] if colour == "white" else _LIGHT
                shapes.append(
                    f'<circle cx="{x + _CELL // 2 + 1}" cy="{y + _CELL // 2 + 2 - lift}" r="14" '
                    f'fill="{_PAINT[colour]}" stroke="{rim}"/>'
                )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" '
        f'viewBox="0 0 {size} {size}" font-family="sans-serif" font-size="9">'
        f"{''.join(shapes)}</svg>"
    )
