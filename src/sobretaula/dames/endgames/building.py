"""Building a set of tables, a short step at a time: solving a *draft*, and then packing it.

A draft has a byte for each entry, and then a checksum for each material that has been solved. A
large one is a file, so a build that is stopped goes on from its last whole material. It is mapped
afresh for each step, so that the process holds only the pages which that step touches.
"""

import io
import shutil
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np

from sobretaula.core.errors import ConflictError, UnavailableError
from sobretaula.dames.endgames import packing, tables
from sobretaula.dames.endgames.index import Material, materials, size_of
from sobretaula.dames.endgames.packing import CHUNK, Bytes
from sobretaula.dames.endgames.retrograde import solve
from sobretaula.dames.endgames.tables import FEW_PIECES, Tables
from sobretaula.locales import Message

#: A build, which yields the share that is done after each step.
Building = Generator[float, None, Tables]
Draft = Callable[[], Bytes]

#: The shares of a build that are done when its draft has been made, and when it has been solved.
_MADE, _SOLVED = 0.02, 0.8
#: Room for the checksums, and for the last byte, which says that a draft is not packed.
_TAIL = 1024
#: The disk that a build needs, for each byte of its draft.
_ROOM = 1.25
_ZEROS = bytes(2**16)


def build(flags: int, pieces: int) -> Building:
    """Small tables are built in memory alone, and large ones in the cache."""
    if pieces <= FEW_PIECES:
        entries, packed = np.zeros(size_of(pieces) + _TAIL, np.uint8), io.BytesIO()
        yield from _solve(lambda: entries, flags, pieces)
        yield from _pack(lambda: entries, pieces, packed)
        return Tables(flags, pieces, np.frombuffer(bytearray(packed.getvalue()), np.uint8))
    path = tables.folder() / f"draft-{pieces}"

    def draft() -> Bytes:
        return np.asarray(np.memmap(path, np.uint8, "r+"))

    with _alone(path, pieces):
        yield from _make(path, size_of(pieces) + _TAIL)
        yield from _solve(draft, flags, pieces)
        with tables.saving(flags, pieces) as file:
            yield from _pack(draft, pieces, file)
        path.unlink()
    if built := Tables.load(flags, pieces):
        return built
    raise OSError(f"{tables.path_of(flags, pieces)} cannot be read back")


@contextmanager
def _alone(draft: Path, pieces: int) -> Iterator[None]:
    """All rules share one draft of each size, so however many there are, the disk cannot fill."""
    from filelock import FileLock, Timeout  # A browser has none, and builds nothing so large.

    draft.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(draft.with_suffix(".lock"), thread_local=False).acquire(blocking=False)
    except Timeout:
        raise ConflictError(Message("dames.endgames.busy", pieces=pieces)) from None
    with lock:
        for left_by_a_kill in draft.parent.glob(f"saving-{pieces}-*"):
            shutil.rmtree(left_by_a_kill)
        yield


def _make(path: Path, size: int) -> Iterator[float]:
    """Every byte is written now, because a full disk would kill a process that wrote to a map."""
    if path.exists() and path.stat().st_size == size:
        return
    path.unlink(missing_ok=True)
    if shutil.disk_usage(path.parent).free < _ROOM * size:
        megabytes = round(_ROOM * size / 1e6)
        raise UnavailableError(
            Message("dames.endgames.no_room", megabytes=megabytes, folder=str(path.parent))
        )
    with path.open("wb") as file:
        for number, start in enumerate(range(0, size, len(_ZEROS))):
            file.write(_ZEROS[: size - start])
            if number % 256 == 0:
                yield _MADE * start / size


def _solve(draft: Draft, flags: int, pieces: int) -> Iterator[float]:
    """A material is solved with its opposite, in which the other player is to move."""
    total, done = size_of(pieces), 0
    leading = (m for m in materials(pieces) if (m.sides, m) >= (m.swapped.sides, m.swapped))
    for number, material in enumerate(leading):
        size = material.size * len({material, material.swapped})
        stored = slice(total + 4 * number, total + 4 * number + 4)
        if draft()[stored].tobytes() != _checksum(draft, material, flags):
            for share in solve(draft, material, flags):
                yield _MADE + (_SOLVED - _MADE) * (done + share * size) / total
            draft()[stored] = list(_checksum(draft, material, flags))
        done += size
        yield _MADE + (_SOLVED - _MADE) * done / total


def _checksum(draft: Draft, material: Material, flags: int) -> bytes:
    checksum = zlib.crc32(tables.path_of(flags, sum(material)).name.encode())
    for span in (material.span, material.swapped.span):
        for start in range(span.start, span.stop, CHUNK):
            checksum = zlib.crc32(draft()[start : min(start + CHUNK, span.stop)].data, checksum)
    return checksum.to_bytes(4)


def _pack(draft: Draft, pieces: int, file: BinaryIO) -> Iterator[float]:
    total, sizes = size_of(pieces), []
    for start in range(0, total, CHUNK):
        end = min(start + CHUNK, total)
        sizes.append(file.write(packing.pack(draft()[start:end])))
        yield 1 - (1 - _SOLVED) * (total - end) / total
    file.write(packing.ending(sizes))
