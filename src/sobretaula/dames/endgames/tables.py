"""A set of endgame tables, and its file in the user's cache."""

import mmap
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Self

import numpy as np

from sobretaula.core.folders import cache_folder
from sobretaula.dames.endgames.packing import Bytes

#: Up to so many pieces, tables are built in a second or two and held in memory.
FEW_PIECES = 4

_FORMAT = 2
_CHECKSUM_BYTES = 4
#: Each set of house rules has a file, and the people at a server can invent thousands of sets.
_MAX_SMALL_FILES = 24


def folder() -> Path:
    return cache_folder() / "endgames"


def path_of(flags: int, pieces: int) -> Path:
    return folder() / f"dames{_FORMAT}-{flags:07x}-{pieces}.bin"


def files_of(pieces: int) -> list[Path]:
    return list(folder().glob(f"dames{_FORMAT}-*-{pieces}.bin"))


@dataclass(frozen=True, eq=False)
class Tables:
    """Every position of up to `pieces` pieces, solved under the rules in `flags`.

    The file is the packed entries, and then a CRC-32 of its name and of them.
    """

    flags: int
    pieces: int
    entries: Bytes

    @classmethod
    def load(cls, flags: int, pieces: int) -> Self | None:
        """The tables in the cache. A file that is damaged or cut short is removed."""
        path = path_of(flags, pieces)
        with suppress(OSError):
            with path.open("rb") as file:
                size = path.stat().st_size - _CHECKSUM_BYTES
                if size > 0 and _checksum(file, path.name, size) == file.read():
                    return cls(flags, pieces, _read(file, size, is_large=pieces > FEW_PIECES))
            path.unlink()
        return None

    def save(self) -> None:
        with saving(self.flags, self.pieces) as file:
            file.write(self.entries.data)


@contextmanager
def saving(flags: int, pieces: int) -> Iterator[BinaryIO]:
    """A file to write packed entries in. Another process sees the whole of it or none."""
    path = path_of(flags, pieces)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f"saving-{pieces}-") as scratch:
        with Path(scratch, path.name).open("w+b") as file:
            yield file
            file.write(_checksum(file, path.name, file.tell()))
        Path(file.name).replace(path)
    with suppress(OSError):  # Another process may be clearing the same files.
        small = [file for few in range(FEW_PIECES + 1) for file in files_of(few)]
        outdated = path.parent.glob(f"dames[!{_FORMAT}]-*.bin")
        for old in [*sorted(small, key=os.path.getmtime)[:-_MAX_SMALL_FILES], *outdated]:
            old.unlink()


def _read(file: BinaryIO, size: int, is_large: bool) -> Bytes:
    """Of a large file, the system reads only the pages that a search asks for."""
    if is_large:
        return np.frombuffer(mmap.mmap(file.fileno(), size, access=mmap.ACCESS_COPY), np.uint8)
    file.seek(0)
    return np.fromfile(file, np.uint8, size)


def _checksum(file: BinaryIO, name: str, size: int) -> bytes:
    file.seek(0)
    checksum = zlib.crc32(name.encode())
    while piece := file.read(min(size, 2**16)):
        checksum, size = zlib.crc32(piece, checksum), size - len(piece)
    return checksum.to_bytes(_CHECKSUM_BYTES)
