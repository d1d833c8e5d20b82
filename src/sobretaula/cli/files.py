"""Reading a file of games, which is told to be a record or PDN by what it holds."""

import re
import sys
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

Preset: TypeAlias = Annotated[
    str | None, typer.Option("--rules", "-r", metavar="PRESET", help="help.preset")
]

# A comment can open a PDN file with a brace too, but not with a key after it.
_JSON = re.compile(rb"""\s*(\[\s*)?\{\s*(["']\w*(["']\s*(:|\Z)|\Z)|\}\s*\Z|\Z)""")
_MARKS_AND_PADDING = b"\x00\xef\xbb\xbf\xfe\xff"


def read_bytes(path: Path) -> bytes:
    """A file, or the standard input for ``-``, as far as is needed to see that it is too big."""
    from sobretaula.core.record import MAX_BYTES

    if str(path) == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def is_record(data: bytes) -> bool:
    """Whether it sets out to be JSON, in any encoding."""
    return _JSON.match(data[:4096].translate(None, _MARKS_AND_PADDING)) is not None
