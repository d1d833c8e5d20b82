"""The board in characters: at most 80 columns by 19 rows, and clear without its colours.

A piece is its colour's initial. A safe square has a star. The usual board is drawn as its cross,
with a player in each corner. Larger ones would not fit, so their ring is cut into lines, one for
each colour, with that colour's corridor and player beneath.
"""

from collections.abc import Sequence

from rich.cells import set_cell_size
from rich.text import Text

from sobretaula.locales import Message, Seat
from sobretaula.parxis.board import ARM, COLOURS, CORRIDOR
from sobretaula.parxis.drawing.geometry import ROWS, Cell, cell_of, turned
from sobretaula.parxis.drawing.shown import Shown, occupied, printed

_WIDTH, _CELL_WIDTH = 80, 4
_INKS = (
    "yellow",
    "bright_blue",
    "red",
    "green",
    "dark_orange",
    "medium_purple",
    "hot_pink",
    "cyan",
)
_INK = dict(zip(COLOURS, _INKS, strict=True))

# The cross is a grid of cells. Each corner has this many across, and begins at this one.
_MIDDLE = ROWS + 1
_SIDE = 2 * _MIDDLE + 1
_CORNER_CELLS = 8
_CORNERS = ((11, 12), (11, 1), (0, 1), (0, 12))


def draw(state: Shown, names: Sequence[str], language: str) -> Text:
    drawing = _Drawing(state, names, language)
    lines = drawing.cross() if state.board.arms == len(_CORNERS) else drawing.lines()
    for line in lines:
        line.truncate(_WIDTH)
        line.rstrip()
    return Text("\n", no_wrap=True).join(lines)


class _Drawing:
    def __init__(self, state: Shown, names: Sequence[str], language: str) -> None:
        self.state, self.board, self.names, self.language = state, state.board, names, language
        self.initials = {c: self.said(Message(f"parxis.initial.{c}")) for c in self.board.colours}
        pieces = occupied(state)
        self.cells = {
            cell: self.pieces(pieces[cell]) if cell in pieces else self.square(cell, place)
            for cell, place in printed(self.board).items()
        }

    def cross(self) -> list[Text]:
        grid = {_on_grid(cell): text for cell, text in self.cells.items()}
        for seat, colour in enumerate(self.state.colours):
            arm = COLOURS.index(colour)
            grid[_on_grid(Cell(arm, 0, ROWS))] = self.goal(seat)
            column, top = _CORNERS[arm]
            for row, line in enumerate(self.corner(seat), top):
                grid |= {(column + n, row): Text() for n in range(_CORNER_CELLS)}
                fitted = set_cell_size(f"  {line}", _CORNER_CELLS * _CELL_WIDTH)
                grid[column, row] = Text(fitted, _INK[colour])
        blank = Text(" " * _CELL_WIDTH)
        return [Text().join(grid.get((x, y), blank) for x in range(_SIDE)) for y in range(_SIDE)]

    def lines(self) -> list[Text]:
        board, state, lines = self.board, self.state, []
        for arm, colour in enumerate(board.colours):
            # A line begins with the square from which that colour turns into its corridor.
            ring = (cell_of(board, str(arm * ARM + n), colour) for n in range(ARM))
            corridor = (Cell(arm, 0, row + 1) for row in range(CORRIDOR))
            beneath = Text.assemble(("  └>", _INK[colour]), *(self.cells[c] for c in corridor))
            if colour in state.colours:
                seat = state.colours.index(colour)
                beneath += Text(self.in_one_line(seat), _INK[colour])
            lines += [Text().join(self.cells[cell] for cell in ring), beneath]
        if state.outcome is None:
            turn = (self.player(state.turn), "   ".join(self.to_do()))
            lines += [Text(), *(Text(line, _INK[state.colours[state.turn]]) for line in turn)]
        return lines

    def square(self, cell: Cell, place: str) -> Text:
        colour = self.board.colours[cell.arm]
        if not place.isdigit():
            return Text(f" {place} ", _INK[colour])
        if int(place) not in self.board.safe_squares:
            return Text(f"{place:>3} ", "dim")
        ink = _INK[colour] if int(place) == self.board.start_square(colour) else ""
        return Text(f"{place:>3}*", f"bold {ink}")

    def pieces(self, colours: Sequence[str]) -> Text:
        initials = ((self.initials[colour], f"bold reverse {_INK[colour]}") for colour in colours)
        text = Text.assemble("[", *initials, "]")
        text.align("right", _CELL_WIDTH)
        return text

    def goal(self, seat: int) -> Text:
        colour = self.state.colours[seat]
        return Text(
            f" {self.state.pieces[seat].count('goal')}{self.initials[colour]} ", _INK[colour]
        )

    def corner(self, seat: int) -> list[str]:
        state, own = self.state, self.state.pieces[seat]
        route = self.board.route(state.colours[seat])
        out = sorted((place for place in own if place not in ("nest", "goal")), key=route.index)
        lines = [self.player(seat), self.counts(seat)]
        if out:
            lines.append(self.said(Message("parxis.drawing.out", squares=", ".join(out))))
        if state.turn == seat and state.outcome is None:
            lines += self.to_do()
        return lines

    def in_one_line(self, seat: int) -> str:
        counts = self.counts(seat)
        room = _WIDTH - (CORRIDOR + 1) * _CELL_WIDTH - len(counts) - 2
        return f" {set_cell_size(self.player(seat), room)} {counts}"

    def player(self, seat: int) -> str:
        """Its initial, then those of its partners, and its name."""
        team = next(team for team in self.state.teams if seat in team)
        seats = sorted(team, key=lambda other: other != seat)
        initials = "+".join(self.initials[self.state.colours[other]] for other in seats)
        return self.said(Message("parxis.drawing.player", initial=initials, player=Seat(seat)))

    def counts(self, seat: int) -> str:
        if seat in self.state.resigned:
            return self.said(Message("parxis.drawing.resigned"))
        own = self.state.pieces[seat]
        counts = {place: own.count(place) for place in ("nest", "goal")}
        return self.said(Message("parxis.drawing.counts", **counts))

    def to_do(self) -> list[str]:
        state = self.state
        lines = [_due(state)]
        if state.moving != state.turn:
            initial = self.initials[state.colours[state.moving]]
            lines.append(Message("parxis.drawing.helping", initial=initial))
        if state.sixes:
            lines.append(Message("parxis.drawing.sixes", count=state.sixes))
        if state.doubles:
            lines.append(Message("parxis.drawing.doubles", count=state.doubles))
        return list(map(self.said, lines))

    def said(self, message: Message) -> str:
        text = message.translate(self.language, self.names)
        return "".join(c if c.isprintable() else " " for c in text)


def _on_grid(cell: Cell) -> tuple[int, int]:
    point = turned(complex(cell.column, _MIDDLE - cell.row), cell.arm, len(_CORNERS))
    return _MIDDLE + round(point.real), _MIDDLE + round(point.imag)


def _due(state: Shown) -> Message:
    if state.bonus:
        return Message("parxis.drawing.bonus", steps=state.bonus)
    match state.dice:
        case (face,):
            return Message("parxis.drawing.die", face=face)
        case (first, second):
            return Message("parxis.drawing.dice", first=first, second=second)
    return Message("parxis.drawing.throw")
