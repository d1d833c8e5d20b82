"""Leaving out of a bundle what the parlour never uses."""

import json
import shutil
from pathlib import Path

from packages import require_from_apt
from programs import run

from bundling.targets import Target

#: Compilers' parts, Tk, pip, and Readline, whose licence is the GPL.
_UNUSED_CONDA_PACKAGES = (
    *("ld_impl_linux-64", "libgcc", "libgomp", "_openmp_mutex", "vcomp14", "libpython", "zstd"),
    *("tk", "pip", "readline", "libedit", "ncurses", "ca-certificates", "tzdata"),
)
_UNUSED_IN_LIBRARY = (
    *("test", "idlelib", "tkinter", "turtledemo", "ensurepip", "pydoc_data", "venv"),
    *("config-*", "site-packages", "**/__pycache__"),
)
_UNUSED_EXTENSIONS = ("_test*", "_tkinter*", "_curses*", "readline*", "xx*", "_ctypes_test*")
_UNUSED_IN_PACKAGES = (
    *("bin", ".lock", "**/tests", "*.dist-info/direct_url.json", "*.dist-info/uv_*"),
    *("numpy/f2py", "numpy/_core/_simd.*"),
    *(f"**/*.{suffix}" for suffix in ("a", "c", "cpp", "h", "lib", "pxd", "pxi", "pyi", "pyx")),
)
#: Not NumPy's libraries, which `strip` would break, since their wheel has patched them.
_WITH_SYMBOLS = ("bin/python3.*", "lib/*.so.*", "lib/python*/lib-dynload/*.so")
_PACKAGES_WITH_SYMBOLS = ("llvmlite", "numba", "uvloop", "httptools", "sqlalchemy")


def remove_conda_packages(python: Path) -> None:
    """With their records, so that their licences are not collected."""
    for record in python.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if package["name"] in _UNUSED_CONDA_PACKAGES:
            for name in package["files"]:
                _remove(python / name)
            record.unlink()


def prune_python(python: Path, target: Target) -> None:
    """Keep the interpreter, its standard library and the shared libraries that they load."""
    if target.is_windows:
        # Beside the program, Windows finds them with no environment activated.
        for library in python.glob("Library/bin/*.dll"):
            library.replace(python / library.name)
        _keep_only(python, "Lib", "DLLs", "python.exe", "*.dll")
        _remove_all(python / "Lib", _UNUSED_IN_LIBRARY)
        _remove_all(python / "DLLs", _UNUSED_EXTENSIONS)
        return
    _keep_only(python, "bin", "lib")
    _keep_only(python / "bin", "python3", "python3.??")
    _keep_only(python / "lib", "python3.??", "lib*.so.*")
    _remove_all(python / "lib", ("libpython*",))
    for library in python.glob("lib/python3.*"):
        _remove_all(library, _UNUSED_IN_LIBRARY)
        _remove_all(library / "lib-dynload", _UNUSED_EXTENSIONS)
    _strip([path for pattern in _WITH_SYMBOLS for path in python.glob(pattern)])


def prune_packages(packages: Path) -> None:
    _remove_all(packages, _UNUSED_IN_PACKAGES)
    languages = [path.name for path in packages.glob("sobretaula/locales/??")]
    patterns = [pattern for code in languages for pattern in (f"{code}.dat", f"{code}_*")]
    _keep_only(packages / "babel" / "locale-data", "root.dat", "LICENSE*", *patterns)
    _strip([path for name in _PACKAGES_WITH_SYMBOLS for path in (packages / name).rglob("*.so")])


def prune_lexers(packages: Path) -> None:
    """Pygments knows 500 languages. Once the parlour has run, those that it needs have bytecode."""
    lexers = packages / "pygments" / "lexers"
    used = [f"{path.name.partition('.')[0]}.py" for path in lexers.glob("__pycache__/*")]
    _keep_only(
        lexers, "__pycache__", "__init__.py", "_mapping.py", "python.py", "special.py", *used
    )


def _strip(programs: list[Path]) -> None:
    if files := [path for path in programs if not path.is_symlink()]:
        if not shutil.which("strip"):
            require_from_apt("binutils")
        run("strip", "--strip-unneeded", *files)


def _keep_only(folder: Path, *patterns: str) -> None:
    wanted = {path for pattern in patterns for path in folder.glob(pattern)}
    for path in set(folder.iterdir()) - wanted:
        _remove(path)


def _remove_all(folder: Path, patterns: tuple[str, ...]) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        _remove(path)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
