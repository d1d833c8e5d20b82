"""The planilla and the dice, as text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sobretaula.generala.drawing.shown import Shown, cell_text, heading, is_to_move
from sobretaula.generala.rules import THROWS
from sobretaula.generala.sheet import box_name
from sobretaula.locales import Message

if TYPE_CHECKING:
    from rich.text import Text

_WIDTH = 80
_LABEL = 16
_NARROWEST, _WIDEST = 7, 12


def text(state: Shown) -> str:
    return terminal(state, (), "en", columns=state.players).plain


def terminal(
    state: Shown, names: Sequence[str], language: str, columns: int | None = None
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
            cell = Text(content, "cyan" if is_to_move(state, seat) else "")
            cell.truncate(width - 1, overflow="ellipsis")
            drawn.append(" " * (width - cell.cell_len)).append(cell)
        return drawn

    rule = Text("─" * (_LABEL + width * columns), "dim")
    lines = [
        line(None, [heading(state, seat, names, language) for seat in seats], "bold"),
        rule,
        *(
            line(box_name(box), [cell_text(state, seat, box) for seat in seats])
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
