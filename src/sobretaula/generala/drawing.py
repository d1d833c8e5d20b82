"""The planilla and the dice, as text and as SVG."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from sobretaula.generala.rules import THROWS
from sobretaula.generala.sheet import box_name
from sobretaula.locales import Message

if TYPE_CHECKING:
    from rich.text import Text

    from sobretaula.generala.state import State

_WIDTH = 80
_LABEL = 16
_NARROWEST, _WIDEST = 7, 12
_CROSSED_OUT = "×"

# The pips of each face, on a grid of 3 × 3 numbered by rows.
_PIPS = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))
_ROW, _COLUMN, _MARGIN, _DIE = 22, 72, 110, 36


def text(state: "State") -> str:
    return terminal(state, (), "en", columns=state.players).plain


def terminal(
    state: "State", names: Sequence[str], language: str, columns: int | None = None
) -> "Text":
    """The sheets that fit in 80 columns, the mover's among them. Offers are in brackets."""
    from rich.text import Text

    columns = min(state.players, columns or (_WIDTH - _LABEL) // _NARROWEST)
    width = max(_NARROWEST, min(_WIDEST, (_WIDTH - _LABEL) // columns))
    start = min(state.turn // columns * columns, state.players - columns)
    seats = range(start, start + columns)

    def line(label: Message | None, cells: Sequence[str], style: str = "") -> Text:
        drawn = Text((label.translate(language) if label else "").ljust(_LABEL), style)
        for seat, content in zip(seats, cells, strict=True):
            cell = Text(content, "cyan" if _is_to_move(state, seat) else "")
            cell.truncate(width - 1, overflow="ellipsis")
            drawn.append(" " * (width - cell.cell_len)).append(cell)
        return drawn

    rule = Text("─" * (_LABEL + width * columns), "dim")
    lines = [
        line(None, [_heading(state, seat, names, language) for seat in seats], "bold"),
        rule,
        *(
            line(box_name(box), [_cell(state, seat, box) for seat in seats])
            for box in state.rules.boxes
        ),
        rule,
        line(Message("generala.total"), [str(state.sheets[seat].total) for seat in seats], "bold"),
    ]
    if columns < state.players:
        totals = state.totals
        leader = max(state.playing, key=totals.__getitem__)
        others = Message(
            "generala.other_sheets",
            first=start + 1,
            last=start + columns,
            players=state.players,
            leader=leader + 1,
            total=totals[leader],
        )
        lines.append(Text(others.translate(language), "dim"))
    if state.throws:
        faces = " ".join(f"[{face}]" for face in state.dice) + " [ ]" * state.dice_due
        throw = Message("generala.throw_of", number=state.throws, last=THROWS).translate(language)
        lines += [Text(), Text.assemble((faces.strip(), "bold yellow"), "   ", throw)]
    return Text("\n").join(lines)


def svg(state: "State") -> str:
    """For notebooks."""
    seats = range(state.players)
    rows = [["", *(_heading(state, seat, (), "en") for seat in seats)]]
    for box in state.rules.boxes:
        rows.append([str(box_name(box)), *(_cell(state, seat, box) for seat in seats)])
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


def _is_to_move(state: "State", seat: int) -> bool:
    return state.outcome is None and seat == state.turn


def _heading(state: "State", seat: int, names: Sequence[str], language: str) -> str:
    name = names[seat] if names else Message("core.player", number=seat + 1).translate(language)
    mark = ">" if _is_to_move(state, seat) else _CROSSED_OUT if seat in state.resigned else ""
    return mark + name


def _cell(state: "State", seat: int, box: str) -> str:
    entry = state.sheets[seat][box]
    if entry is not None:
        return str(entry or _CROSSED_OUT)
    offers = state.offers() if seat == state.turn else {}
    return f"({offers[box]})" if box in offers else "·"
