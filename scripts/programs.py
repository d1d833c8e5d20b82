"""Finding the programs that the checks use. It needs only the standard library."""

import os
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
#: Where conda-forge's PostgreSQL goes, on a machine without one of its own.
CONDA_POSTGRES = VENV / "postgres"


def postgres_folder() -> Path | None:
    """The folder with initdb and pg_ctl."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    conda = [CONDA_POSTGRES / "bin", CONDA_POSTGRES / "Library" / "bin"]
    folders = [os.environ.get("PATH", ""), *map(str, [*debian, *conda])]
    found = shutil.which("initdb", path=os.pathsep.join(folders))
    return Path(found).resolve().parent if found else None
