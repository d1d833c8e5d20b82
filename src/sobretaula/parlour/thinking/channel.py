"""What passes between the server and a worker: numbered, pickled messages on a pipe."""

import pickle
import struct
import traceback
from collections.abc import Iterator
from enum import IntEnum
from typing import IO

from sobretaula.core.errors import SobretaulaError
from sobretaula.locales import Message

_HEADER = struct.Struct("<BQQ")


class Kind(IntEnum):
    #: To the worker: a function and its arguments.
    CALL = 0
    #: The same, for a function that takes a callback for its progress as a last argument.
    CALL_WITH_PROGRESS = 1
    RESULT = 2
    ERROR = 3
    PROGRESS = 4
    HEARTBEAT = 5


def pack(kind: Kind, number: int, content: object) -> bytes:
    body = pickle.dumps(content, pickle.HIGHEST_PROTOCOL)
    return _HEADER.pack(kind, number, len(body)) + body


def pack_error(number: int, error: BaseException) -> bytes:
    """A refusal keeps its class and reason. Any other error also carries its traceback."""
    if isinstance(error, SobretaulaError):
        return pack(Kind.ERROR, number, _Refusal(error))
    trace = "".join(traceback.format_exception(error))
    try:
        copy = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(repr(error))
    copy.add_note(f"In the worker:\n{trace}")
    return pack(Kind.ERROR, number, copy)


def messages(pipe: IO[bytes]) -> Iterator[tuple[Kind, int, bytes]]:
    """Each message's kind, number and pickled content, until the other end is closed."""
    while len(header := pipe.read(_HEADER.size)) == _HEADER.size:
        kind, number, size = _HEADER.unpack(header)
        if len(body := pipe.read(size)) < size:
            return
        yield Kind(kind), number, body


class _Refusal:
    """Unpickles as the error without its other attributes, which can hold a whole game."""

    def __init__(self, error: SobretaulaError) -> None:
        self._error = error

    def __reduce__(self) -> tuple[object, ...]:
        return _refusal, (type(self._error), self._error.reason)


def _refusal(kind: type[SobretaulaError], reason: Message) -> SobretaulaError:
    error = kind.__new__(kind)
    SobretaulaError.__init__(error, reason)
    return error
