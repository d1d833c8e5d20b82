"""Positions as text: ``B:W21,22,K30:B1,K9``."""

import re
from collections.abc import Iterator
from functools import lru_cache

from sobretaula.core.errors import SetupError, quoted
from sobretaula.dames.bits import FIRST_ROW, LAST_ROW
from sobretaula.dames.position import BIT, SQUARES, Position
from sobretaula.locales import Message

MAX_LENGTH = 1000

#: For each board, the letter of each seat.
LETTERS = {"english": "BW", "spanish": "WB"}
# Some sites add counters of moves, as in ":H0:F1".
_SHAPE = re.compile(r"([BW]):([BW])([^:]*):([BW])([^:]*?)(?::[HF][0-9]+)*\.?")
_PIECES = re.compile(r"(K?)([0-9]{1,9})(?:[-‐‑–—−]K?([0-9]{1,9}))?")


@lru_cache(maxsize=64)
def write_fen(position: Position, board: str) -> str:
    letters = LETTERS[board]
    listed: dict[str, list[str]] = {"W": [], "B": []}
    for square, seat, is_queen in position.pieces(board):
        listed[letters[seat]].append(f"K{square}" if is_queen else str(square))
    return f"{letters[position.side]}:W{','.join(listed['W'])}:B{','.join(listed['B'])}"


def read_fen(text: str, board: str) -> Position:
    readable = isinstance(text, str) and len(text) <= MAX_LENGTH
    shape = _SHAPE.fullmatch("".join(text.upper().split())) if readable else None
    if shape is None or shape[2] == shape[4]:
        raise SetupError(Message("dames.fen.unreadable", text=quoted(text)))
    letters = LETTERS[board]
    pieces, queens = [0, 0], 0
    for letter, listed in (shape.group(2, 3), shape.group(4, 5)):
        seat = letters.index(letter)
        for square, is_queen in _squares(listed):
            bit = 1 << BIT[board][square]
            if bit & (pieces[0] | pieces[1]):
                raise SetupError(Message("dames.fen.used_twice", square=square))
            if not is_queen and bit & (LAST_ROW, FIRST_ROW)[seat]:
                raise SetupError(Message("dames.fen.uncrowned", square=square))
            pieces[seat] |= bit
            queens |= bit * is_queen
    side = letters.index(shape[1])
    return Position(pieces[side], pieces[1 - side], queens, side)


def _squares(listed: str) -> Iterator[tuple[int, bool]]:
    for item in filter(None, listed.split(",")):
        found = _PIECES.fullmatch(item)
        if found is None or int(found[3] or found[2]) < int(found[2]):
            raise SetupError(Message("dames.fen.bad_piece", text=quoted(item)))
        first, last = int(found[2]), int(found[3] or found[2])
        for square in (first, last):
            if square not in SQUARES:
                raise SetupError(Message("dames.no_such_square", square=square))
        for square in range(first, last + 1):
            yield square, found[1] == "K"
