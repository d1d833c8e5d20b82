"""The systems that we assemble a Python for, and installing packages for one from another."""

from __future__ import annotations  # An old Python must get far enough to be told that it is old.

import venv
from dataclasses import dataclass
from pathlib import Path

from programs import BUILD, find, run


@dataclass(frozen=True)
class Target:
    name: str
    conda_platform: str
    wheel_platform: str
    #: These two are inside the folder that conda makes.
    python: str = "bin/python3"
    library: str = "lib/python{version}"
    launcher: str = "sobretaula"

    @property
    def is_windows(self) -> bool:
        return self.name == "windows"


LINUX = Target("linux", "linux-64", "x86_64-manylinux_2_28")
ARM = Target("arm", "linux-aarch64", "aarch64-manylinux_2_28")
WINDOWS = Target(
    "windows", "win-64", "x86_64-pc-windows-msvc", "python.exe", "Lib", "sobretaula.cmd"
)
TARGETS = {target.name: target for target in (LINUX, WINDOWS)}


def install_packages(folder: Path, target: Target, version: str, *wanted: str | Path) -> None:
    """With uv, since pip would choose the dependencies for the system that it runs on."""
    system = ["--python-platform", target.wheel_platform, "--python-version", version]
    # http-ece, for Web Push, is pure Python and has no wheel.
    wheels = ["--only-binary", ":all:", "--no-binary", "http-ece"]
    uv("pip", "install", "--target", folder, *system, *wheels, "--link-mode=copy", *wanted)


def uv(*arguments: str | Path) -> None:
    own = BUILD / "uv" / "bin" / "uv"
    program = find("uv") or own
    if not program.exists():
        venv.create(own.parents[1], clear=True, with_pip=True)
        run(own.with_name("python"), "-m", "pip", "install", "--quiet", "uv")
    run(program, "--quiet", *arguments)
