"""Finding the programs that the build and the checks use. It needs only the standard library."""

import os
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
#: Where conda-forge's programs go, on a machine without its own.
CONDA = VENV / "conda"


def find(*names: str) -> Path | None:
    """The first of these programs on the PATH, or where Debian or conda would have put it."""
    debian = ["/usr/sbin", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)]
    conda = [CONDA / "bin", CONDA / "sbin", CONDA / "Library" / "bin"]
    path = os.pathsep.join(map(str, [os.environ.get("PATH", ""), *debian, *conda]))
    found = (shutil.which(name, path=path) for name in names)
    return next(map(Path, filter(None, found)), None)


def find_chromium() -> Path | None:
    given = os.environ.get("SOBRETAULA_CHROMIUM")
    return Path(given) if given else find("chromium", "chromium-browser", "google-chrome")


def system_npm() -> list[str] | None:
    """The command for npm, if its Node is one that Vite supports."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if not node or not npm:
        return None
    printed = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
    version = tuple(map(int, re.findall(r"\d+", printed)))
    return [npm] if (20, 19) <= version < (21,) or version >= (22, 12) else None
