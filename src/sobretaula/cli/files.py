"""Reading a file of games."""

import sys
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

Preset: TypeAlias = Annotated[
    str | None, typer.Option("--rules", "-r", metavar="PRESET", help="help.preset")
]


def read_bytes(path: Path) -> bytes:
    """A file, or the standard input for ``-``, up to one byte past the size limit."""
    from sobretaula.core.record import MAX_BYTES

    if str(path) == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)
