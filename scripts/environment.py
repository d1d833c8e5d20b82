"""The checkout's own Python environment, `.venv`. It needs only the standard library."""

from __future__ import annotations  # An old Python must get far enough to be told that it is old.

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Iterator
from pathlib import Path

from programs import BIN, ROOT, VENV

PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
#: The Python sources are used in place. A change to one of these needs a new install.
INSTALLED_FROM = ("pyproject.toml", "web", "src/sobretaula/locales")
GENERATED = ("node_modules", "__pycache__", "openapi.json", "schema.d.ts")

# Each version of Python looks for packages in a folder of its own.
_FINDS_ITS_PACKAGES = "import os, sysconfig; os.listdir(sysconfig.get_path('purelib'))"
_DOWNLOAD = "from https://www.python.org/downloads/, and run this again with it."


def install(extra: str = "") -> None:
    """Install the project, page included, unless that is done already."""
    if not _venv_runs(_FINDS_ITS_PACKAGES):
        _create_venv(clear=True)
    stamp, sources = VENV / f"installed{extra}", _fingerprint()
    if stamp.exists() and stamp.read_text() == sources:
        return
    print("Installing Sobretaula in .venv. This takes a minute or two.", flush=True)
    if not _venv_runs("import pip"):
        _create_venv(clear=False)
    # Building Numba from its source needs LLVM, and fails after pages of errors.
    wheels = ["--prefer-binary", "--only-binary", "numba,llvmlite"]
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *wheels]
    if subprocess.run([*pip, "-e", f".[{extra}]" if extra else "."], cwd=ROOT).returncode:
        sys.exit(
            "Sobretaula could not be installed, for the reason above. Installing needs the "
            "internet. If Numba has no release yet for this Python, delete the folder .venv and "
            "use the Python before it."
        )
    stamp.write_text(sources)


def obstacle(version: tuple[int, int], system: str, machine: str, bits: int) -> str | None:
    """Why Sobretaula cannot run on such a Python, and what to do about it."""
    this = "Python {}.{}".format(*version)
    intel_mac = (system, machine) == ("darwin", "x86_64")
    if bits < 64:
        return (
            "Sobretaula needs a 64-bit system and a 64-bit Python, and this Python is 32-bit. "
            f"If the system is 64-bit, install a 64-bit Python {_DOWNLOAD}"
        )
    if (system, machine) == ("win32", "arm64"):
        return (
            "On Windows on Arm, Sobretaula needs the Python for Intel, which Windows also runs. "
            f"Install the 'Windows installer (64-bit)' {_DOWNLOAD}"
        )
    if version < (3, 11):
        wanted = "Python 3.13" if intel_mac else "a newer one"
        return (
            f"Sobretaula needs Python 3.11 or later, and this is {this}. "
            f"Install {wanted} {_DOWNLOAD}"
        )
    if intel_mac and version > (3, 13):
        return (
            f"On an Intel Mac, Sobretaula needs Python 3.11 to 3.13, and this is {this}. "
            f"Install Python 3.13 {_DOWNLOAD}"
        )
    return None


def require_suitable_python() -> None:
    bits = 64 if sys.maxsize > 2**32 else 32
    # Windows names the processor, even to a Python that was built for another.
    on_windows = sysconfig.get_platform().replace("win-", "") if os.name == "nt" else None
    why_not = obstacle(sys.version_info[:2], sys.platform, on_windows or platform.machine(), bits)
    if why_not:
        sys.exit(why_not)


def _venv_runs(code: str) -> bool:
    try:
        return subprocess.run([PYTHON, "-I", "-c", code], capture_output=True).returncode == 0
    except OSError:
        return False


def _create_venv(clear: bool) -> None:
    require_suitable_python()
    if clear and VENV.exists():
        print("The Python behind .venv has changed or gone, so .venv is made again.", flush=True)
    try:
        venv.create(VENV, clear=clear, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Cannot make {VENV}: {error}\nThe folder must be one that you can write in. "
            "Debian and Ubuntu also need the package python3-venv."
        )


def _fingerprint() -> str:
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in INSTALLED_FROM:
        for file in _files(ROOT / name):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def _files(path: Path) -> Iterator[Path]:
    if path.name in GENERATED:
        return
    if path.is_dir():
        for inner in sorted(path.iterdir()):
            yield from _files(inner)
    elif path.is_file():
        yield path
