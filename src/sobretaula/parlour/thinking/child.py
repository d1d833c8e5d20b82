"""A worker process: ``python -m sobretaula.parlour.thinking.child``.

It takes calls on its standard input and runs each in a thread. The engines are compiled code that
releases the GIL, so a bot thinks while a review goes on. When its input closes, which the system
does even for a server that was killed, it exits at once.
"""

import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from sobretaula.parlour.thinking.channel import Kind, messages, pack, pack_error

#: A busy server gets three quarters of a core that they share. On Windows the server sets it.
NICENESS = 5
#: More than the server ever sends at once.
_THREADS = 16
_HEARTBEAT_SECONDS = 1.0
_PROGRESS_SECONDS = 0.2
#: How long a bot waits for the GIL while a file is being read. The default is 5 ms.
_SWITCH_SECONDS = 0.001


class _Replies:
    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe
        self._writing = threading.Lock()

    def send(self, message: bytes) -> None:
        with self._writing:
            try:
                self._pipe.write(message)
                self._pipe.flush()
            except OSError:
                os._exit(0)

    def send_heartbeats(self) -> None:
        while True:
            self.send(pack(Kind.HEARTBEAT, 0, None))
            time.sleep(_HEARTBEAT_SECONDS)

    def send_result(self, number: int, function: Callable[..., Any], args: tuple[Any, ...]) -> None:
        try:
            reply = pack(Kind.RESULT, number, function(*args))
        except Exception as error:
            reply = pack_error(number, error)
        self.send(reply)

    def progress_of(self, number: int) -> Callable[[float], None]:
        sent_at = 0.0

        def report(done: float) -> None:
            nonlocal sent_at
            if time.monotonic() - sent_at > _PROGRESS_SECONDS:
                sent_at = time.monotonic()
                self.send(pack(Kind.PROGRESS, number, done))

        return report


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    sys.setswitchinterval(_SWITCH_SECONDS)
    calls, replies = _take_pipes()
    threading.Thread(target=replies.send_heartbeats, daemon=True).start()
    threads = ThreadPoolExecutor(_THREADS, "job")
    for kind, number, body in messages(calls):
        try:
            # This imports the function's module. Two threads that import at once can deadlock.
            function, args = pickle.loads(body)
        except Exception as error:
            replies.send(pack_error(number, error))
            continue
        if kind is Kind.CALL_WITH_PROGRESS:
            args = (*args, replies.progress_of(number))
        threads.submit(replies.send_result, number, function, args)
    os._exit(0)


def _take_pipes() -> tuple[IO[bytes], _Replies]:
    """Move the pipes off the standard streams.

    A `print` in a job would else corrupt a reply, and on Windows loading a library can block for
    as long as another thread is reading the standard input.
    """
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return calls, _Replies(replies)


if __name__ == "__main__":
    main()
