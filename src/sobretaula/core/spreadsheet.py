"""CSV as a spreadsheet in each language opens it, with a player's text kept as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from typing import TypeAlias

from sobretaula.locales import Message

Cell: TypeAlias = str | float | date | Message | None

# Spreadsheets separate columns with a semicolon where the decimal sign is a comma.
_SEPARATORS = {"ca": ";", "es": ";", "en": ","}
_MONTHS = """
    january february march april may june july august september october november december
    gener febrer març abril maig juny juliol agost setembre octubre novembre desembre
    enero febrero marzo mayo junio julio agosto septiembre setiembre noviembre diciembre
"""
#: What may stand among the digits of a date, a time or a number such as 1e3.
_AMONG_DIGITS = {month[:length] for month in _MONTHS.split() for length in range(3, 11)}
_AMONG_DIGITS |= {"de", "del", "d", "e", "t", "a", "p", "m", "am", "pm"}
_TRUTHS = {"true", "false", "verdadero", "falso", "cert", "fals"}
#: How a formula or an error value begins, and the apostrophe itself.
_SIGNS = ("=", "+", "-", "@", "#", "'")


def to_csv(rows: Iterable[Iterable[Cell]], language: str) -> bytes:
    """UTF-8, with the byte order mark by which Excel knows it."""
    text = io.StringIO()
    # A quoted name that opens its row stays one cell whichever separator the reader expects.
    writer = csv.writer(text, delimiter=_SEPARATORS[language], quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_written(cell, language) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _written(cell: Cell, language: str) -> object:
    match cell:
        case Message():
            return cell.translate(language)
        case str() if cell:
            return _as_text(cell)
        case float() if cell.is_integer():
            return int(cell)
        case float():
            number = round(cell, 3)
            return number if _SEPARATORS[language] == "," else str(number).replace(".", ",")
    return cell


def _as_text(name: str) -> str:
    """An apostrophe before whatever could be read as a formula, a number, a date or a boolean."""
    read = unicodedata.normalize("NFKC", name).strip().lower()
    words = set(re.findall(r"[^\W\d_]+", read))
    is_value = any(c.isdigit() for c in read) and words <= _AMONG_DIGITS
    # A namesake's number, as in "Julio (2)", makes no date.
    is_value = is_value and not (words and read.endswith(")"))
    return f"'{name}" if is_value or read in _TRUTHS or read.startswith(_SIGNS) else name
