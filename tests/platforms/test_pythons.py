"""The checkout on other Pythons, with other dependencies, and on another processor."""

import os
import shlex
import subprocess
import sys

from bundling.targets import ARM, LINUX, install_packages
from packages import install_with_conda, require_from_apt, write_script
from programs import BUILD, ROOT

from tests.serving import Server
from tests.whole_games import play_a_game_of_each_kind

#: Annotations that Python 3.14 evaluates late can fail long after their module is imported.
READ_EVERYTHING = """
import importlib, inspect, pkgutil, platform, numba, sobretaula
from sobretaula import catalog
for found in pkgutil.walk_packages(sobretaula.__path__, "sobretaula."):
    if not found.name.endswith((".envs", ".migrations.env")):
        for thing in list(vars(importlib.import_module(found.name)).values()):
            if inspect.isclass(thing) and thing.__module__ == found.name:
                for part in [thing, *filter(inspect.isfunction, vars(thing).values())]:
                    inspect.get_annotations(part)
for name in catalog.GAMES:
    catalog.game(name).warm_up()
print("Python", platform.python_version(), "Numba", numba.__version__, platform.machine())
"""


def conda_python(folder, target, version=None):
    """Gives its version. With none asked for, it is conda-forge's newest."""
    wanted = f"python={version}" if version else "python"
    install_with_conda(folder, wanted, platform=target.conda_platform)
    [library] = folder.glob("lib/python3.??")
    return library.name.removeprefix("python")


def with_dependencies(folder, target, version, *options):
    packages = folder / target.library.format(version=version) / "site-packages"
    install_packages(packages, target, version, "-r", ROOT / "pyproject.toml", *options)
    return folder / target.python


def plays(python, name, tmp_path):
    env = {"PYTHONPATH": str(ROOT / "src"), "SOBRETAULA_CACHE": str(BUILD / "cache" / name)}
    subprocess.run([python, "-c", READ_EVERYTHING], env=os.environ | env, check=True)
    with Server(tmp_path / "server", command=[python, "-m", "sobretaula"], env=env) as server:
        play_a_game_of_each_kind(server, level=2)
        assert "Traceback" not in server.output, server.output


def has_numba(version, folder):
    platform = ["--python-version", version, "--only-binary=:all:", "--no-deps"]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder, *platform, "numba"]
    return subprocess.run(pip).returncode == 0


def test_the_newest_python_plays(tmp_path):
    """Numba follows each new Python by some weeks, in which ours is the one before."""
    folder = tmp_path / "python"
    version = conda_python(folder, LINUX)
    if not has_numba(version, tmp_path):
        print(f"Numba has no release for Python {version} yet.")
        folder = tmp_path / "previous"
        version = conda_python(folder, LINUX, f"3.{int(version[2:]) - 1}")
    plays(with_dependencies(folder, LINUX, version), "newest", tmp_path)


def test_the_oldest_dependencies_that_we_allow_play(tmp_path):
    folder = tmp_path / "python"
    version = conda_python(folder, LINUX, "3.11")
    python = with_dependencies(folder, LINUX, version, "--resolution=lowest-direct")
    plays(python, "oldest", tmp_path)


def test_an_arm_processor_plays(tmp_path):
    require_from_apt("qemu-user-static", "libc6-arm64-cross", "libstdc++6-arm64-cross")
    folder = tmp_path / "python"
    python = with_dependencies(folder, ARM, conda_python(folder, ARM, "3.13"))
    # Python takes this script for itself, so that its workers are emulated too.
    emulated = python.with_name("emulated")
    qemu = 'qemu-aarch64-static -L /usr/aarch64-linux-gnu -cpu cortex-a72 -0 "$0"'
    write_script(emulated, f'exec {qemu} {shlex.quote(str(python))} "$@"')
    plays(emulated, "arm", tmp_path)
