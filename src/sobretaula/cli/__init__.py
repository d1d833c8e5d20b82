"""The ``sobretaula`` command: one file for each of its commands.

Every file here is imported to print ``--help``, so each imports what is slow (Numba, Pydantic,
FastAPI, SQLAlchemy) inside the function that needs it.
"""

import sys

from sobretaula.cli.app import run


def main() -> None:
    sys.exit(run(sys.argv[1:]))
