"""The rows of a text file, in any encoding and with any separator."""

import codecs
import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from sobretaula.core.errors import RecordError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.roster import headings
from sobretaula.parlour.clubs.roster.cells import Row, could_be_name, tidy

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
#: What Excel saves on Windows, on a Mac, and as "MS-DOS".
_OLD_ENCODINGS = ("cp1252", "mac_roman", "cp850")
_USUAL_LETTER = re.compile(r"[àáèéíïòóúüçñäöã]|(?<![a-z])[ÀÁÈÉÍÏÒÓÚÜÇÑ]|(?<=[lL])·|\b’\b")
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_MARKUP = re.compile(r"""\s*(<[!?a-z]|\{\s*"|\[\s*["{]|BEGIN:VCARD)""", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=(.)"?\s*\n', re.IGNORECASE)
_NO_SEPARATOR = "\x1f"
_SAMPLE_LINES = 200


def rows(data: bytes) -> list[Row]:
    text = re.sub(
        r"\r{1,2}\n|[\r\u2028\x85]", "\n", _decoded(data).lstrip("\ufeff").rstrip("\0\x1a")
    )
    if data.startswith(_OTHER_FORMATS) or _MARKUP.match(text) or _CONTROL.search(text):
        raise RecordError(Message("roster.other_format"))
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


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) // 4 and b"\0\0\0" not in data[:400]:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    with suppress(UnicodeDecodeError):
        return _without_mojibake(data.decode())
    # Line by line, because a list is often one file pasted onto another.
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    old = b"".join(line for line in lines if not _is_utf8(line))
    encoding = max(
        _OLD_ENCODINGS, key=lambda e: len(_USUAL_LETTER.findall(old.decode(e, "ignore")))
    )
    return "".join(
        line.decode("utf-8" if _is_utf8(line) else encoding, "replace") for line in lines
    )


def _is_utf8(line: bytes) -> bool:
    return line.decode(errors="ignore").encode() == line


def _without_mojibake(text: str) -> str:
    """UTF-8 that was opened as Windows text and saved again has "NÃºria" for "Núria"."""
    for encoding in ("cp1252", "latin-1"):
        with suppress(UnicodeError):
            return text.lstrip("\ufeff").encode(encoding).decode()
    return text


def _is_aligned(text: str) -> bool:
    """Whether runs of spaces, and nothing else, make its columns."""
    lines = [line for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES] if line.strip()]
    spaced = sum("   " in line.strip() and not set(line) & set(_SEPARATORS) for line in lines)
    return 2 * spaced > len(lines)


def _separator(text: str) -> str:
    """The one that parts the heading, or else most of the lines."""
    sample = "".join(islice((line for line in io.StringIO(text) if line.strip()), _SAMPLE_LINES))
    split = {separator: _split(sample, separator) for separator in _SEPARATORS}
    for separator, found in split.items():
        if (heading := headings.find(found)) and len(heading.cells) > 1:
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
        return tidy(reader)
    # A quote that is not CSV's, such as a nickname's, must not swallow the lines after it.
    return tidy([cell.strip('" ') for cell in line.split(separator)] for line in text.split("\n"))


def _one_line(line: str) -> list[Row]:
    """ "Anna, Pere i Joan" is three people. "Anna Puig i Vila" is one."""
    names = re.split(f"[{_SEPARATORS}]", line)
    if headings.find(tidy([names])):
        return []
    if len(names) > 1 and len(last := names[-1].split()) == 3 and last[1] in ("i", "y", "and"):
        names[-1:] = last[::2]
    return [Row(1, row.cells) for row in tidy([name.strip('" ')] for name in names)]
