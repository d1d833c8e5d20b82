"""A toy game is added to a copy of the package, by the steps of docs/architecture.md alone."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sobretaula
from sobretaula.locales import LANGUAGES
from tests.parlour.clubs.served import Club
from tests.serving import eventually, ok

HERE = Path(__file__).parent

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def with_nim(tmp_path_factory):
    """The environment of a program that has four games."""
    package = tmp_path_factory.mktemp("four") / "sobretaula"
    shutil.copytree(Path(sobretaula.__file__).parent, package)
    shutil.copytree(HERE / "nim", package / "nim")
    catalog = package / "catalog.py"
    catalog.write_text(catalog.read_text("utf-8").replace('"dames")\n', '"dames", "nim")\n', 1))
    for language in LANGUAGES:
        shutil.copy(HERE / "nim.json", package / "locales" / language)
    return {"PYTHONPATH": str(package.parent)}


def test_the_tests_of_every_game_and_of_the_days_puzzle_pass_with_it(with_nim):
    files = ["tests/test_conformance.py", "tests/parlour/puzzles/test_bank.py"]
    command = [sys.executable, "-m", "pytest", "-v", *files, "-k", "nim or take_turns"]
    done = subprocess.run(
        command, env=os.environ | with_nim, cwd=HERE.parents[1], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
    assert "[nim] PASSED" in done.stdout


def test_it_is_played_hinted_reviewed_and_counted_in_a_club(with_nim, start_server):
    server = start_server(env=with_nim)
    assert ok(server.http.get("/api/parlour"))["games"][-1]["name"] == "nim"
    club = Club(server, ["Pere"])
    anna = club.devices["Anna"]

    table = anna.at(anna.table("nim", ["Anna", 5], hints=True))
    assert ok(table.request("GET", "/hint"))["move"] in table.view()["moves"]
    end = table.play_to_the_end(choose=lambda moves: moves[0])
    assert (end["outcome"]["winners"], end["board"]) == ([1], {"heaps": [0] * 8})
    ok(table.request("POST", "/review"))
    eventually(lambda: server.http.get(f"/api/reviews/{table.id}").status_code == 200)
    mistake = ok(anna.request("GET", "/api/puzzles"))["mistakes"]["next"]
    assert ok(anna.request("GET", f"/api/puzzles/{mistake}"))["frame"]["moves"]

    club.at(club.table("Anna", "Pere", game="nim"), "Anna").act("resign")
    assert club.tally(game="nim") == {"Anna": (1, 0), "Pere": (1, 1)}
    assert "Traceback" not in server.output
