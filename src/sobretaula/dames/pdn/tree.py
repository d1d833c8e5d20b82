"""A PDN game as it is written: tags, and moves with their comments and variations."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from sobretaula.locales import Message

_NUMBERED = re.compile(r"[1-9][0-9]?(?:[-x][1-9][0-9]?)+")
_LETTERED = re.compile(r"[a-l][0-9]{1,2}(?:[-x][a-l][0-9]{1,2})+")


class Tags(dict[str, str]):
    """A game's tags, in their order and spelling."""

    def text(self, name: str) -> str:
        """The value of a tag in any case, or "" if there is none."""
        wanted = name.lower()
        for key, value in self.items():
            if key.lower() == wanted:
                return value.strip()
        return ""

    def having(self, name: str, value: str) -> "Tags":
        """These tags with one more, in place of any of that name in another case."""
        others = {k: v for k, v in self.items() if k == name or k.lower() != name.lower()}
        return Tags(others | {name: value})


@dataclass(slots=True)
class Ply:
    """One move or huff, a ``/FEN "…"/`` that sets up a position, or a word in place of a move.

    `marks` are such as ``!?`` and ``$4``. `notes` follow the move: a string is a comment, and a
    `Line` is a variation that replaces the move.
    """

    text: str
    marks: list[str] = field(default_factory=list)
    notes: "list[str | Line]" = field(default_factory=list)
    #: Where it stood in its file, counting from 1.
    line: int = field(default=0, compare=False)

    @property
    def squares(self) -> list[int]:
        """The squares that it names: none if it is not a move in numbers."""
        return list(_squares(self.text))

    @property
    def is_lettered(self) -> bool:
        return _LETTERED.fullmatch(self.text) is not None

    @property
    def is_huff(self) -> bool:
        return self.text.startswith("huff ")

    @property
    def setup(self) -> str | None:
        """The position that it sets up."""
        is_setup = self.text.startswith('/FEN "') and self.text.endswith('"/')
        return self.text[6:-2] if is_setup else None


@dataclass(slots=True)
class Line:
    """The main line or a variation. `notes` come before its first move."""

    plies: list[Ply] = field(default_factory=list)
    notes: "list[str | Line]" = field(default_factory=list)

    def add_note(self, note: "str | Line") -> None:
        (self.plies[-1] if self.plies else self).notes.append(note)


@dataclass(slots=True)
class ParsedGame:
    """A game's text, in pieces. `fault` is a line of the file and what is broken there."""

    line: int
    tags: Tags = field(default_factory=Tags)
    main: Line = field(default_factory=Line)
    #: What ended its moves, as `results.result_in` gives it.
    result: str | None = None
    fault: tuple[int, Message] | None = None
    #: Whether any of its moves has a number.
    is_numbered: bool = False
    #: The remark that comes before the first move of a line of the file, by that line.
    headings: dict[int, str] = field(default_factory=dict)
    #: How many tokens were read for it, and how many of those were prose.
    tokens: int = 0
    prose: int = 0


@lru_cache(maxsize=4096)
def _squares(text: str) -> tuple[int, ...]:
    is_move = _NUMBERED.fullmatch(text)
    return tuple(map(int, text.replace("x", "-").split("-"))) if is_move else ()
