"""Reading a file of games."""

import sys
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

Preset: TypeAlias = Annotated[
    str | None, typer.Option("--rules", "-r", metavar="PRESET", help="help.preset")
]


def read_bytes(path: Path) -> bytes:
    """A file, or the standard input for ``-``, as far as is needed to see that it is too big."""
    from sobretaula.core.record import MAX_BYTES

    if str(path) == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)
