"""The examples in the manual and the docstrings run, and the manual's links lead somewhere."""

import doctest
import importlib
import pkgutil
import re

import pytest

import sobretaula
from scripts.programs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in p.read_text("utf-8")], ids=name)
def test_a_pages_examples_give_what_they_show(page):
    text = re.sub(r"(?m)^```$", "", page.read_text("utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, name(page), str(page), 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_the_docstrings_examples_give_what_they_show():
    found = pkgutil.walk_packages(sobretaula.__path__, "sobretaula.")
    names = [each.name for each in found if not re.search("__main__|migrations", each.name)]
    results = [doctest.testmod(importlib.import_module(n)) for n in ["sobretaula", *names]]
    assert sum(result.attempted for result in results) > 50
    assert sum(result.failed for result in results) == 0


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_a_pages_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
