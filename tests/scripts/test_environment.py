"""What scripts/run.py does before it can start anything."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib
import venv

import environment
import pytest
from packaging.requirements import Requirement
from programs import ROOT

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("python", "advice"),
    [
        (((3, 9), "darwin", "arm64", 64), "3.11 or later, and this is Python 3.9"),
        (((3, 9), "darwin", "x86_64", 64), "Install Python 3.13"),
        (((3, 14), "darwin", "x86_64", 64), "Install Python 3.13"),
        (((3, 12), "win32", "win32", 32), "64-bit"),
        (((3, 14), "win32", "arm64", 64), "the Python for Intel"),
        (((3, 11), "linux", "armv7l", 32), "64-bit"),
    ],
)
def test_a_python_that_cannot_run_it_is_told_what_to_install(python, advice):
    assert advice in environment.obstacle(*python)


def test_the_other_pythons_meet_no_obstacle():
    assert environment.obstacle((3, 13), "darwin", "x86_64", 64) is None
    assert environment.obstacle((3, 14), "darwin", "arm64", 64) is None
    assert environment.obstacle((3, 11), "linux", "aarch64", 64) is None


@pytest.mark.parametrize(("machine", "newer_allowed"), [("x86_64", False), ("arm64", True)])
def test_only_an_intel_mac_is_held_to_the_last_numba_built_for_it(machine, newer_allowed):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    numba = [
        each.specifier
        for each in map(Requirement, project["dependencies"])
        if each.name == "numba" and (not each.marker or each.marker.evaluate(mac))
    ]
    assert all("0.62.1" in versions for versions in numba)
    assert all("0.63.0" in versions for versions in numba) == newer_allowed


@pytest.fixture
def checkout(tmp_path):
    """The scripts beside a project with nothing to install, which says that it ran."""
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "sobretaula.py").write_text("import sys; print('ran', *sys.argv[1:])")
    return tmp_path


@pytest.fixture
def installs(checkout, monkeypatch):
    """Points `environment` at that checkout, and lists what pip is asked to install."""
    folder, asked, really_run = checkout / ".venv", [], subprocess.run
    python = folder / environment.PYTHON.relative_to(environment.VENV)
    for name, value in {"ROOT": checkout, "VENV": folder, "PYTHON": python}.items():
        monkeypatch.setattr(environment, name, value)

    def run(command, **options):
        if "install" not in command:
            return really_run(command, **options)
        asked.append(command[-1])
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(venv.EnvBuilder, "_setup_pip", lambda *_: None)  # It takes seconds.
    return asked


def remove_the_interpreter(folder):
    for link in folder.glob("bin/python*"):
        link.unlink()
        link.symlink_to(folder / "gone")


def upgrade_the_interpreter(folder):
    [packages] = folder.glob("lib/python3*")
    packages.rename(packages.with_name("python3.10"))


@pytest.mark.skipif(os.name == "nt", reason="a Windows venv has no links or numbered folders")
@pytest.mark.parametrize("change", [remove_the_interpreter, upgrade_the_interpreter])
def test_the_environment_is_made_again_when_its_python_changes(checkout, installs, change):
    environment.install()
    environment.install()
    assert installs == ["."]
    change(checkout / ".venv")
    environment.install()
    assert installs == [".", "."]
    subprocess.run([environment.PYTHON, "-c", ""], check=True)


@pytest.mark.skipif(os.name == "nt", reason="it is a shell script")
def test_the_mac_launcher_starts_the_parlour_from_any_folder(checkout, installs, tmp_path_factory):
    environment.install()
    launcher = shutil.copy(ROOT / "Sobretaula.command", checkout)
    programs = tmp_path_factory.mktemp("programs")
    (programs / "python3.13").symlink_to(sys.executable)
    env = {"PATH": f"{programs}:/usr/bin:/bin"}
    done = subprocess.run([launcher, "--lan"], cwd="/", env=env, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("ran --lan\n", "")


@pytest.mark.parametrize("name", ["run", "check", "environment", "packages", "programs"])
def test_the_first_scripts_are_written_in_what_python_3_9_understands(name):
    source = (ROOT / "scripts" / f"{name}.py").read_text("utf-8")
    ast.parse(source, feature_version=(3, 9))
    assert " | None" not in source or "from __future__ import annotations" in source
