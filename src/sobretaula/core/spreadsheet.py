"""CSV as a spreadsheet in each language opens it, with a player's text kept as text."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import date
from typing import TypeAlias

from sobretaula.locales import Message

Cell: TypeAlias = str | float | date | Message | None

# Spreadsheets separate columns with a semicolon where the decimal sign is a comma.
_SEPARATORS = {"ca": ";", "es": ";", "en": ","}
_TRUTH = re.compile("true|false|verdadero|falso|cert|fals", re.IGNORECASE)
_DATE = re.compile(
    r"(jan|gen|ene|feb|mar|apr|abr|may|mai|ju[nl]|aug|ago|se[pt]|oct|nov|de[cs]|dic)\D*\d",
    re.IGNORECASE,
)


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
    is_safe = name[:1].isalpha() and not _TRUTH.fullmatch(name) and not _DATE.match(name)
    return name if is_safe else f"'{name}"
