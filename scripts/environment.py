"""The checkout's own Python environment, `.venv`. It needs only the standard library."""

import hashlib
import os
import subprocess
import sys
import venv
from collections.abc import Iterator
from pathlib import Path

from programs import BIN, ROOT, VENV

PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
#: The Python sources are used in place. A change to one of these needs a new install.
INSTALLED_FROM = ("pyproject.toml", "web", "src/sobretaula/locales")


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    """Stop everything if the command fails. It has said why."""
    if code := subprocess.run(command, cwd=cwd).returncode:
        print(f"Failed: {' '.join(map(str, command))}", file=sys.stderr)
        sys.exit(code)


def install(extra: str = "") -> None:
    """Install the project, page included, unless that is done already."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Sobretaula needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    stamp, sources = VENV / f"installed{extra}", _fingerprint()
    if stamp.exists() and stamp.read_text() == sources:
        return
    print("Installing Sobretaula in .venv. This takes a minute or two.", flush=True)
    if not any(BIN.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    project = f".[{extra}]" if extra else "."
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", project)
    stamp.write_text(sources)


def _fingerprint() -> str:
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in INSTALLED_FROM:
        for file in _files(ROOT / name):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def _files(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.name not in ("node_modules", "__pycache__"):
        for inner in sorted(path.iterdir()):
            yield from _files(inner)
