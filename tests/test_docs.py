"""The examples in the manual and the docstrings run, and the manual's links lead somewhere."""

import doctest
import importlib
import pkgutil
import re

import pytest

import sobretaula
from scripts.programs import ROOT
from sobretaula.envs import env
from tests.locales.keys import ENGLISH

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
LINK = re.compile(r'(?:\]\(|<img src=")(?!http)([^)#"]*)#?([^)"]*)')
#: The pages in which bold text is what a button or a heading of the web page says.
WHAT_TO_TAP = ["playing", "together", "planilla", "parlour", "club-page", "big-screen", "study"]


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
    for path, anchor in LINK.findall(page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]


def test_the_readme_lists_every_page():
    listed = {ROOT / path for path, _ in LINK.findall(PAGES[0].read_text("utf-8"))}
    assert set((ROOT / "docs").glob("*.md")) - listed == set()


def test_code_cites_only_pages_that_exist():
    folders = ["src", "web/src", "tests", "scripts", "benchmarks", "training", "examples"]
    cited = {
        page
        for folder in folders
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".ts", ".tsx", ".css") and "node_modules" not in path.parts
        for page in re.findall(r"\bdocs/[\w/-]+\.md", path.read_text("utf-8"))
    }
    assert "docs/fair-dice.md" in cited
    assert [page for page in cited if not (ROOT / page).exists()] == []


@pytest.mark.parametrize("page", WHAT_TO_TAP)
def test_what_the_manual_says_to_tap_is_in_the_catalogue(page):
    labels = re.findall(r"\*\*(.+?)\*\*", (ROOT / "docs" / f"{page}.md").read_text("utf-8"))
    assert [label for label in labels if label not in ENGLISH.values()] == []


def test_the_environments_have_the_sizes_that_the_manual_gives():
    page = (ROOT / "docs" / "environments.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| `(env\(.*\))` \| (\d+) \| (\d+) \|", page)
    assert len(rows) > 3
    for call, observation, actions in rows:
        spaces = eval(call, {"env": env}).observation_space("player_0")
        sizes = spaces["observation"].shape + spaces["action_mask"].shape
        assert sizes == (int(observation), int(actions)), call
