"""The rows of an Excel workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from sobretaula.core.errors import RecordError, SobretaulaError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.roster.cells import MAX_COLUMNS, MAX_ROWS, Row, tidy

SIGNATURE = b"PK\x03\x04"
MAX_UNPACKED_BYTES = 16 * 2**20

_MAX_SHEETS = 8


def sheets(data: bytes) -> list[list[Row]]:
    """The sheets that are not hidden, beginning with the one that was open."""
    import openpyxl

    try:
        _check_package(data)
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            shown.sort(key=lambda sheet: sheet is not book.active)
            return [tidy(_cells(sheet)) for sheet in shown[:_MAX_SHEETS]]
    except SobretaulaError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise RecordError(Message("roster.damaged")) from error


def _check_package(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if "xl/workbook.xml" not in package.namelist():
            raise RecordError(Message("roster.other_format"))
        if sum(part.file_size for part in package.infolist()) > MAX_UNPACKED_BYTES:
            raise RecordError(Message("roster.unpacked", megabytes=MAX_UNPACKED_BYTES // 2**20))


def _cells(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some programs write them wrong.
    rows = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
    for row in islice(rows, 2 * MAX_ROWS):
        yield ["" if value is None else str(value) for value in row]
