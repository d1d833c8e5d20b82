"""Each bundle, unpacked as a family would and opened with a double click."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from bundling import wine
from bundling.targets import WINDOWS, install_packages
from packages import write_script
from programs import ROOT

from tests.serving import Server, eventually
from tests.whole_games import play_a_game_of_each_kind

#: The usual tests that meet paths, files and consoles, which is where Windows differs.
TESTS_OF_FILES = (
    *(f"tests/cli/test_{command}.py" for command in ("app", "play", "verify", "review")),
    *("tests/core/test_jit.py", "tests/storage/test_opening.py"),
)
NOT_ON_POSTGRESQL = "not postgres and not password"


def unpacked(system, parent):
    """Read-only, under a name with spaces and accents. It is built now, unless one is named."""
    archives = os.environ.get("SOBRETAULA_BUNDLES")
    if not archives:
        subprocess.run([sys.executable, ROOT / "scripts" / "bundle.py", system], check=True)
    archive = max(Path(archives or ROOT / "dist").glob(f"*-{system}.*"), key=os.path.getmtime)
    shutil.unpack_archive(archive, parent / "Jocs de l'Àvia Núria")
    [folder] = (parent / "Jocs de l'Àvia Núria").iterdir()
    assert folder.name == "Sobretaula"
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    yield folder
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)


@pytest.fixture(scope="module")
def for_linux(tmp_path_factory):
    yield from unpacked("linux", tmp_path_factory.mktemp("bundle"))


@pytest.fixture(scope="module")
def for_windows(tmp_path_factory):
    yield from unpacked("windows", tmp_path_factory.mktemp("bundle"))


class DoubleClick(Server):
    """The launcher with no arguments, and no variables but these."""

    def __init__(self, folder, command, env):
        super().__init__(folder)
        self.command = command
        self.env = env | {
            "SOBRETAULA_PORT": "0",
            "SOBRETAULA_BOT_PAUSE": "0",
            "SOBRETAULA_RATE_LIMITS": "off",
            "SOBRETAULA_LANGUAGE": "en",
            "NUMBA_DEBUG_CACHE": "1",
            # Another Python's settings must do no harm.
            "PYTHONHOME": "nowhere",
        }

    def launch(self):
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(self.command, env=self.env, stdout=log, stderr=log)
        return self

    def again(self, *arguments):
        command = [*self.command, *arguments]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=300)

    def code_loaded(self):
        assert "[cache] compiling" not in self.output
        return set(re.findall(r"\[cache\] loaded (\S+)", self.output))


def contents(folder):
    return {path: path.lstat().st_mtime for path in folder.rglob("*")}


def works_and_leaves_its_folder_alone(launch, bundle):
    before = contents(bundle)  # Permissions do not stop root.
    play_a_game_of_each_kind(launch)
    assert "preact" in launch.http.get("/licences.txt").text
    assert launch.code_loaded()
    assert "Traceback" not in launch.output, launch.output
    second = launch.again()
    assert (second.returncode, f":{launch.port}" in second.stdout) == (0, True), second
    assert re.fullmatch(r"sobretaula [\d.]+\s*", launch.again("--version").stdout)
    assert launch.again("verify", "no such game.json").returncode == 1
    assert contents(bundle) == before
    for name in ("python", "sobretaula", "numba", "llvmlite", "numpy", "openssl"):
        assert any((bundle / "licences" / name).iterdir())


@pytest.fixture
def on_linux(for_linux, tmp_path):
    write_script(browser := tmp_path / "browser", f'echo "$1" >> {tmp_path}/opened')
    env = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin", "BROWSER": str(browser)}
    return DoubleClick(tmp_path / "log", [for_linux / "sobretaula"], env)


def test_the_linux_bundle_opens_on_a_double_click_and_plays(on_linux, for_linux, tmp_path):
    began = time.monotonic()
    with on_linux as launch:
        used = sum(psutil.Process(launch.process.pid).cpu_times()[:4])
        print(f"First start: {time.monotonic() - began:.1f} s, and {used:.1f} s of CPU.")
        works_and_leaves_its_folder_alone(launch, for_linux)
        first, second = (tmp_path / "opened").read_text().split()
        assert first.startswith(launch.url) and second.startswith(launch.url)
    assert list(tmp_path.glob(".local/share/sobretaula/*.db"))


def test_the_linux_bundle_compiles_for_this_processor_for_its_next_start(on_linux, tmp_path):
    def compiler():
        children = psutil.Process(launch.process.pid).children()
        return next((child for child in children if "warm_up" in str(child.cmdline())), None)

    with on_linux as launch:
        shipped = launch.code_loaded()
        eventually(compiler, seconds=120).wait(timeout=3000)
        launch.restart()
        assert len(launch.code_loaded() - shipped) == len(shipped)


@contextmanager
def windows():
    """Wine's variables. What is left running in our own prefix ends afterwards."""
    env = wine.environment()
    try:
        yield env
    finally:
        subprocess.run(["wineserver", "--kill"], env=env)


def test_under_wine_the_windows_bundle_opens_on_a_double_click_and_plays(for_windows, tmp_path):
    for old in wine.PREFIX.glob("drive_c/users/*/AppData/Local/sobretaula"):
        shutil.rmtree(old)
    command = [*wine.COMMAND, for_windows / "sobretaula.cmd"]
    with windows() as env:
        env = {name: env[name] for name in env if name.startswith(("WINE", "LC_", "PATH", "HOME"))}
        with DoubleClick(tmp_path, command, env | {"SOBRETAULA_NO_BROWSER": "1"}) as launch:
            works_and_leaves_its_folder_alone(launch, for_windows)
            assert list(wine.PREFIX.glob("drive_c/users/*/AppData/Local/sobretaula/*.db"))
            cache = "drive_c/users/*/AppData/Local/sobretaula/Cache/compiled/*/*.nbc"
            eventually(lambda: list(wine.PREFIX.glob(cache)), seconds=1200)


def test_under_wine_the_usual_tests_of_files_pass(for_windows, tmp_path):
    tools = ("pytest", "pytest-timeout", "hypothesis", "httpx", "psutil", "psycopg[binary]")
    install_packages(tmp_path / "tools", WINDOWS, "3.13", *tools)
    python = [*wine.COMMAND, for_windows / "python" / "python.exe", "-B"]
    options = ["-q", "-p", "no:cacheprovider", "-k", NOT_ON_POSTGRESQL, *TESTS_OF_FILES]
    with windows() as env:
        env |= {
            "PYTHONPATH": f"Z:{tmp_path / 'tools'}",
            "SOBRETAULA_SHIPPED_CODE": f"Z:{for_windows / 'python' / 'compiled'}",
        }
        subprocess.run([*python, "-m", "pytest", *options], env=env, cwd=ROOT, check=True)
