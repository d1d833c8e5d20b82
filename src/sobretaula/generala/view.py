"""What the page is sent of a game in progress."""

from typing import NotRequired

from typing_extensions import TypedDict

from sobretaula.generala.state import State


class GeneralaBoard(TypedDict):
    #: The kept dice first, then those last thrown.
    dice: list[int]
    kept: int
    throws: int
    served: bool
    boxes: list[str]
    #: By seat, and then in the order of `boxes`. None is an open box.
    sheets: list[list[int | None]]
    totals: list[int]
    #: The points for each box that may be filled now.
    offers: dict[str, int]
    resigned: list[int]
    #: By seat, the points that are in its total from the start, if anyone was given any.
    head_starts: NotRequired[list[int]]


def board(state: State) -> GeneralaBoard:
    view: GeneralaBoard = {
        "dice": list(state.dice),
        "kept": state.kept,
        "throws": state.throws,
        "served": state.served,
        "boxes": list(state.rules.boxes),
        "sheets": [list(sheet.entries) for sheet in state.sheets],
        "totals": list(state.totals),
        "offers": state.offers(),
        "resigned": sorted(state.resigned),
    }
    head_starts = [sheet.head_start for sheet in state.sheets]
    if any(head_starts):
        view["head_starts"] = head_starts
    return view
