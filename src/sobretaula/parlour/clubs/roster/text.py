"""The rows of a text file, in any encoding and with any separator."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal, TypeAlias, get_args

from sobretaula.core.errors import RecordError
from sobretaula.core.text import decoded
from sobretaula.locales import Message
from sobretaula.parlour.clubs.roster import headings
from sobretaula.parlour.clubs.roster.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    Row,
    Sheet,
    Tidier,
    could_be_name,
)

#: What Excel saves on Windows, on an old Mac, and as "MS-DOS". No program can tell them apart in
#: a short list, so the first is assumed and the organiser may choose.
OldEncoding: TypeAlias = Literal["cp1252", "mac_roman", "cp850"]

#: What the accents of the other two become when they are taken for the first.
_GARBLED = re.compile(r"[Ž‡œˆ˜‚¡¢£¤¥…•ƒµ]|\w[Š‹–—]\w")
_ACCENTED_WORD = re.compile(rb"[A-Za-z]{0,12}[\x80-\xff][A-Za-z\x80-\xff]{0,12}")
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_MARKUP = re.compile(r"""\s*(<[!?a-z]|\{\s*"|\[\s*["{]|BEGIN:VCARD)""", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=(.)"?\s*\n', re.IGNORECASE)
_NO_SEPARATOR = "\x1f"
_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 50_000


def sheet(data: bytes, encoding: OldEncoding | None) -> Sheet:
    text = data.decode(encoding, "replace") if encoding else decoded(data)
    text = re.sub(r"\r{1,2}\n|[\r\u2028]", "\n", text.lstrip("\ufeff").rstrip("\0\x1a"))
    if data.startswith(_OTHER_FORMATS) or _MARKUP.match(text) or _CONTROL.search(text):
        raise RecordError(Message("roster.other_format"))
    return Sheet(_rows(text))


def spellings(data: bytes) -> dict[OldEncoding, str]:
    """A word of the file in each old encoding. There are none if it is plainly in a modern one."""
    words = (found[0] for found in islice(_ACCENTED_WORD.finditer(data), _SAMPLE_LINES))
    old = [word for word in words if word.decode(errors="ignore").encode() != word]
    if not old or 0 in data or decoded(data).encode() == data.removeprefix(codecs.BOM_UTF8):
        return {}
    word = max(old[:20], key=len)
    return {encoding: word.decode(encoding, "replace") for encoding in get_args(OldEncoding)}


def is_garbled(name: str) -> bool:
    return _GARBLED.search(name) is not None


def _rows(text: str) -> list[Row]:
    if declared := _DECLARED.match(text):
        return _split("\n" + text[declared.end() :], declared[1])
    if "\n" not in text.strip():
        return _one_line(text.strip())
    text = re.sub(r"(?<=\S) {3,}(?=\S)", "\t", text) if _is_aligned(text) else text
    found = _split(text, separator := _separator(text))
    if len(found) > 1 and all(len(row.filled) == 1 for row in found) and separator == _NO_SEPARATOR:
        # A CSV that was opened as one column, and saved again.
        inner = "\n".join(row.filled[0] for row in found)
        if (separator := _separator(inner)) != _NO_SEPARATOR and separator != ",":
            return _split(inner, separator)
    return found


def _is_aligned(text: str) -> bool:
    """Whether runs of spaces, and nothing else, make its columns."""
    lines = [line for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES] if line.strip()]
    spaced = sum("   " in line.strip() and not set(line) & set(_SEPARATORS) for line in lines)
    return 2 * spaced > len(lines)


def _separator(text: str) -> str:
    """The one that parts the heading, or else most of the lines."""
    lines = (line for line in io.StringIO(text[:_SAMPLE_CHARACTERS]) if line.strip())
    sample = "".join(islice(lines, _SAMPLE_LINES))
    split = {separator: _split(sample, separator) for separator in _SEPARATORS}
    for separator, found in split.items():
        if headings.find(found):
            return separator
    for separator, found in split.items():
        parted = [row for row in found if len(row.cells) > 1]
        widths = Counter(len(row.filled) for row in parted)
        if 2 * len(parted) < len(found) or not parted:
            continue
        # "Puig, Anna" is one name.
        surname_first = separator == "," and sample.count(", ") >= len(parted) == widths[2]
        if not (surname_first and all(could_be_name(c) for row in parted for c in row.filled)):
            return separator
    return _NO_SEPARATOR


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        return _tidy(reader)
    # A quote that is not CSV's, such as a nickname's, must not swallow the lines after it.
    return _tidy([cell.strip('" ') for cell in line.split(separator)] for line in text.split("\n"))


def _one_line(line: str) -> list[Row]:
    """ "Anna, Pere i Joan" is three people. "Anna Puig i Vila" is one."""
    names = re.split(f"[{_SEPARATORS}]", line, maxsplit=MAX_ROWS)
    top = _tidy([names[:MAX_COLUMNS]])
    if any(headings.meaning(cell).says_name for row in top for cell in row.filled):
        return _tidy([names])
    if len(names) > 1 and len(last := names[-1].split()) == 3 and last[1] in ("i", "y", "and"):
        names[-1:] = last[::2]
    return _tidy([name.strip('" ')] for name in names)


def _tidy(lines: Iterable[Sequence[str]]) -> list[Row]:
    return Tidier().rows(enumerate(lines, 1))
