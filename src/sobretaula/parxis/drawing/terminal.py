"""The board in characters: 76 columns by 19 rows, and clear without its colours.

A piece is its colour's initial. A safe square has a star. Each corner tells of one player.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import set_cell_size
from rich.text import Text

from sobretaula.locales import Message, Seat
from sobretaula.parxis.board import CORRIDOR, SAFE
from sobretaula.parxis.drawing.layout import (
    CELLS,
    COLOURS,
    GOAL_CELL,
    RING,
    SIDE,
    START_SQUARES,
    Cell,
    square_of,
    turned,
)

if TYPE_CHECKING:
    from sobretaula.parxis.state import State

_CELL_WIDTH = 4
_CORNER_CELLS = 8
_CORNER_WIDTH = _CORNER_CELLS * _CELL_WIDTH
_INK = ("yellow", "bright_blue", "red", "green")
_PIECE = ("black on yellow", "bright_white on blue", "bright_white on red", "black on green")
# The first cell of each colour's corner.
_CORNERS = ((11, 13), (11, 1), (0, 1), (0, 13))


def draw(state: "State", names: Sequence[str], language: str) -> Text:
    if state.board.ring != RING:
        seats = dict(zip(state.colours, state.pieces, strict=True))
        return Text("\n".join(f"{c}: {', '.join(seats.get(c, ()))}\n" for c in state.board.colours))
    initials = [Message(f"parxis.initial.{colour}").translate(language) for colour in COLOURS]
    cells = _squares(state, initials)
    for seat in range(state.players):
        colour = COLOURS.index(state.colours[seat])
        home = state.pieces[seat].count("goal")
        cells[turned(GOAL_CELL, colour)] = Text(f" {home}{initials[colour]} ", _INK[colour])
        column, top = _CORNERS[colour]
        for row, line in enumerate(_corner(state, seat, initials[colour], names, language), top):
            cells |= {(column + n, row): Text() for n in range(_CORNER_CELLS)}
            cells[column, row] = Text(set_cell_size(f"  {line}", _CORNER_WIDTH), _INK[colour])
    blank = Text(" " * _CELL_WIDTH)
    rows = [Text().join(cells.get((c, row), blank) for c in range(SIDE)) for row in range(SIDE)]
    for line_of_text in rows:
        line_of_text.rstrip()
    return Text("\n", no_wrap=True).join(rows)


def _squares(state: "State", initials: Sequence[str]) -> dict[Cell, Text]:
    standing = defaultdict(list)
    for colour, own in zip(map(COLOURS.index, state.colours), state.pieces, strict=True):
        for place in own:
            if place not in ("nest", "goal"):
                standing[square_of(colour, place)].append(colour)
    cells = {}
    for square, cell in CELLS.items():
        if colours := standing[square]:
            pieces = [(initials[colour], f"bold {_PIECE[colour]}") for colour in colours]
            cells[cell] = Text.assemble("[", *pieces, "]")
            cells[cell].align("right", _CELL_WIDTH)
        elif square > RING:
            colour, walked = divmod(square - RING - 1, CORRIDOR)
            cells[cell] = Text(f" c{walked + 1} ", _INK[colour])
        elif SAFE[square]:
            ink = _INK[START_SQUARES.index(square)] if square in START_SQUARES else ""
            cells[cell] = Text(f"{square:3}*", f"bold {ink}")
        else:
            cells[cell] = Text(f"{square:3} ", "dim")
    return cells


def _corner(
    state: "State", seat: int, initial: str, names: Sequence[str], language: str
) -> list[str]:
    own, moving = state.pieces[seat], state.turn == seat and state.outcome is None
    route = state.board.route(state.colours[seat])
    out = sorted((place for place in own if place not in ("nest", "goal")), key=route.index)
    lines = [Message("parxis.drawing.player", initial=initial, player=Seat(seat))]
    if seat in state.resigned:
        lines.append(Message("parxis.drawing.resigned"))
    else:
        counts = {"nest": own.count("nest"), "goal": own.count("goal")}
        lines.append(Message("parxis.drawing.counts", **counts))
    if out:
        lines.append(Message("parxis.drawing.out", squares=", ".join(out)))
    if moving:
        lines.append(due(state))
    if moving and state.sixes:
        lines.append(Message("parxis.drawing.sixes", count=state.sixes))
    texts = (line.translate(language, names) for line in lines)
    return ["".join(c if c.isprintable() else " " for c in text) for text in texts]


def due(state: "State") -> Message:
    """What the mover must do."""
    if state.die:
        return Message("parxis.drawing.die", face=state.die)
    if state.bonus:
        return Message("parxis.drawing.bonus", steps=state.bonus)
    return Message("parxis.drawing.throw")
