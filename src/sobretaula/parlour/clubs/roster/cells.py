"""The cells of a list, their limits, and what kind of thing each holds."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sobretaula.core.errors import RecordError
from sobretaula.core.text import is_visible, made_plain, without_mojibake, without_unseen
from sobretaula.locales import Message

#: Rows that hold text, and their cells and characters, in all the sheets of a file.
MAX_ROWS = 5_000
MAX_CELLS = 120_000
MAX_CHARACTERS = 2**20
MAX_COLUMNS = 200

#: Far longer than a name. The rest of a cell is cut off before any work is done on it.
_LONGEST_CELL = 120

_MARKER = re.compile(r"(?:#?\d{1,4}(?:\s*[.):ºª°–-]+\s*|\s+)|[-–—*•·▪◦]+\s*)(?=\S)")
_NOT_A_NAME = re.compile(r"\S@\S|^https?://|^#\S+$|\d[-/.:]\d|^(\D*\d){6}")
#: A telephone or an address after a name.
_CONTACT = re.compile(r"[\s,:(<–-]{1,4}(?:\+?\d[\d .-]{7,16}|[^\s<(@]{1,64}@\S{1,64})[)>]?$")
#: Bold, as a chat writes it.
_EMPHASIS = re.compile(r"(?<!\S)(\*\*?)(\w[^*]*)\1")
#: How a spreadsheet is told that a cell is text.
_AS_TEXT = re.compile(r"""="(.*)"|'(.*)""")
#: The words of a name that need no capital.
_PARTICLE = re.compile(r"de|del|dels|la|las|los|i|y|da|dos|van|von|der|el|al|ben|[dl]['’].+")


class Row(NamedTuple):
    #: Its line in the file, from 1.
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Sheet(NamedTuple):
    rows: list[Row]
    #: Only a workbook's sheets have names.
    name: str = ""
    is_hidden: bool = False


class Tidier:
    """Makes each cell one plain line, and refuses a file as soon as it is past a limit."""

    def __init__(self) -> None:
        self._rows = self._cells = self._characters = 0

    def rows(self, lines: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
        """Of the numbered lines, those that hold anything."""
        rows = (self._row(line, cells) for line, cells in lines if any(cells))
        return [row for row in rows if row.filled]

    def _row(self, line: int, cells: Sequence[str]) -> Row:
        if any(cells[MAX_COLUMNS:]):
            raise RecordError(Message("roster.too_many_columns", line=line, limit=MAX_COLUMNS))
        kept = [_cut(cell) for cell in cells[:MAX_COLUMNS]]
        while kept and not kept[-1]:
            kept.pop()
        self._rows += 1
        self._cells += len(kept)
        self._characters += sum(map(len, kept))
        if self._rows > MAX_ROWS:
            raise RecordError(Message("roster.too_many_rows", limit=MAX_ROWS))
        if self._cells > MAX_CELLS or self._characters > MAX_CHARACTERS:
            raise RecordError(Message("roster.too_much"))
        return Row(line, [cell and _tidy(cell) for cell in kept])


def is_listed(cell: str) -> bool:
    """Whether it begins with a list's number or bullet."""
    return _MARKER.match(cell) is not None


def bare(cell: str) -> str:
    """Without a list's number before it, or a telephone after it."""
    cell = cell[marker.end() :] if (marker := _MARKER.match(cell)) else cell
    may_have_contact = cell[-1:].isdigit() or cell.endswith(")") or "@" in cell.partition(" ")[2]
    return _CONTACT.sub("", cell) if may_have_contact else cell


def could_be_name(cell: str) -> bool:
    """Words, and not a number, a date, a telephone or an address on the internet."""
    cell = bare(cell)
    return any(c.isalpha() and is_visible(c) for c in cell) and not _NOT_A_NAME.search(cell)


def is_typed_name(cell: str) -> bool:
    """Anything but a rule across the page, or a list's number with nothing after it."""
    return is_visible(cell) and not re.fullmatch(r"\d+[.)-]+|[-–—_=*•·.]+", cell)


def is_written_as_name(cell: str) -> bool:
    """Each word has its capital, as in "Maria de la Serra" and not in "Porteu els daus"."""
    words = bare(cell).split()
    has_capitals = all(not word[0].islower() or _PARTICLE.fullmatch(word) for word in words)
    return has_capitals and could_be_name(cell) and not cell.endswith("!")


def most(facts: Iterable[object]) -> bool:
    counted = [bool(fact) for fact in facts]
    return 2 * sum(counted) > len(counted)


def _cut(cell: str) -> str:
    cell = cell[: 4 * _LONGEST_CELL].strip()  # Some programs pad each cell with spaces.
    return cell if len(cell) <= _LONGEST_CELL else cell[:_LONGEST_CELL] + "…"


def _tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", without_mojibake(cell))
    cell = " ".join(_EMPHASIS.sub(r"\2", made_plain(without_unseen(cell))).split())
    return (marked[1] or marked[2] or "") if (marked := _AS_TEXT.fullmatch(cell)) else cell
