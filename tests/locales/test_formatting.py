"""The page's tests run the same cases, so both sides write the same words."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from sobretaula import locales
from sobretaula.locales import LANGUAGES, Message, Seat, cldr

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def param(value):
    if isinstance(value, list):
        return tuple(map(param, value))
    return Seat(value["seat"]) if isinstance(value, dict) else value


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["es"]))
def test_a_template_reads_as_it_does_in_the_page(case, monkeypatch):
    monkeypatch.setattr(locales, "_section", lambda *_: {"case": case["template"]})
    message = Message("a.case", **{name: param(value) for name, value in case["params"].items()})
    for language in LANGUAGES:
        assert message.translate(language, case.get("names", ())) == case[language]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_catalogue_s_own_per_cent_is_that_of_cldr(language):
    assert Message("core.percent", number=35).translate(language) == cldr.percent(0.35, language)


@pytest.mark.slow
def test_importing_the_library_does_not_load_babel():
    code = "import sys, sobretaula.generala; sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
