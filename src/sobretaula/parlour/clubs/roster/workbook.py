"""The sheets of an Excel workbook.

A few kilobytes can unpack into minutes of work for openpyxl, which has no limits of its own. So
the package is weighed first, with a parser that builds nothing.
"""

import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time
from typing import Any, NoReturn
from xml.parsers import expat

from sobretaula.core.errors import RecordError, SobretaulaError, quoted
from sobretaula.core.text import made_plain
from sobretaula.locales import Message
from sobretaula.parlour.clubs.roster.cells import Sheet, Tidier

SIGNATURE = b"PK\x03\x04"
MAX_UNPACKED_BYTES = 16 * 2**20
MAX_SHEETS = 30

#: Roughly the microseconds that openpyxl spends on each element of the XML.
_COSTS = {"c": 5, "v": 2, "t": 2, "f": 2, "row": 5, "si": 15, "is": 15}
_OTHER_ELEMENTS_COST = 40
_MAX_COST = 1_000_000
#: Excel's own limit for a number format, which openpyxl reads in quadratic time.
_LONGEST_FORMAT = 255
#: Rows and cells to step over, the empty ones included. Excel's last row is 1,048,576.
_MAX_STEPS = 3_000_000
#: A sheet is opened once for its size and once for its rows.
_MAX_READINGS = 2


def sheets(data: bytes) -> list[Sheet]:
    """Every sheet that holds text, in the workbook's order."""
    import openpyxl

    try:
        _weigh(data)
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            book = openpyxl.load_workbook(
                _Package(data), read_only=True, data_only=True, keep_links=False
            )
            if len(book.worksheets) > MAX_SHEETS:
                _too_much()
            return [sheet for sheet in _read(book.worksheets) if sheet.rows]
    except SobretaulaError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise RecordError(Message("roster.damaged")) from error


class _Package(io.BytesIO):
    """Refuses a workbook whose sheets all point at one part, which was weighed only once."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._readings: Counter[int] = Counter()

    def read(self, size: int | None = -1) -> bytes:
        place, data = self.tell(), super().read(size)
        if data.startswith(SIGNATURE):  # Each part begins with it.
            self._readings[place] += 1
            if self._readings[place] > _MAX_READINGS:
                raise zipfile.BadZipFile("a part is used more than once")
        return data


class _Scales:
    """Adds up what the XML would cost, and refuses it as soon as that is too much."""

    def __init__(self) -> None:
        self._cost, self._element = 0, ""

    def add_element(self, tag: str, attributes: dict[str, str]) -> None:
        self._element = tag.rpartition(":")[2]
        if len(attributes.get("formatCode", "")) > _LONGEST_FORMAT:
            _too_much()
        ranges = len(attributes.get("sqref", ""))
        self._add(_COSTS.get(self._element, _OTHER_ELEMENTS_COST) + len(attributes) // 8 + ranges)

    def add_text(self, text: str) -> None:
        """Most text is only copied. A named range's is parsed."""
        self._add(len(text) * _OTHER_ELEMENTS_COST if self._element == "definedName" else 1)

    def _add(self, cost: int) -> None:
        self._cost += cost
        if self._cost > _MAX_COST:
            _too_much()


def _weigh(data: bytes) -> None:
    scales = _Scales()
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if "xl/workbook.xml" not in package.namelist():
            raise RecordError(Message("roster.other_format"))
        if sum(part.file_size for part in package.infolist()) > MAX_UNPACKED_BYTES:
            raise RecordError(Message("roster.unpacked", megabytes=MAX_UNPACKED_BYTES // 2**20))
        for part in package.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("no spreadsheet compresses a part this way")
            with package.open(part) as file:
                # With a size, since a part may unpack to far more than it declares.
                content = file.read(part.file_size + 1)
            parser = expat.ParserCreate()
            parser.StartElementHandler = scales.add_element
            parser.CharacterDataHandler = scales.add_text
            # Entities, which no spreadsheet writes, can make a part a hundred times its size.
            parser.EntityDeclHandler = _too_much
            with suppress(expat.ExpatError):  # A picture, or damage that openpyxl will find.
                parser.Parse(content, True)


def _read(worksheets: Iterable[Any]) -> Iterator[Sheet]:
    tidier, steps = Tidier(), 0

    def lines(sheet: Any) -> Iterator[tuple[int, list[str]]]:
        nonlocal steps
        sheet.reset_dimensions()  # Some programs write them wrong.
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if (steps := steps + 1 + len(values)) > _MAX_STEPS:
                _too_much()
            if values:
                yield line, ["" if value is None else _text(value) for value in values]

    for sheet in worksheets:
        name = made_plain(quoted(sheet.title))
        yield Sheet(tidier.rows(lines(sheet)), name, is_hidden=sheet.sheet_state != "visible")


def _text(value: object) -> str:
    return str(value.date() if isinstance(value, datetime) and value.time() == time() else value)


def _too_much(*_: object) -> NoReturn:
    raise RecordError(Message("roster.too_much"))
