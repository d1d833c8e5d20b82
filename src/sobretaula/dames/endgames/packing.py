"""Compressing entries so that any one can be read without the rest: byte-pair encoding.

Each chunk of entries has its own 256 *codes*. The first stand for one entry each, and every other
for two earlier codes: the pair that was commonest when it was made. No code crosses from one block
to the next, so a look-up reads part of one block. Numbers are little-endian::

    tables   every chunk | where each chunk starts, the last first (4 bytes) | PACKED (1 byte)
    chunk    each code's two halves (1 + 1) and length (2) | where each block starts (4) | blocks
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sobretaula.core.jit import compiled
from sobretaula.dames.generator import inlined

Bytes: TypeAlias = NDArray[np.uint8]

CHUNK, BLOCK = 2**19, 2**10
#: The last byte of packed tables. While they are being solved it is 0, and an entry is a byte.
PACKED = 1
#: Set in a byte whose entry will be asked for. Any other is packed as whatever is cheapest.
NEEDED = 128

_CODES = 256
_HEADING = 4 * (_CODES + CHUNK // BLOCK)


def pack(entries: Bytes) -> bytes:
    """One chunk."""
    text, codes = np.empty_like(entries), np.zeros(_CODES, np.int64)
    starts = np.minimum(np.arange(0, CHUNK + 1, BLOCK, dtype=np.int64), len(entries))
    _encode(entries, text, starts, codes)
    heading = np.concatenate([codes, _HEADING + starts[:-1]]).astype("<u4")
    return heading.tobytes() + text[: starts[-1]].tobytes()


def ending(sizes: Sequence[int]) -> bytes:
    """What follows chunks of these sizes."""
    starts = np.cumsum([0, *sizes[:-1]], dtype=np.int64)
    return starts[::-1].astype("<u4").tobytes() + bytes([PACKED])


@inlined
def _byte(data: Bytes, at: int) -> int:
    return int(np.int64(data[np.uint64(at)]))


@inlined
def _short(data: Bytes, at: int) -> int:
    return _byte(data, at) | _byte(data, at + 1) << 8


@inlined
def _long(data: Bytes, at: int) -> int:
    return _short(data, at) | _short(data, at + 2) << 16


@inlined
def _fill_gaps(entries: Bytes, text: Bytes) -> int:
    """Copy the entries, repeating the last needed one in place of the rest. Gives the largest."""
    last = largest = 0
    for at in range(len(entries)):
        last = _byte(entries, at) - NEEDED if entries[at] & NEEDED else last
        text[at], largest = last, max(largest, last)
    return largest


@inlined
def _commonest_pair(text: Bytes, starts: NDArray[np.int64], counts: NDArray[np.int32]) -> int:
    counts[:] = 0
    commonest = most = 0
    for block in range(1, len(starts)):
        for at in range(starts[block - 1], starts[block] - 1):
            pair = _short(text, at)
            seen = counts[np.uint64(pair)] = counts[np.uint64(pair)] + 1
            if seen > most:
                commonest, most = pair, seen
    return commonest


@inlined
def _replace(text: Bytes, starts: NDArray[np.int64], pair: int, code: int) -> None:
    """Write the code for the pair, closing up the text, and move the blocks' starts to suit."""
    at = size = 0
    for block in range(1, len(starts)):
        last = starts[block] - 1
        while at < last:
            is_pair = _short(text, at) == pair
            text[np.uint64(size)] = code if is_pair else _byte(text, at)
            at, size = at + 1 + is_pair, size + 1
        if at == last:
            text[size] = text[at]
            at, size = at + 1, size + 1
        starts[block] = size


@compiled("void(u1[::1], u1[::1], i8[::1], i8[::1])")
def _encode(
    entries: Bytes, text: Bytes, starts: NDArray[np.int64], codes: NDArray[np.int64]
) -> None:
    counts = np.empty(_CODES**2, np.int32)
    codes[:] = 1 << 16
    for code in range(_fill_gaps(entries, text) + 1, _CODES):
        pair = _commonest_pair(text, starts, counts)
        length = (codes[pair & 255] >> 16) + (codes[pair >> 8] >> 16)
        codes[code] = pair | length << 16
        _replace(text, starts, pair, code)


@inlined
def is_packed(tables: Bytes) -> bool:
    return bool(tables[-1] == PACKED)


@inlined
def entry_at(tables: Bytes, index: int) -> int:
    if not is_packed(tables):
        return _byte(tables, index) & NEEDED - 1
    chunk = _long(tables, len(tables) - 5 - 4 * (index // CHUNK))
    at = chunk + _long(tables, chunk + 4 * (_CODES + index % CHUNK // BLOCK))
    skip, length = index % BLOCK, 0
    while skip >= length:
        skip -= length
        code = chunk + 4 * _byte(tables, at)
        length = _short(tables, code + 2)
        at += 1
    while _short(tables, code + 2) > 1:
        first, second = chunk + 4 * _byte(tables, code), chunk + 4 * _byte(tables, code + 1)
        length = _short(tables, first + 2)
        code, skip = (first, skip) if skip < length else (second, skip - length)
    return (code - chunk) // 4
