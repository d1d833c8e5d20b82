"""Getting programs from Debian and conda-forge. No service starts, and `sudo` asks first."""

from __future__ import annotations  # An old Python must get far enough to be told that it is old.

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from programs import IS_ROOT, TOOLS, find, run

_UNPACKED = TOOLS / "debian"
_PROGRAMS = ("usr/sbin/*", "usr/lib/postgresql/*/bin/*")


def has_apt() -> bool:
    return shutil.which("apt-get") is not None


def install_with_apt(*packages: str) -> bool:
    """Install for the whole system those that it lacks. False if that is not possible or allowed.

    It is not for servers, whose packages start them: see `unpack_with_apt`.
    """
    if not has_apt():
        return False
    missing = [package for package in packages if not _is_installed(package)]
    if not missing:
        return True
    if not IS_ROOT and not _may_use_sudo(f"apt-get install {' '.join(missing)}"):
        return False
    print(f"Installing {', '.join(missing)} with apt.", flush=True)
    apt = [*([] if IS_ROOT else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    run(*apt, "-qq", "update")
    run(*apt, "-qq", "install", "--yes", "--no-install-recommends", *missing)
    return True


def require_from_apt(*packages: str) -> None:
    if not install_with_apt(*packages):
        sys.exit(f"This needs Debian's {', '.join(packages)}. Install that, and run this again.")


def unpack_with_apt(*packages: str) -> None:
    """Unpack packages and what they lack into `TOOLS`. None of their scripts runs."""
    print(f"Unpacking {', '.join(packages)} into {TOOLS}.", flush=True)
    _UNPACKED.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("lists", "archives"):
            Path(scratch, folder, "partial").mkdir(parents=True)
        Path(scratch).chmod(0o755)  # Root's apt downloads as another user.
        options = (f"Dir::State::lists={scratch}/lists", f"Dir::Cache={scratch}")
        apt = ["apt-get", "-qq", "-oDebug::NoLocking=1", *(f"-o{each}" for each in options)]
        run(*apt, "update")
        run(*apt, "install", "--yes", "--download-only", "--no-install-recommends", *packages)
        for package in Path(scratch, "archives").glob("*.deb"):
            run("dpkg-deb", "--extract", package, _UNPACKED)
    libraries = shlex.quote(":".join(map(str, _UNPACKED.glob("usr/lib/*-linux-*"))))
    (TOOLS / "bin").mkdir(exist_ok=True)
    for program in (path for pattern in _PROGRAMS for path in _UNPACKED.glob(pattern)):
        command = f'LD_LIBRARY_PATH={libraries} exec {shlex.quote(str(program))} "$@"'
        write_script(TOOLS / "bin" / program.name, command)


def write_script(path: Path, command: str) -> None:
    path.write_text(f"#!/bin/sh\n{command}\n")
    path.chmod(0o755)


def install_with_conda(folder: Path, *packages: str, platform: str | None = None) -> None:
    """Make or add to a conda environment. `platform` is another system's, such as `win-64`."""
    conda = find("micromamba", "mamba", "conda")
    if not conda:
        sys.exit(f"This needs micromamba or conda, to get {', '.join(packages)} from conda-forge.")
    verb = "install" if (folder / "conda-meta").exists() else "create"
    env = os.environ | ({"CONDA_SUBDIR": platform} if platform else {})
    channel = ["--override-channels", "-c", "conda-forge"]
    run(conda, verb, "--yes", "--quiet", "-p", folder, *channel, *packages, env=env)


def _is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, text=True).stdout == "installed"


def _may_use_sudo(command: str) -> bool:
    if not shutil.which("sudo") or not sys.stdin.isatty():
        return False
    return input(f"Run `sudo {command}`? [y/N] ").strip().lower() in ("y", "yes")
