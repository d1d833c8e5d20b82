import pytest

from sobretaula.core.spreadsheet import to_csv


def written(name):
    return to_csv([[name]], "en").decode("utf-8-sig").strip().strip('"')


@pytest.mark.parametrize(
    "name",
    ["Maria (2)", "Julio (2)", "Marta 2", "Genís 07", "Mar", "Abril", "3 Amics", "¡Olé!", "Ot 1"],
)
def test_a_name_that_a_spreadsheet_takes_for_text_is_written_as_it_is(name):
    assert written(name) == name


@pytest.mark.parametrize(
    "name",
    [
        *("=A1", " =A1", "＝A1", "+Pere", "-x", "@Anna", "#N/A", "'Quim", "TRUE", "Cert"),
        *("007", "(2)", "1e3", "5 €", "1/2", "9 pm", "Julio 2", "sept-24", "2 de març", "Mar3"),
    ],
)
def test_a_name_that_would_become_a_formula_or_a_value_gets_an_apostrophe(name):
    assert written(name) == f"'{name}"
