"""What a drawing reads of a state. `State` imports the drawings, so they cannot import it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from sobretaula.core.protocols import Moment
from sobretaula.generala.rules import Rules
from sobretaula.generala.sheet import Sheet
from sobretaula.locales import Message

_CROSSED_OUT = "×"


class Shown(Moment, Protocol):
    @property
    def rules(self) -> Rules: ...
    @property
    def sheets(self) -> Sequence[Sheet]: ...
    @property
    def totals(self) -> Sequence[int]: ...
    @property
    def dice(self) -> Sequence[int]: ...
    @property
    def throws(self) -> int: ...
    @property
    def playing(self) -> Sequence[int]: ...
    @property
    def resigned(self) -> Collection[int]: ...
    def offers(self) -> Mapping[str, int]: ...


def is_to_move(state: Shown, seat: int) -> bool:
    return state.outcome is None and seat == state.turn


def heading(state: Shown, seat: int, names: Sequence[str], language: str) -> str:
    name = names[seat] if names else Message("core.player", number=seat + 1).translate(language)
    mark = ">" if is_to_move(state, seat) else _CROSSED_OUT if seat in state.resigned else ""
    given = state.sheets[seat].head_start
    return f"{mark}+{given} {name}" if given else mark + name


def cell_text(state: Shown, seat: int, box: str) -> str:
    entry = state.sheets[seat][box]
    if entry is not None:
        return str(entry or _CROSSED_OUT)
    offers = state.offers() if seat == state.turn else {}
    return f"({offers[box]})" if box in offers else "·"
