"""The bundle's folder of licences: one subfolder for each thing in it, and an index."""

import json
import re
import shutil
from importlib.metadata import distributions
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def collect_conda(python: Path, folder: Path) -> None:
    for record in sorted(python.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        texts = Path(package["link"]["source"], "info", "licenses")
        files = {path.relative_to(texts): path for path in texts.rglob("*") if path.is_file()}
        if package["files"]:
            _add(folder, package["name"], package["version"], package["license"], files)


def collect_wheels(packages: Path, folder: Path) -> None:
    for wheel in sorted(distributions(path=[str(packages)]), key=lambda each: each.name.lower()):
        files = {
            Path(*(part for part in path.parts[1:] if part != "licenses")): packages / path
            for path in wheel.files or []
            if _LICENCE_FILE.search(str(path)) and path.suffix != ".py"
        }
        about = wheel.metadata
        classified = [line for line in about.get_all("Classifier", []) if "License ::" in line]
        names = [about.get("License-Expression"), *classified, about.get("License"), "see the text"]
        name = next(filter(None, names)).rpartition(":: ")[2].splitlines()[0]
        _add(folder, wheel.name, wheel.version, name, files)


def _add(folder: Path, name: str, version: str, licence: str, files: dict[Path, Path]) -> None:
    folder.mkdir(exist_ok=True)
    for inside, source in files.items():
        (folder / name / inside).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name / inside)
    with (folder / "INDEX.txt").open("a", encoding="utf-8") as index:
        index.write(f"{name} {version}: {licence}{'' if files else ' (it comes with no text)'}\n")
