"""The wheel and the source archive, installed outside the checkout and played with."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from scripts.programs import BIN, ROOT
from tests.serving import Server


def uv(*arguments, **options):
    command = [find_uv_bin(), "--quiet", *arguments, "--python", sys.executable]
    subprocess.run(command, check=True, **options)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    uv("build", "--sdist", "--wheel", "--out-dir", folder, ROOT)
    return folder


def contents(folder):
    return {path: path.stat().st_mtime for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("kind", ["*.whl", "*.tar.gz"])
def test_it_installs_without_node_and_plays_from_a_read_only_folder(built, kind, tmp_path):
    [package], home = built.glob(kind), built / "installed"
    # With nothing on the PATH there is neither Node nor a compiler.
    bare = {"PATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    uv("venv", "--clear", home)
    install = [find_uv_bin(), "--quiet", "pip", "install", "--link-mode=copy", "-p", home, package]
    subprocess.run(install, check=True, env=os.environ | bare, cwd=tmp_path)
    [ours] = home.glob("**/site-packages/sobretaula")
    assert (ours / "py.typed").exists()
    modes = {path: path.stat().st_mode for path in [ours, *ours.rglob("*")]}
    for path, mode in modes.items():
        os.utime(path, (1e9, 1e9))  # So that the second install finds the first one compiled.
        path.chmod(mode & ~0o222)
    before = contents(home)

    env = bare | {"SOBRETAULA_CACHE": str(built / "cache")}
    try:
        with Server(tmp_path, command=[Path(home, BIN.name, "sobretaula")], env=env) as server:
            script = re.search(r'src="(/assets/[^"]+)"', server.http.get("/").text)[1]
            assert server.http.get(script).headers["content-type"].startswith("text/javascript")
            assert "preact" in server.http.get("/licences.txt").text
            for game, rules in (("generala", {}), ("parxis", {"pieces": 1}), ("dames", {})):
                assert server.table(game, ["Anna", 4], rules=rules).play_to_the_end()["outcome"]
        # Permissions do not stop root.
        assert contents(home) == before
    finally:
        for path, mode in modes.items():
            path.chmod(mode)
