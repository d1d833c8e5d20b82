"""The cache of compiled code, on functions small enough to compile in an instant."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import numba
import pytest

from sobretaula.core import jit

pytestmark = pytest.mark.slow

SOURCE = """
from sobretaula.core.jit import compiled

@compiled()
def double(number):
    return number + number
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SOBRETAULA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(os, "environ", dict(os.environ))  # A spare cache is named there.
    return tmp_path / "cache"


@pytest.fixture
def source(tmp_path, cache):
    (tmp_path / "sums.py").write_text(SOURCE)
    return tmp_path / "sums.py"


def compiles(source, number=21):
    """Whether a program that starts now has to compile."""
    spec = importlib.util.spec_from_file_location("sums", source)
    module = sys.modules["sums"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    double = module.double
    assert repr(double(number)) == repr(2 * number)
    return bool(double.stats.cache_misses)


def program(source, number, **env):
    code = f"import sums; print(sums.double({number}))"
    command = [sys.executable, "-c", code]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    env = os.environ | {"PYTHONPATH": str(source.parent)} | env
    return subprocess.Popen(command, env=env, **output)


def test_no_numba_is_allowed_that_is_newer_than_the_one_tested():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    bound = f"<{numba.version_info.major}.{numba.version_info.minor + 1}"
    needs = [need for need in project["project"]["dependencies"] if need.startswith("numba")]
    assert any(bound in need for need in needs)


def test_a_numba_that_loads_code_in_another_way_is_an_error(source, monkeypatch):
    compiles(source)
    monkeypatch.delattr(jit.compiler.CompileResult, "_rebuild")
    with pytest.raises(AttributeError, match="_rebuild"):
        compiles(source)


def test_a_numba_that_keeps_its_cache_elsewhere_is_an_error(source, monkeypatch):
    monkeypatch.setattr(numba, "njit", lambda **options: lambda function: function)
    with pytest.raises(RuntimeError, match="has no _cache"):
        compiles(source)


def test_each_signature_is_compiled_once_wherever_the_source_is(source, tmp_path):
    assert [compiles(source, number) for number in (1, 1.5, 2, 2.5)] == [True, True, False, False]
    (tmp_path / "moved").mkdir()
    assert not compiles(shutil.copy(source, tmp_path / "moved"))


def test_a_function_from_the_cache_can_be_compiled_into_another(source):
    assert [compiles(source), compiles(source)] == [True, False]
    double = sys.modules["sums"].double
    assert numba.njit(lambda number: double(double(number)))(5) == 20


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:200] + bytes(400) + whole[600:],
    ],
    ids=["empty", "cut short", "machine code zeroed"],
)
def test_a_damaged_file_is_compiled_again_and_replaced(source, cache, damage):
    compiles(source)
    [file] = cache.rglob("*.nbc")
    file.write_bytes(damage(file.read_bytes()))
    assert [compiles(source), compiles(source)] == [True, False]


def test_the_code_of_one_signature_is_never_run_for_another(source, cache):
    compiles(source, 1), compiles(source, 1.5)
    first, second = cache.rglob("*.nbc")
    shutil.copy(first, second)
    assert sorted([compiles(source, 1), compiles(source, 1.5)]) == [False, True]


def test_without_a_cache_a_program_still_spares_its_workers_the_compiling(source, cache):
    cache.touch()
    assert compiles(source)
    worker = program(source, 1, NUMBA_DEBUG_CACHE="1")
    assert worker.communicate()[0].startswith("[cache] loaded")


def test_what_is_missing_can_be_left_to_another_program(source):
    printed = []
    with jit.filling_cache_with(lambda: printed.append(program(source, 1).communicate()[0])):
        assert [compiles(source, 1), compiles(source, 1.5)] == [False, True]
    assert printed == ["2\n"]


def test_a_spare_cache_goes_when_its_program_ends(source, cache, tmp_path):
    cache.touch()
    (temporary := tmp_path / "temporary").mkdir()
    assert program(source, 1, TMPDIR=str(temporary)).communicate()[0] == "2\n"
    assert not list(temporary.iterdir())


def test_a_full_disk_is_no_obstacle_and_keeps_no_draft(source, cache, monkeypatch):
    def fill_up(path, content):
        path.touch()
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert compiles(source)
    assert not [path for path in cache.rglob("*") if path.is_file()]


def test_programs_that_save_at_once_keep_each_others_work(source):
    programs = [program(source, number) for number in (1, 1.5, 1)]
    assert [each.communicate()[0] for each in programs] == ["2\n", "3.0\n", "2\n"]
    assert not compiles(source, 1) and not compiles(source, 1.5)


def test_shipped_code_serves_any_processor_and_the_cache_stays_empty(source, cache, monkeypatch):
    built = source.parent / "built"
    program(source, 1, NUMBA_CPU_NAME="generic", SOBRETAULA_CACHE=str(built)).communicate()
    monkeypatch.setenv("SOBRETAULA_SHIPPED_CODE", str(built / "compiled"))
    assert not compiles(source, 1)
    assert not cache.exists()
    assert compiles(source, 1.5)


@pytest.mark.parametrize(
    "line",
    [
        "from sobretaula.game.board import SIZE",
        "from sobretaula.game import board as squares",
        "from sobretaula.game import (\n    SIZE,\n)",
    ],
)
def test_an_edit_to_an_imported_file_changes_the_folder(tmp_path, monkeypatch, line):
    monkeypatch.setattr(jit, "_PACKAGE", tmp_path)
    (game := tmp_path / "game").mkdir()
    (game / "__init__.py").write_text("from sobretaula.game.board import SIZE")
    (game / "moves.py").write_text(line)

    def folder_after_editing(name, text):
        (game / name).write_text(text)
        return jit.folder_name.__wrapped__(game / "moves.py")

    before = folder_after_editing("board.py", "SIZE = 8")
    assert folder_after_editing("drawing.py", "RED = 1") == before
    assert folder_after_editing("board.py", "SIZE = 10") != before
