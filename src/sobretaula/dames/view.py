"""What the page is sent of a position, and of the engine's opinion of a move."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from sobretaula.dames.rules import Colour
from sobretaula.dames.state import State


class DamesPiece(TypedDict):
    square: int
    seat: int
    queen: bool


class DamesMove(TypedDict):
    move: str
    #: Each way to play it, as the squares landed on from first to last.
    paths: list[list[int]]
    captured: list[int]


class DamesHuff(TypedDict):
    move: str
    square: int
    #: The path of a capture that the piece should have made.
    missed: list[int]


class DamesBoard(TypedDict):
    layout: Literal["english", "spanish"]
    #: By seat.
    colours: list[Colour]
    pieces: list[DamesPiece]
    moves: list[DamesMove]
    #: Only while a piece may be huffed.
    huffs: NotRequired[list[DamesHuff]]
    fen: str
    #: Plies in a row with no capture and no man moved.
    quiet: int


class DamesDetail(TypedDict):
    #: For the mover, 100 being about a man.
    score: int
    #: The play expected, beginning with the move.
    line: list[str]
    #: 1, 0 or -1 when the result with best play is certain.
    proven: int | None


def board(state: State) -> DamesBoard:
    shown: DamesBoard = {
        "layout": state.rules.board,
        "colours": list(state.rules.colours),
        "pieces": [
            {"square": square, "seat": seat, "queen": queen}
            for square, seat, queen in state.position.pieces(state.rules.board)
        ],
        "moves": [
            {"move": str(m), "paths": list(map(list, m.paths)), "captured": list(m.captured)}
            for m in state.moves()
            if not m.is_huff
        ],
        "fen": state.fen(),
        "quiet": state.quiet,
    }
    if state.huffable:
        shown["huffs"] = [
            {"move": str(huff), "square": huff.origin, "missed": [*state.missed_by(huff).paths[0]]}
            for huff in state.huffs()
        ]
    return shown
