"""A PDN game as it is written: tags, and moves with their comments and variations."""

import re
from dataclasses import dataclass, field

_NUMBERED = re.compile(r"[1-9][0-9]?(?:[-x][1-9][0-9]?)+")


class Tags(dict[str, str]):
    """A game's tags, in their order and spelling."""

    def text(self, name: str) -> str:
        """The value of a tag in any case, or "" if there is none."""
        return next((v.strip() for key, v in self.items() if key.lower() == name.lower()), "")


@dataclass(slots=True)
class Ply:
    """One move, or a word that stands where a move should.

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
        is_move = _NUMBERED.fullmatch(self.text)
        return list(map(int, self.text.replace("x", "-").split("-"))) if is_move else []


@dataclass(slots=True)
class Line:
    """The main line or a variation. `notes` come before its first move."""

    plies: list[Ply] = field(default_factory=list)
    notes: "list[str | Line]" = field(default_factory=list)

    def add_note(self, note: "str | Line") -> None:
        (self.plies[-1] if self.plies else self).notes.append(note)
