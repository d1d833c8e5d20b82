"""A set of endgame tables, and its file in the user's cache."""

import hashlib
import mmap
import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Self

import numpy as np

from sobretaula.core.folders import cache_folder
from sobretaula.dames.endgames.index import MAX_PIECES, Entries, materials, size_of
from sobretaula.dames.endings import quiet_limit

_FORMAT = 1
_DIGEST_BYTES = 32
_MATERIALS = len(list(materials(MAX_PIECES)))
#: Each set of house rules has a file, and the people at a server can invent thousands of sets.
_MAX_SMALL_FILES = 24


def folder() -> Path:
    return cache_folder() / "endgames"


def path_of(flags: int, pieces: int) -> Path:
    return folder() / f"dames{_FORMAT}-{flags:07x}-{pieces}.bin"


@dataclass(frozen=True, eq=False)
class Tables:
    """Every position of up to `pieces` pieces, solved under the rules in `flags`.

    The file is the entries, then `longest`, then a SHA-256 of its name and of both.
    """

    flags: int
    pieces: int
    entries: Entries
    #: The greatest distance in each material.
    longest: bytes

    @classmethod
    def of(cls, flags: int, pieces: int, entries: Entries) -> Self:
        sizes = (int(abs(entries[material.span]).max()) for material in materials(pieces))
        longest = bytes(max(size - 1, 0) for size in sizes)
        return cls(flags, pieces, entries, longest.ljust(_MATERIALS, b"\0"))

    def fit(self, flags: int) -> bool:
        """Whether every win in them comes before these rules would draw the game."""
        return all(
            longest <= quiet_limit(*m.sides, flags)
            for m, longest in zip(materials(self.pieces), self.longest, strict=False)
        )

    @classmethod
    def load(cls, flags: int, pieces: int) -> Self | None:
        """The tables in the cache, unless they are missing, damaged or cut short."""
        path, size = path_of(flags, pieces), size_of(pieces)
        try:
            with path.open("rb") as file:
                if not _is_whole(file, path.name, size + _MATERIALS):
                    return None
                file.seek(size)
                longest = file.read(_MATERIALS)
                file.seek(0)
                if pieces < MAX_PIECES:
                    return cls(flags, pieces, np.fromfile(file, np.int8, size), longest)
                # Too large to hold: the system reads the pages that a search asks for.
                mapped = mmap.mmap(file.fileno(), size, access=mmap.ACCESS_COPY)
                return cls(flags, pieces, np.frombuffer(mapped, np.int8), longest)
        except OSError:
            return None

    def save(self) -> None:
        """Another process sees the whole file or none of it."""
        path = path_of(self.flags, self.pieces)
        path.parent.mkdir(parents=True, exist_ok=True)
        digest = hashlib.sha256(path.name.encode())
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, path.name)
            with draft.open("wb") as file:
                for part in (self.entries.data, self.longest):
                    digest.update(part)
                    file.write(part)
                file.write(digest.digest())
            draft.replace(path)
        with suppress(OSError):  # Another process may be clearing the same files.
            small = sorted(
                path.parent.glob(f"dames*-[2-{MAX_PIECES - 1}].bin"), key=os.path.getmtime
            )
            for old in small[:-_MAX_SMALL_FILES]:
                old.unlink()


def _is_whole(file: BinaryIO, name: str, size: int) -> bool:
    digest = hashlib.sha256(name.encode())
    while chunk := file.read(min(size, 2**20)):
        digest.update(chunk)
        size -= len(chunk)
    return file.read(_DIGEST_BYTES + 1) == digest.digest()
