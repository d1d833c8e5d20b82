"""The pocket edition's Python and its WebAssembly kernels, under Node."""

import json

import pytest
from programs import ROOT, run

from tests.platforms import pocket_probe
from tests.platforms.pockets import built, run_python

CASES = sorted((ROOT / "tests" / "cases").glob("*.txt"))


def test_its_typescript_passes_the_linters():
    built()
    tools = ROOT / "web" / "node_modules"
    run("node", tools / "typescript-native" / "bin" / "tsc", cwd=ROOT / "pocket")
    run(tools / ".bin" / "biome", "check", cwd=ROOT / "pocket")


def test_the_refereed_games_replay_line_for_line():
    code = """
from pathlib import Path
from tests.refereed import replay_file
print(sum(replay_file(path) for path in Path("/tests/cases").glob("*.txt")))
"""
    assert int(run_python(code)) == sum(len(path.read_bytes().splitlines()) for path in CASES)


def test_the_engines_say_what_the_native_ones_do():
    code = """
import json
from tests.platforms.pocket_probe import *
print(json.dumps([searches(200_000)[0], endgames(), values()]))
"""
    searches, endgames, values = json.loads(run_python(code))
    assert searches == pocket_probe.searches(200_000)[0]
    assert endgames == pocket_probe.endgames()
    assert len(values) > 300
    # Parxís sums single-precision numbers, in an order that depends on the processor.
    assert values == pytest.approx(pocket_probe.values(), abs=1e-3)


def test_every_module_imports_and_every_game_finds_its_kernels():
    """A library that is imported late, or a part of one that was left out, would fail here."""
    code = """
import importlib, pkgutil
import sobretaula
from sobretaula import catalog
from sobretaula.locales import LANGUAGES, cldr

found = [each.name for each in pkgutil.walk_packages(sobretaula.__path__, "sobretaula.")]
for name in [*found, "openpyxl", "charset_normalizer", "openskill.models", "rustworkx"]:
    if not name.endswith(("migrations.env", ".terminal")):
        importlib.import_module(name)
for game in catalog.games():
    game.warm_up()
print(len(found), *(cldr.percent(0.5, language) for language in LANGUAGES))
"""
    count, percentages = run_python(code).split(" ", 1)
    assert int(count) > 250
    assert percentages.count("50") == 3
