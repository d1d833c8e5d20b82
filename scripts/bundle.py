"""Make a download that runs on a double click: `python3 scripts/bundle.py linux|windows`.

It runs on x86-64 Linux, needs micromamba or conda, and writes an archive to `dist/`. The engines
are compiled by the bundle's own Python, so the Windows bundle needs Wine too.
"""

import argparse
import os
import platform
import re
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from bundling import licences, pruning, wine
from bundling.targets import TARGETS, Target, install_packages, uv
from environment import require_suitable_python
from packages import install_with_conda
from programs import BUILD, ROOT, run

FILES = ROOT / "scripts" / "bundling" / "files"
PYTHON_VERSION = "3.13"
MOST_MEGABYTES = 130


def make_bundle(target: Target, destination: Path) -> Path:
    BUILD.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        folder = Path(scratch, "Sobretaula")
        python = folder / "python"
        print("Fetching Python and the dependencies.", flush=True)
        install_with_conda(python, f"python={PYTHON_VERSION}", platform=target.conda_platform)
        pruning.remove_conda_packages(python)
        licences.collect_conda(python, folder / "licences")
        pruning.prune_python(python, target)

        packages = python / target.library.format(version=PYTHON_VERSION) / "site-packages"
        uv("build", "--wheel", "--out-dir", scratch, ROOT)
        install_packages(packages, target, PYTHON_VERSION, *Path(scratch).glob("*.whl"))
        licences.collect_wheels(packages, folder / "licences")
        pruning.prune_packages(packages)
        _add_launcher(folder, packages, target)

        print("Compiling the engines.", flush=True)
        _compile(folder, target, Path(scratch))
        pruning.prune_lexers(packages)
        print("Writing the archive.", flush=True)
        return _archive(folder, target, destination)


def _add_launcher(folder: Path, packages: Path, target: Target) -> None:
    newline = "\r\n" if target.is_windows else "\n"
    for name in (target.launcher, "README.txt"):
        (folder / name).write_text((FILES / name).read_text("utf-8"), "utf-8", newline=newline)
    (folder / target.launcher).chmod(0o755)
    shutil.copyfile(FILES / "sobretaula_launcher.py", packages / "sobretaula_launcher.py")


def _compile(folder: Path, target: Target, scratch: Path) -> None:
    """The cache outlives the build, so that the next one compiles only what has changed."""
    env = wine.environment() if target.is_windows else dict(os.environ)
    env = {name: env[name] for name in env if not re.match("PYTHON|NUMBA|SOBRETAULA", name)}
    env |= {
        "NUMBA_CPU_NAME": "generic",
        "PYTHONNOUSERSITE": "1",
        "SOBRETAULA_CACHE": os.path.relpath(BUILD / "cache" / target.name, scratch),
        "SOBRETAULA_DATA": "data",
    }
    python = [*(wine.COMMAND if target.is_windows else ()), folder / "python" / target.python]
    run(*python, "-P", FILES.with_name("rehearse.py"), cwd=scratch, env=env)
    if not (folder / "python" / "compiled").exists():  # Wine can report a crash as a success.
        sys.exit("The bundle's Python did not finish compiling the engines.")
    for bytecode in folder.rglob("*.pyc"):
        _trust(bytecode)


def _trust(bytecode: Path) -> None:
    """Mark it as unchecked (PEP 552). It would else look stale, since unpacking changes dates."""
    with bytecode.open("r+b") as file:
        file.seek(4)
        file.write(b"\x01" + bytes(11))


def _archive(folder: Path, target: Target, destination: Path) -> Path:
    """A zip is all that Windows opens, but would lose Linux's links and permissions."""
    source = (ROOT / "src" / "sobretaula" / "__init__.py").read_text("utf-8")
    [version] = re.findall(r'__version__ = "(.*)"', source)
    stem = folder.with_name(f"sobretaula-{version}-{target.name}")
    if target.is_windows:
        draft = Path(shutil.make_archive(str(stem), "zip", folder.parent, folder.name))
    else:
        draft = Path(f"{stem}.tar.xz")
        with tarfile.open(draft, "w:xz", preset=1) as archive:
            archive.add(folder, folder.name, filter=_without_owner)
    destination.mkdir(parents=True, exist_ok=True)
    return Path(shutil.move(draft, destination / draft.name))


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    entry.mode = 0o755 if entry.mode & 0o100 else 0o644
    return entry


def main() -> None:
    require_suitable_python()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=["linux", "windows"])
    target = TARGETS[parser.parse_args().system]
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        sys.exit("Bundles are made on x86-64 Linux. On Windows, use WSL.")
    archive = make_bundle(target, ROOT / "dist")
    megabytes = archive.stat().st_size / 1e6
    print(f"{archive}: {megabytes:.1f} MB")
    if megabytes >= MOST_MEGABYTES:
        sys.exit(f"That is over the limit of {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
