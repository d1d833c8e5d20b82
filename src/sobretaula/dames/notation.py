"""Moves as players write them: ``11-15``, ``17x10x3`` or ``17x3`` for short, and ``huff 14``."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, reduce

from sobretaula.core.errors import AmbiguousMoveError, IllegalMoveError, InvalidMoveError, quoted
from sobretaula.dames.bits import DIRECTIONS, count, each
from sobretaula.dames.generator import captured_by, destination_of, jump, origin_of
from sobretaula.dames.huffing import huff_of
from sobretaula.dames.position import SQUARE, SQUARES, Position, cell_of, squares_of
from sobretaula.dames.rules import Rules
from sobretaula.locales import Message

Path = tuple[int, ...]

_MAX_LENGTH = 200
_MOVE = re.compile(r"[0-9]{1,9}(?:(?: ?[-x×:‐‑–—−] ?| )[0-9]{1,9})+|huff ?[0-9]{1,9}")


@dataclass(frozen=True, slots=True)
class Move:
    """A move, with every path that makes it: chains that take the same pieces are one move.

    A huff's path is the one square of the piece that it takes off, which is also its `captured`.
    """

    paths: tuple[Path, ...]
    captured: tuple[int, ...]
    #: The move as the generator knows it.
    code: int = field(repr=False)

    @property
    def origin(self) -> int:
        return self.paths[0][0]

    @property
    def destination(self) -> int:
        return self.paths[0][-1]

    @property
    def is_huff(self) -> bool:
        return len(self.paths[0]) == 1

    def __str__(self) -> str:
        if self.is_huff:
            return f"huff {self.origin}"
        return ("x" if self.captured else "-").join(map(str, self.paths[0]))

    def __repr__(self) -> str:
        return f"<Move {self}>"


def describe(code: int, position: Position, rules: Rules) -> Move:
    """The move for one of the generator's codes."""
    if simple := _simple(code, rules.board):
        return simple
    captured = captured_by(code)
    origin, square = origin_of(code), SQUARE[rules.board]
    is_queen = position.queens >> origin & 1
    directions = DIRECTIONS if is_queen else DIRECTIONS[2 * position.side :][:2]
    empty = position.empty | 1 << origin

    def routes(at: int, prey: int) -> Iterator[Path]:
        if not prey and at == destination_of(code):
            yield (square[at],)
        for direction in directions if prey else ():
            victim, landings = jump(1 << at, direction, prey, empty, rules.flags * is_queen)
            for landing in each(landings):
                yield from ((square[at], *rest) for rest in routes(landing, prey ^ victim))

    return Move(tuple(sorted(routes(origin, captured))), squares_of(captured, rules.board), code)


def describe_huff(bit: int, board: str) -> Move:
    square = SQUARE[board][bit]
    return Move(((square,),), (square,), huff_of(bit))


def in_words(moves: Iterable[Move]) -> str | Message:
    """A line of play, to go in a sentence. A huff is a word, so it is translated."""
    parts = [Message("dames.huff", square=m.origin) if m.is_huff else str(m) for m in moves]
    if not any(isinstance(part, Message) for part in parts):
        return " ".join(map(str, parts))
    return reduce(lambda first, second: Message("dames.line", first=first, second=second), parts)


@lru_cache(maxsize=2**14)
def _simple(code: int, board: str) -> Move | None:
    """The move, if it takes one piece at most: it is then the same in any position."""
    if count(captured_by(code)) > 1:
        return None
    path = SQUARE[board][origin_of(code)], SQUARE[board][destination_of(code)]
    return Move((path,), squares_of(captured_by(code), board), code)


def numbered(text: str, board: str) -> str:
    """With numbers for any lettered squares. The first player's near left corner is a1.

    >>> numbered("c3-d4", "english"), numbered("f3xd5", "spanish")
    ('11-15', '10x19')
    """

    def number(name: re.Match[str]) -> str:
        if name[0] not in _lettered_squares(board):
            raise InvalidMoveError(Message("dames.no_dark_square", square=name[0]))
        return str(_lettered_squares(board)[name[0]])

    return re.sub("[a-l][0-9]{1,2}", number, text)


def from_typing(text: str, board: str) -> str:
    """A move with lettered squares, or with commas or a word between its squares.

    >>> [from_typing(text, "english") for text in ("11,15", "de 11 a 15", "11a15", "c3d4")]
    ['11 15', '11 15', '11 15', '11 15']
    """
    if re.match("(?:(?:de|from|huff) )?[a-h][1-8]", text):
        try:
            text = numbered(re.sub("(?<=[0-9])(?=[a-h])", " ", text), board)
        except InvalidMoveError as error:  # A move onto a light square is understood, and illegal.
            raise IllegalMoveError(error.reason) from error
    return " ".join(
        re.sub(r"^(?:del?|from)\b|(?<![a-z])(?:al?|to)(?![a-z])|[,;>/]", " ", text).split()
    )


@cache
def _lettered_squares(board: str) -> dict[str, int]:
    cells = {square: cell_of(square, board) for square in SQUARES}
    return {f"{'abcdefgh'[column]}{row + 1}": square for square, (row, column) in cells.items()}


def read_move(text: str) -> tuple[Path, bool]:
    """The squares that a move names, one for a huff, and whether it is written as a capture."""
    if len(text) > _MAX_LENGTH:
        raise InvalidMoveError(Message("dames.unreadable", text=quoted(text)))
    return _read_short(text)


@lru_cache(maxsize=4096)
def _read_short(text: str) -> tuple[Path, bool]:
    tidy = " ".join(text.lower().split())
    if not _MOVE.fullmatch(tidy):
        raise InvalidMoveError(Message("dames.unreadable", text=quoted(text)))
    path = tuple(map(int, re.findall("[0-9]+", tidy)))
    for square in path:
        if square not in SQUARES:
            raise InvalidMoveError(Message("dames.no_such_square", square=square))
    return path, any(sign in tidy for sign in "x×:")


def fitting(path: Path, moves: Sequence[Move]) -> list[Move]:
    """The moves with exactly this path or, failing that, with this short form."""
    return [move for move in moves if path in move.paths] or [
        move for move in moves if path == (move.origin, move.destination)
    ]


def find_move(path: Path, as_capture: bool, moves: Sequence[Move]) -> Move | None:
    """The one move meant. The sign matters only where a step and a capture would both fit."""
    if len(moves) == 1 and path in moves[0].paths:
        return moves[0]
    found = fitting(path, [move for move in moves if move.captured]) if as_capture else []
    found = found or fitting(path, moves)
    if len(found) > 1:
        text = "x".join(map(str, path))
        raise AmbiguousMoveError(
            Message("dames.ambiguous", text=text, moves=tuple(map(str, found)))
        )
    return found[0] if found else None
