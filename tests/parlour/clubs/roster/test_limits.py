import time
import tracemalloc

import pytest

from sobretaula.core.errors import RecordError
from sobretaula.parlour.clubs import roster
from tests.parlour.clubs.roster.workbooks import edited, workbook, zipped

BOOK = workbook([["Anna"]])
SHEET = "xl/worksheets/sheet1.xml"
ACCENTS = "\u0301\u0316"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "No names"),
        (lambda: b"\r" * 100_000, "No names"),
        (lambda: b"1;2\n3;4", "No names"),
        (lambda: "Núm;Nom;Cognoms\n".encode(), "No names"),
        (lambda: b"Anna\n" * 300_000, "limit of 1 MB"),
        (lambda: b"Anna\n" * 6000, "5000 rows"),
        (lambda: b"Anna\n" + b"x" * 200_000, "Line 2"),
        (lambda: "Anna\nN\ufffdria".encode(), "Line 2: .* lost some letters"),
        (lambda: b"%PDF-1.7\nAnna\n", "cannot be read"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "cannot be read"),
        (lambda: zipped({"content.xml": "<a/>"}), "cannot be read"),
        (lambda: zipped({"xl/workbook.xml": bytes(17 * 2**20)}), "more than 16 MB"),
        (lambda: BOOK[:900], "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(make, cause):
    with pytest.raises(RecordError, match=cause):
        roster.sure_names(make())


def with_rows(xml):
    return edited(BOOK, SHEET, "</sheetData>", xml + "</sheetData>")


def sharing(text, cells):
    """One string, which every cell points at."""
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    book = with_rows(("<row>" + '<c t="s"><v>0</v></c>' * 20 + "</row>") * (cells // 20))
    entry = f'<Override PartName="/xl/shared.xml" ContentType="{kind}"/>'
    book = edited(book, "[Content_Types].xml", "<Override ", entry + "<Override ", 1)
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return edited(book, "xl/shared.xml", "", f'<sst xmlns="{space}"><si><t>{text}</t></si></sst>')


def one_part_as_every_sheet():
    entry = '<sheet name="S" sheetId="9" r:id="rId1"/>'
    return edited(
        with_rows("<row/>" * 100_000), "xl/workbook.xml", "</sheets>", entry * 29 + "</sheets>"
    )


COSTLY = {
    "stacked accents": lambda: ("a" + ACCENTS * 250_000).encode(),
    "many cells of accents": lambda: (("a" + ACCENTS * 60 + "\n") * 4000).encode(),
    "separators": lambda: b"a;" * 500_000,
    "short cells": lambda: (b"a;" * 100 + b"\n") * 5000,
    "short names": lambda: b"".join(b"A%d;" % n * 20 + b"x" * 50 + b"\n" for n in range(5001)),
    "one long shared string": lambda: sharing("a" * 2_000_000, 400),
    "shared accents": lambda: sharing("a" + ACCENTS * 100_000, 100_000),
    "empty cells": lambda: with_rows("<row>" + "<c/>" * 3_000_000 + "</row>"),
    "far columns": lambda: with_rows('<row><c r="XFD2"/></row>' * 50_000),
    "a far row": lambda: with_rows('<row r="2000000000"/>'),
    "styles": lambda: edited(BOOK, "xl/styles.xml", "</cellXfs>", "<xf/>" * 10**6 + "</cellXfs>"),
    "entities": lambda: edited(
        BOOK, SHEET, "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'
    ),
    "a long format": lambda: edited(
        BOOK, "xl/styles.xml", "<fonts", f'<numFmt formatCode="{"[" * 10**6}"/><fonts'
    ),
    "a long range": lambda: edited(
        BOOK, "xl/workbook.xml", "<sheets", f"<definedName>{'A1,' * 10**6}</definedName><sheets"
    ),
    "one part as every sheet": one_part_as_every_sheet,
}


@pytest.mark.parametrize("kind", COSTLY)
def test_a_costly_file_is_refused_within_3_seconds(kind):
    data, began = COSTLY[kind](), time.process_time()
    with pytest.raises(RecordError) as refusal:
        roster.sure_names(data)
    assert time.process_time() - began < 3
    assert "limit of 1 MB" not in str(refusal.value)


def test_a_string_that_cells_share_is_cut_before_it_is_copied():
    data = COSTLY["one long shared string"]()
    tracemalloc.start()
    try:
        (sheet,) = roster.read(data).sheets
        assert tracemalloc.get_traced_memory()[1] < 40 * 2**20
    finally:
        tracemalloc.stop()
    assert sheet.rows[1].cells[0] == "a" * 120 + "…"


def test_the_largest_club_is_read_with_all_its_columns():
    rows = [
        [f"Nom{n}", f"Puig{n}", *(f"Dada {n} {c}" for c in range(8)), n, n] for n in range(2000)
    ]
    assert len(roster.sure_names(workbook([["Nom", "Cognoms"], *rows]))) == 2000
