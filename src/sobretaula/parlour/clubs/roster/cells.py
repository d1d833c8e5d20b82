"""The cells of a list, and what kind of thing each holds."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from sobretaula.core.errors import RecordError
from sobretaula.core.text import is_visible, made_plain
from sobretaula.locales import Message

MAX_ROWS = 5_000
MAX_COLUMNS = 60

#: Far longer than a name, and short enough for any pattern.
_LONGEST_CELL = 200

_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\u00ad]")
_MARKER = re.compile(r"(?:#?\d{1,4}(?:\s*[.):ºª°–-]+\s*|\s+)|[-–—*•·▪◦]+\s*)(?=\S)")
_NOT_A_NAME = re.compile(r"\S+@\S+|https?://.*|#\S+|(\D*\d){6}.*|.*\d[-/.:]\d.*")
#: A telephone or an address after a name.
_CONTACT = re.compile(r"[\s,:(<–-]{1,4}(?:\+?\d[\d .-]{7,16}|[^\s<(]{1,64}@\S{1,64})[)>]?$")
#: How a spreadsheet is told that a cell is text.
_AS_TEXT = re.compile(r"""="(.*)"|'(.*)""")


class Row(NamedTuple):
    #: Its line in the file, from 1.
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def tidy(rows: Iterable[Iterable[str]]) -> list[Row]:
    """The rows that hold anything, with each cell as one plain line."""
    kept = []
    for line, cells in enumerate(rows, 1):
        row = Row(line, [_tidy(cell) if cell else "" for cell in list(cells)[:MAX_COLUMNS]])
        if row.filled:
            kept.append(row)
        if len(kept) > MAX_ROWS:
            raise RecordError(Message("roster.too_many_rows", limit=MAX_ROWS))
    return kept


def is_listed(cell: str) -> bool:
    """Whether it begins with a list's number or bullet."""
    return _MARKER.match(cell) is not None


def bare(cell: str) -> str:
    """Without a list's number before it, or a telephone after it."""
    cell = cell[marker.end() :] if (marker := _MARKER.match(cell)) else cell
    cell = cell[:_LONGEST_CELL]
    return cell if "@" in cell.partition(" ")[0] else _CONTACT.sub("", cell)


def could_be_name(cell: str) -> bool:
    """Words, and not a number, a date, a telephone or an address on the internet."""
    cell = bare(cell)
    return any(c.isalpha() and is_visible(c) for c in cell) and not _NOT_A_NAME.fullmatch(cell)


def _tidy(cell: str) -> str:
    cell = " ".join(made_plain(_INVISIBLE.sub("", unicodedata.normalize("NFC", cell))).split())
    return (marked[1] or marked[2] or "") if (marked := _AS_TEXT.fullmatch(cell)) else cell
