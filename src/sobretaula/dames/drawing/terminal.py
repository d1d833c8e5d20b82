"""The board as text: plain, and in colour for a terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sobretaula.dames.bits import count
from sobretaula.dames.drawing.cells import DARK, LIGHT, NUMBER, PAINT, rows
from sobretaula.dames.position import Position
from sobretaula.dames.rules import Rules
from sobretaula.locales import Message

if TYPE_CHECKING:
    from rich.text import Text


def plain(position: Position, rules: Rules) -> str:
    """A piece is the initial of its colour, a capital for a queen; the numbers are alongside."""
    lines = []
    for row in rows(position, rules):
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
    for row in rows(position, rules):
        numbers, pieces = Text(), Text()
        for square, colour, queen in row:
            ground = f"on {DARK if square else LIGHT}"
            numbers.append(f"{square or '':<6}", f"{NUMBER} {ground}")
            if colour:
                ink = PAINT["black" if colour == "white" else "white"]
                pieces.append(" ", ground)
                pieces.append(glyph(colour, queen), f"bold {ink} on {PAINT[colour]}")
                pieces.append(" ", ground)
            else:
                pieces.append("  ··  " if square else " " * 6, f"{NUMBER} {ground}")
        lines += [numbers, pieces]
    for line, note in (*zip(lines, legend(1)), *zip(lines[-4:], legend(0))):  # noqa: B905
        line.append("  ").append_text(note)
    return Text("\n").join(lines)
