"""The steps of the pocket's build. Each makes a folder, which is kept until its inputs change."""

import gzip
import hashlib
import io
import os
import shutil
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path

from bundling.licences import collect_wheels
from programs import BUILD, ROOT, run

from sobretaula.locales import LANGUAGES

HERE = Path(__file__).parent
POCKET = HERE.parent
PYODIDE = POCKET / "node_modules" / "pyodide"
PACKAGE = ROOT / "src" / "sobretaula"
_COMPILER = (PYODIDE / "package.json", HERE / "bytecode.mjs")

#: Those of the project's dependencies that the games and the parlour import.
LIBRARIES = (
    *("alembic", "babel", "charset-normalizer", "fastapi", "openpyxl", "openskill", "pydantic"),
    *("platformdirs", "python-multipart", "rustworkx", "segno", "sqlalchemy"),
)
_FOR_PYODIDE = (
    *("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"),
    *("--ignore-requires-python", "--no-warn-conflicts"),  # Neither is about this Python.
)
#: `.venv` may have an older one, which has no wheel for a browser.
_NUMPY = "numpy==2.6.0"
_UNUSED_IN_LIBRARIES = (
    *("bin", "**/tests", "**/testing", "*.dist-info/[!M]*", "**/*-linux-*.so", "**/*darwin.so"),
    *(f"numpy/{name}" for name in ("f2py", "_core/include", "_core/lib", "random/_examples")),
    *(f"numpy/_core/{name}" for name in ("_simd.*", "*_tests.*")),
    *("babel/messages", "alembic/templates", "pydantic/v1", "rustworkx/visualization"),
    *(f"sqlalchemy/{name}" for name in ("orm", "dialects/m[sy]sql", "dialects/oracle")),
    *(f"**/*.{suffix}" for suffix in ("a", "c", "h", "md", "pxd", "pyd", "pyi", "pyx")),
)
_UNUSED_IN_STANDARD_LIBRARY = ("_pyrepl", "xmlrpc", "pydoc_data", "wsgiref", "mailbox.py")
_NOT_IN_A_BROWSER = ("cli", "server", "__main__.py", "envs.py", "match.py", "core/jit.py")


def kept(name: str, inputs: Iterable[Path | str], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills. A step that is cut short leaves nothing that would be used."""
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for each in inputs:
        digest.update(each.read_bytes() if isinstance(each, Path) else each.encode())
    folder = BUILD / "pocket" / name / digest.hexdigest()[:16]
    if not folder.exists():
        print(f"Building {name}.", flush=True)
        shutil.rmtree(folder.parent, ignore_errors=True)
        draft = folder.with_name("draft")
        draft.mkdir(parents=True)
        make(draft)
        draft.rename(folder)
    return folder


def kernels(game: str) -> Path:
    def make(folder: Path) -> None:
        # The code for this processor is thrown away, so it is not worth optimising.
        script = (sys.executable, HERE / "kernels.py", game, folder)
        run(*script, env=os.environ | {"NUMBA_OPT": "0", "SOBRETAULA_ENDGAMES": "off"})

    sources = sorted((PACKAGE / game).rglob("*.py"))
    tools = [HERE / "kernels.py", HERE / "runtime.ll", version("numba")]
    return kept(game, [*sources, PACKAGE / "core" / "jit.py", *tools], make)


def interpreter() -> Path:
    def make(folder: Path) -> None:
        for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"):
            shutil.copyfile(PYODIDE / name, folder / name)
        sources = folder / "python_stdlib"
        with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as archive:
            archive.extractall(sources)
        _remove(sources, _UNUSED_IN_STANDARD_LIBRARY)
        _compile(sources, optimisation=2)
        shutil.make_archive(str(sources), "zip", sources)
        shutil.rmtree(sources)

    return kept("python", _COMPILER, make)


def libraries() -> Path:
    """The versions that `.venv` has, and so that the tests ran on."""
    wanted = [_NUMPY, *(f"{name}=={version(name)}" for name in LIBRARIES)]

    def make(folder: Path) -> None:
        packages, wheels = folder / "packages", folder / "wheels"
        pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
        # MarkupSafe has no wheel for a browser, but any other runs there without its C part.
        run(*pip, "download", "--only-binary=:all:", "--dest", wheels, "markupsafe")
        for wheel in wheels.iterdir():
            wheel.rename(wheels / "-".join([*wheel.name.split("-")[:2], "py3-none-any.whl"]))
        options = ("--only-binary=:all:", "--no-compile", *_FOR_PYODIDE)
        run(*pip, "install", *options, "--find-links", wheels, "--target", packages, *wanted)
        collect_wheels(packages, folder / "licences")
        _remove(packages, _UNUSED_IN_LIBRARIES)
        for path in packages.glob("babel/locale-data/*.dat"):
            if path.stem not in ("root", "en_001", "en_GB", *LANGUAGES):
                path.unlink()
        _compile(packages, optimisation=2)
        _pack(packages, folder / "libraries.bin")
        shutil.rmtree(wheels)

    return kept("libraries", [*_COMPILER, *wanted], make)


def application(compiled: list[Path]) -> Path:
    sources = [path for top in (PACKAGE, POCKET / "python") for path in _files(top)]

    def make(folder: Path) -> None:
        packages, caches = folder / "packages", shutil.ignore_patterns("__pycache__", "page")
        shutil.copytree(POCKET / "python", packages, ignore=caches)
        shutil.copytree(PACKAGE, packages / PACKAGE.name, ignore=caches)
        _remove(packages / PACKAGE.name, _NOT_IN_A_BROWSER)
        for game in compiled:
            shutil.copytree(game, packages / "pocket_edition" / "compiled", dirs_exist_ok=True)
        _compile(packages, optimisation=0)
        _pack(packages, folder / "sobretaula.bin")

    return kept("sobretaula", [*_COMPILER, *sources, *map(str, compiled)], make)


def _files(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in found if not {"__pycache__", "page"} & {*path.parts})


def _remove(folder: Path, patterns: Iterable[str]) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _compile(folder: Path, optimisation: int) -> None:
    run("node", HERE / "bytecode.mjs", folder, str(optimisation))


def _pack(folder: Path, target: Path) -> None:
    """A .tar.gz by another name, which no host will think to unpack on the way."""
    with gzip.GzipFile(target, "wb", mtime=0) as file, tarfile.open(fileobj=file, mode="w") as tar:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            entry = tarfile.TarInfo(path.relative_to(folder).as_posix())
            entry.size = path.stat().st_size
            tar.addfile(entry, io.BytesIO(path.read_bytes()))
    shutil.rmtree(folder)
