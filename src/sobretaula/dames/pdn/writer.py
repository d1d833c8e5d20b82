"""Games as PDN text, in the plain form that other programs read."""

from collections.abc import Iterator

from sobretaula.core.text import made_plain
from sobretaula.dames.pdn.tree import Line, Tags

_WIDTH = 79


def game_text(tags: Tags, main_line: Line, result: str) -> str:
    header = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]
    # From a set-up position White leads each numbered move, as pydraughts expects.
    first_ply = int(tags.text("FEN").upper().startswith("B"))
    words = [*_words(main_line, first_ply), result]
    return "\n".join([*header, "", *_wrapped(words), ""])


def _escaped(value: str) -> str:
    return made_plain(value).replace("\\", "\\\\").replace('"', '\\"')


def _words(line: Line, first_ply: int) -> Iterator[str]:
    yield from _notes(line.notes, first_ply)
    for count, ply in enumerate(line.plies, first_ply):
        number = f"{count // 2 + 1}{'...' if count % 2 else '.'} "
        is_numbered = ply.squares and (count % 2 == 0 or count == first_ply)
        yield (number if is_numbered else "") + ply.text + "".join(_marks(ply.marks))
        yield from _notes(ply.notes, count)


def _marks(marks: list[str]) -> Iterator[str]:
    """Only the first touches the move: two of them together would read as one."""
    for place, mark in enumerate(marks):
        yield f" {mark}" if place or mark.startswith("$") else mark


def _notes(notes: list[str | Line], ply: int) -> Iterator[str]:
    for note in notes:
        if isinstance(note, Line):
            yield from ("(", *_words(note, ply), ")")
        else:
            yield "{" + note.replace("}", ")") + "}"


def _wrapped(words: list[str]) -> Iterator[str]:
    """Lines of about the usual width. A comment keeps its own line breaks, and is not split."""
    line = ""
    for word in words:
        if line and len(line) + len(word) >= _WIDTH and word != ")":
            yield line
            line = ""
        line += word if not line or line.endswith("(") or word == ")" else f" {word}"
    yield line
