"""The two kinds of move, and their text: ``keep 116``, ``keep none``, ``score full``."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from sobretaula.core.errors import InvalidMoveError, quoted
from sobretaula.generala.rules import BOXES
from sobretaula.locales import Message

_MOVE = re.compile(rf"keep(?:(?P<faces>[1-6]+)|none)|score(?P<box>{'|'.join(BOXES)})")
_SEPARATORS = re.compile(r"[\s,]+")


@dataclass(frozen=True, slots=True)
class Keep:
    """Set these faces aside, and throw the other dice."""

    faces: tuple[int, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "faces", tuple(sorted(self.faces)))

    def __str__(self) -> str:
        return f"keep {''.join(map(str, self.faces)) or 'none'}"


@dataclass(frozen=True, slots=True)
class Score:
    """Fill this box, and end the turn."""

    box: str

    def __str__(self) -> str:
        return f"score {self.box}"


Move: TypeAlias = Keep | Score


def parse(move: object) -> Move:
    """A move from its text. Case, spaces, commas and the order of the faces do not matter.

    >>> str(parse("Keep 6, 1, 1"))
    'keep 116'
    """
    found = _MOVE.fullmatch(_SEPARATORS.sub("", str(move).lower()))
    if found is None:
        raise InvalidMoveError(Message("generala.unreadable", text=quoted(move)))
    if found["box"]:
        return Score(found["box"])
    return Keep(tuple(map(int, found["faces"] or "")))
