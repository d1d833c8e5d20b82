"""Finding the programs that the build and the checks use. It needs only the standard library."""

from __future__ import annotations  # An old Python must get far enough to be told that it is old.

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
#: What the scripts download and compile, kept for their next run.
BUILD = ROOT / "build"
#: Where programs go that the machine lacks. Under root, PostgreSQL's tests run as another user,
#: who may be unable to enter the checkout.
TOOLS = Path("/var/cache/sobretaula-tools") if IS_ROOT else BUILD / "tools"
CONDA = TOOLS / "conda"


def run(*command: str | Path, cwd: Path = ROOT, env: dict[str, str] | None = None) -> None:
    """Stop everything if the command fails. It has said why."""
    code = subprocess.run(command, cwd=cwd, env=env).returncode
    if code:
        print(f"Failed: {' '.join(map(str, command))}", file=sys.stderr)
        sys.exit(code)


def find(*names: str) -> Path | None:
    """The first of these programs on the PATH, or where Debian or we would have put it."""
    debian = ["/usr/sbin", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)]
    ours = [BIN, TOOLS / "bin", CONDA / "bin", CONDA / "sbin", CONDA / "Library" / "bin"]
    path = os.pathsep.join(map(str, [os.environ.get("PATH", ""), *debian, *ours]))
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
