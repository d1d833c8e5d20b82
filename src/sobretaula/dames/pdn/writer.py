"""Games as PDN text, in the plain form that other programs read."""

import re
from collections.abc import Iterator

from sobretaula.core.text import made_plain, without_unseen
from sobretaula.dames.fen import LETTERS
from sobretaula.dames.pdn.movetext import ONLY_MOVE
from sobretaula.dames.pdn.tokens import TAG_OPENING
from sobretaula.dames.pdn.tree import Line, Tags

_WIDTH = 79
#: A reader takes a line that begins with a tag for the end of a comment that was never closed.
_BREAK_BEFORE_TAG = re.compile(rf"(?<![\r\n])[\r\n]++(?=[^\S\r\n]{{0,9}}+{TAG_OPENING})")


def game_text(tags: Tags, main_line: Line, result: str, board: str) -> str:
    header = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]
    words = [*_words(main_line, _turn(tags.text("FEN"), board), board), result]
    return "\n".join([*header, "", *_wrapped(words), ""])


def _turn(fen: str, board: str) -> int:
    """The seat to move. Seat 0 leads each numbered pair, even from a position with 1 to move."""
    return int(fen.strip().upper().startswith(LETTERS[board][1]))


def _escaped(value: str) -> str:
    return made_plain(value).replace("\\", "\\\\").replace('"', '\\"')


def _words(line: Line, count: int, board: str) -> Iterator[str]:
    """`count` is how many plies come before the line."""
    yield from _notes(line.notes, count, board)
    is_first, has_huffed = True, False
    for ply in line.plies:
        if ply.setup is not None:
            count += (count + _turn(ply.setup, board)) % 2
            is_first = True
            yield from (ply.text, *_notes(ply.notes, count, board))
            continue
        number = f"{count // 2 + 1}{'...' if count % 2 else '.'} "
        is_numbered = (
            (ply.squares or ply.is_huff) and (count % 2 == 0 or is_first) and not has_huffed
        )
        yield (number if is_numbered else "") + ply.text + "".join(_marks(ply.marks))
        yield from _notes(ply.notes, count, board)
        count, is_first, has_huffed = count + (not ply.is_huff), False, ply.is_huff


def _marks(marks: list[str]) -> Iterator[str]:
    """Only the first touches the move: two of them together would read as one."""
    for place, mark in enumerate(ONLY_MOVE if mark == "*" else mark for mark in marks):
        yield f" {mark}" if place or mark.startswith("$") else mark


def _notes(notes: list[str | Line], count: int, board: str) -> Iterator[str]:
    for note in notes:
        if isinstance(note, Line):
            yield from ("(", *_words(note, count, board), ")")
        else:
            yield "{" + _as_comment(note) + "}"


def _as_comment(note: str) -> str:
    text = _BREAK_BEFORE_TAG.sub(" ", without_unseen(note))
    return text.replace("{", "(").replace("}", ")") if "}" in text else text


def _wrapped(words: list[str]) -> Iterator[str]:
    """Lines of about the usual width. A comment keeps its own line breaks, and is not split."""
    line = ""
    for word in words:
        if line and len(line) + len(word) >= _WIDTH and word != ")":
            yield line
            line = ""
        line += word if not line or line.endswith("(") or word == ")" else f" {word}"
    yield line
