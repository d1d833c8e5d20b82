import csv
import io
import random
from pathlib import Path

import openpyxl
import pytest

from sobretaula.core.errors import RecordError
from sobretaula.parlour.clubs import roster
from sobretaula.parlour.clubs.roster import Choices
from tests.parlour.clubs.roster.workbooks import edited, workbook

FILES = Path(__file__).parent / "files"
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


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_table_reads_alike_with_any_separator_and_encoding(separator, encoding):
    text = "\r\n".join(separator.join(str(cell or "") for cell in row) for row in TABLE)
    assert roster.read(text.encode(encoding)).names == NAMES


def test_a_workbook_is_read_from_the_sheet_that_has_the_list():
    found = roster.read(workbook([["Instruccions"], ["Ompliu el segon full"]], TABLE))
    assert found.names == NAMES
    assert found.skipped == [
        "Instruccions",
        "Ompliu el segon full",
        "Socis del Casal, temporada 2026",
        "Núm. Cognoms Telèfon Nom Població",
        "Total 3",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Núria Puig\nÀlex Muñoz\nMarcel·lí Casal",
        "Núria Puig, Àlex Muñoz, Marcel·lí Casal\n",
        "Qui ve dissabte?\n1. Núria Puig\n2) Àlex Muñoz\n3.- Marcel·lí Casal\n4.\n",
        "Apuntats:\n- Núria Puig\n• Àlex  Muñoz \n* Marcel·lí Casal",
        "Torneig de Nadal\n\nNúria Puig\r\rÀlex Muñoz\n\nMarcel·lí Casal\nTotal: 3",
        "*Apuntats:*\n1. *Núria Puig*\n2. \x1b[32mÀlex Muñoz\x1b[0m\n3. **Marcel·lí** Casal",
        "Nom\nNúria Puig\nÀlex Muñoz\nNom\nMarcel·lí Casal",
        "Joves\nNom;Cognoms\nNúria;Puig\nÀlex;Muñoz\n\nGrans\nNom;Cognoms\nMarcel·lí;Casal",
        "Núria Puig;Sant Cugat\nÀlex Muñoz;Sant Boi\nMarcel·lí Casal;Vic",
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


def test_unclear_columns_are_not_added_unseen_and_can_be_chosen():
    data = b"Vic;Anna;Puig\nOlot;Pere;Roca"
    with pytest.raises(RecordError, match="begin with Vic, Anna"):
        roster.sure_names(data)
    for choices in (Choices(columns=[1, 2]), Choices(roles=[["none", "name1", "surname1"]])):
        assert roster.sure_names(data, choices) == ["Anna Puig", "Pere Roca"]


@pytest.mark.parametrize(
    "case",
    list(csv.DictReader((FILES / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t")),
    ids=lambda case: case["file"],
)
def test_files_as_clubs_keep_them(case):
    assert roster.sure_names((FILES / case["file"]).read_bytes()) == case["names"].split("|")


PAIRS = [("Ona", "Bertran", "Roc", "Oliver", "Els Sisos"), ("Mia", "Prat", "Quim", "Sala", "La Mà")]


@pytest.mark.parametrize(
    ("heading", "row", "has_team"),
    [
        ("Pareja;Nombre jugador 1;Nombre jugador 2", "{t};{a} {A};{b} {B}", True),
        ("Nom de la parella;Jugador A;Jugador B", "{t};{a} {A};{b} {B}", True),
        ("Jugador/a 1;Jugador/a 2;Parella", "{a} {A};{b} {B};{t}", True),
        ("Team name;Captain;Player 2;Phone", "{t};{a} {A};{b} {B};600100200", True),
        ("Nom de l'equip;Nom 1;Cognoms 1;Nom 2;Cognoms 2", "{t};{a};{A};{b};{B}", True),
        ("Equipo;Apellidos;Nombre;Apellidos;Nombre", "{t};{A};{a};{B};{b}", True),
        ("Nom 1;Nom 2;Cognom 1;Cognom 2", "{a};{b};{A};{B}", False),
        ("Nom;Cognoms;Nom de la parella;Cognoms de la parella", "{a};{A};{b};{B}", False),
        ("First name;Last name;Partner's name", "{a};{A};{b} {B}", False),
        ("Nombre;Apellidos;Compañero/a", "{a};{A};{b} {B}", False),
        ("Marca de temps;Nom i cognoms;Com es diu la teva parella?", "1/2;{a} {A};{b} {B}", False),
        ("Equip;Jugador 1;;Jugador 2;\n;Nom;Cognoms;Nom;Cognoms", "{t};{a};{A};{b};{B}", True),
        ("Pair;Player one;Player two", "{t};{a} {A};{b} {B}", True),
        ("Parella;Component 1;Component 2", "{t};{a} {A};{b} {B}", True),
        ("Equip;Integrants", "{t};{a} {A} i {b} {B}", True),
        ("Parelles", "{a} {A} / {b} {B}", False),
        ("", "{a} {A};{b} {B}", False),
        ("", "{t};{a} {A};{b} {B}", True),
    ],
)
def test_partners_are_people_and_a_team_is_not(heading, row, has_team):
    lines = [row.format(a=a, A=A, b=b, B=B, t=t) for a, A, b, B, t in PAIRS]
    (sheet,) = roster.read("\n".join([heading, *lines]).encode()).sheets
    assert [(row.names, row.team) for row in sheet.rows if row.is_people] == [
        ([f"{a} {A}", f"{b} {B}"], t if has_team else "") for a, A, b, B, t in PAIRS
    ]


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("Primer apellido;Segundo apellido;Nombre", "{A};{B};{a}"),
        ("Nom;Cognom 1;Cognom 2;Nom del gos", "{a};{A};{B};{b}"),
        ("Nom del pare;Nom de l'infant;Cognoms", "{b};{a};{A} {B}"),
        ("Nom;Cognom del pare;Cognom de la mare", "{a};{A};{B}"),
        ("Nom;Cognoms;Cognoms de la mare", "{a};{A} {B};{b}"),
        ("Nombre;Ap. paterno;Ap. materno", "{a};{A};{B}"),
        ("First name;Middle name;Family name", "{a};{A};{B}"),
        ("Nom complet;Nom;Cognoms", "{a} {A} {B};{a};{A} {B}"),
        ("Soci;Nom;Cognoms;Ve amb parella?", "Sí;{a};{A} {B};Sí"),
        ("Nombre del club;Jugador", "{t};{a} {A} {B}"),
        ("Jugador;Procedència", "{a} {A} {B};{b}"),
        ("Alumne;;Tutor;\nNom;Cognoms;Nom;Cognoms", "{a};{A} {B};{b};{B}"),
        ("Club de Dames;;2026\nNom;Cognoms;Notes", "{a};{A} {B};Porta els daus"),
    ],
)
def test_a_name_has_all_its_parts_and_nobody_elses(heading, row):
    lines = [row.format(a=a, A=A, b=b, B=B, t=t) for a, A, b, B, t in PAIRS]
    found = roster.sure_names("\n".join([heading, *lines]).encode())
    assert found == ["Ona Bertran Oliver", "Mia Prat Sala"]


@pytest.mark.parametrize(("pair", "team"), [("1", "1"), ("Els Sisos", "Els Sisos"), ("Sí", "")])
def test_a_pair_may_have_a_row_for_each_player(pair, team):
    (sheet,) = roster.read(f"Nom;Parella\nOna;{pair}\nRoc;{pair}".encode()).sheets
    assert [(row.names, row.team) for row in sheet.rows[1:]] == [(["Ona"], team), (["Roc"], team)]


SURNAMES = ["Socias", "Casal", "Lliga", "Maria Socias", "Pere Lliga", "Casal Puig", "Jimmy Page"]


@pytest.mark.parametrize("name", SURNAMES)
def test_a_surname_that_is_also_a_word_for_a_list_is_a_name(name):
    assert roster.sure_names(f"Anna\n{name}\nPere".encode()) == ["Anna", name, "Pere"]
    one_line = f"{name}, Anna i Pere".encode()
    assert roster.sure_names(one_line, Choices(typed=True)) == [name, "Anna", "Pere"]
    assert roster.sure_names(f"Nom\n{name}\nPere".encode()) == [name, "Pere"]
    table = f"Cognoms;Nom;Edat\nPuig;Anna;9\n{name};Ot;8"
    assert roster.sure_names(table.encode()) == ["Anna Puig", f"Ot {name}"]


@pytest.mark.parametrize("name", [*SURNAMES, "Nom", "Jugador", "Total", "007", "🎲", "la iaia"])
def test_a_typed_name_is_a_name_wherever_it_stands(name):
    for names in ([name], [name, "Anna"], ["Anna", name]):
        assert roster.sure_names("\n\n".join(names).encode(), Choices(typed=True)) == names


def test_a_name_that_lacks_its_number_or_its_telephone_is_kept():
    assert roster.sure_names(b"1. Anna\n2. Pere\n3. Ot\nJoan\nFins aviat!")[3:] == ["Joan"]
    assert roster.sure_names(b"Anna Puig\nPere Vila;600\nOt Roca;611")[0] == "Anna Puig"


def test_every_sheet_is_read_and_a_hidden_one_is_only_shown():
    book = openpyxl.load_workbook(io.BytesIO(workbook(TABLE, [["Ot Prat"]], [["Eva Sala"]])))
    book.worksheets[2].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    found = roster.read(file.getvalue())
    assert (found.names, found.skipped[-1]) == ([*NAMES, "Ot Prat"], "Eva Sala")


def test_a_name_on_a_workbooks_last_row_is_read():
    book = workbook([["Anna"], ["Pere"]])
    far = edited(book, "xl/worksheets/sheet1.xml", '<row r="2"', '<row r="1048576"')
    assert roster.read(far).names == ["Anna", "Pere"]


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_an_old_encoding_is_offered_by_how_it_spells_a_name(encoding):
    data = "\n".join(NAMES).encode(encoding)
    with pytest.raises(RecordError, match=r"Line 1: .* Choose the encoding"):
        roster.sure_names(data)
    assert roster.read(data).spellings[encoding] == "Marcel·lí"
    assert roster.sure_names(data, Choices(encoding=encoding)) == NAMES
    assert not roster.read("\n".join(NAMES).encode()).spellings


def test_every_cell_that_holds_text_is_in_the_grid_and_every_row_is_added_or_reported():
    pick = random.Random(1)
    words = "Nom,Cognoms,Parella,Equip,Jugador 2,Total,Socias,Anna Puig,Ot,Ona i Roc,7,a@b.c,,"
    for _ in range(400):
        width = pick.randint(1, 6)
        table = [["Pere"]] + [pick.choices(words.split(","), k=width) for _ in range(6)]
        pick.shuffle(table)
        found = roster.read("\n".join(["sep=;", *map(";".join, table)]).encode())
        (sheet,) = found.sheets
        shown = [[cell for cell in row.cells if cell] for row in sheet.rows]
        assert shown == [[cell for cell in row if cell] for row in table if any(row)]
        assert len(found.skipped) + sum(row.is_people for row in sheet.rows) == len(shown)
