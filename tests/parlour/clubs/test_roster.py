import io
import zipfile

import openpyxl
import pytest

from sobretaula.core.errors import RecordError
from sobretaula.parlour.clubs import roster

NAMES = ["Núria Puig", "Àlex Muñoz", "Marcel·lí Casal"]
TABLE = [
    ["Socis del Casal, temporada 2026"],
    [],
    ["Núm.", "Cognoms", "Telèfon", "Nom", "Població"],
    [1, "Puig", 612345678, "Núria", "Vic"],
    [2, "Muñoz", None, "Àlex", "Sant Cugat"],
    [3, "Casal", 698765432, "Marcel·lí", "Olot"],
    ["Total", 3],
]


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(name, data):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman", "cp850"]
)
def test_a_table_reads_alike_with_any_separator_and_encoding(separator, encoding):
    text = "\r\n".join(separator.join(str(cell or "") for cell in row) for row in TABLE)
    assert roster.read(text.encode(encoding)).names == NAMES


def test_a_workbook_is_read_from_the_sheet_that_has_the_list():
    found = roster.read(workbook([["Instruccions"], ["Ompliu el segon full"]], TABLE))
    assert found.names == NAMES
    assert found.skipped == ["Socis del Casal, temporada 2026", "Total 3"]


@pytest.mark.parametrize(
    "text",
    [
        "Núria Puig\nÀlex Muñoz\nMarcel·lí Casal",
        "Núria Puig, Àlex Muñoz, Marcel·lí Casal\n",
        "Qui ve dissabte?\n1. Núria Puig\n2) Àlex Muñoz\n3.- Marcel·lí Casal\n4.\n",
        "Apuntats:\n- Núria Puig\n• Àlex  Muñoz \n* Marcel·lí Casal",
        "Torneig de Nadal\n\nNúria Puig\r\rÀlex Muñoz\n\nMarcel·lí Casal\nTotal: 3",
        "Jugadors\nNúria Puig\nÀlex Muñoz\nMarcel·lí Casal",
        "Núria Puig - 612 345 678\nÀlex Muñoz <alex@example.org>\nMarcel·lí Casal",
        "1;Núria;Puig\n2;Àlex;Muñoz\n3;Marcel·lí;Casal",
        "Núria Puig\tSoci\nÀlex Muñoz\tSoci\nMarcel·lí Casal\tJunta",
        "Socio;Nombre y apellidos\n7;Núria Puig\n8;Àlex Muñoz\n9;Marcel·lí Casal",
        "Email,Last name,First name\na@b.c,Puig,Núria\nd@b.c,Muñoz,Àlex\n,Casal,Marcel·lí",
        "Team,Player 1,Player 2\nA,Núria Puig,Àlex Muñoz\nB,Marcel·lí Casal,",
        "Naam;Leeftijd\nNúria Puig;40\nÀlex Muñoz;9\nMarcel·lí Casal;81",
        "sep=:\nNom:Edat\nNúria Puig:40\nÀlex Muñoz:9\nMarcel·lí Casal:81",
        "NÃºria Puig\nÃ€lex MuÃ±oz\nMarcelÂ·lÃ\xad Casal",
    ],
)
def test_a_list_is_read_as_people_write_it(text):
    assert roster.read(text.encode()).names == NAMES


@pytest.mark.parametrize(
    "names",
    [
        ["Puig, Anna", "Vila i Roca, Pere"],
        ["Anna Puig i Vila"],
        ['"Xic" Ferrer', "Anna", "Pere"],
        ["=SUM(A1)", "Anna", "李明"],
        [f"Player {number}" for number in range(1, 501)],
    ],
)
def test_names_stay_as_they_were_written(names):
    found = roster.read("\n".join(names).encode()).names
    assert [name.replace('"', "") for name in found] == [name.replace('"', "") for name in names]


def test_both_surnames_follow_the_name_and_a_parents_name_is_left_out():
    text = "1r cognom;2n cognom;Nom;Nom del tutor\nPuig;Vila;Anna;Joan\nRoca;;Pere;Maria"
    assert roster.read(text.encode()).names == ["Anna Puig Vila", "Pere Roca"]


def test_a_name_that_comes_twice_is_added_once_and_reported():
    found = roster.read("Núria\nPere\nnuria".encode())
    assert (found.names, found.repeated) == (["Núria", "Pere"], ["nuria"])


def test_unclear_columns_are_not_guessed_and_can_be_chosen():
    data = b"Vic;Anna;Puig\nOlot;Pere;Roca"
    assert roster.read(data).names == []
    assert "begin with Vic, Anna" in str(roster.read(data).unclear)
    assert roster.read(data, columns=[1, 2]).names == ["Anna Puig", "Pere Roca"]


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
        (lambda: zipped("content.xml", "<a/>"), "cannot be read"),
        (lambda: zipped("xl/workbook.xml", bytes(17 * 2**20)), "more than 16 MB"),
        (lambda: workbook(TABLE)[:900], "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(make, cause):
    with pytest.raises(RecordError, match=cause):
        roster.read(make())
