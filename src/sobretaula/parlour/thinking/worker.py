"""The server's handle on one worker process.

The pipes are served by two threads, since not every event loop on Windows can watch a pipe.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from sobretaula.parlour.thinking.channel import Kind, messages

#: Threads and heaps for each core would only cost memory.
_FRUGAL = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}


class Worker:
    """Starts the process. `on_message` and `on_exit` are called in the event loop."""

    def __init__(
        self, on_message: Callable[[Kind, int, Any], None], on_exit: Callable[[], None]
    ) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "sobretaula.parlour.thinking.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_FRUGAL | os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            **_apart_from_the_terminal(),
        )
        self._loop = asyncio.get_running_loop()
        self._on_message, self._on_exit = on_message, on_exit
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._reader = threading.Thread(target=self._read, args=[self._process.stdout], daemon=True)
        self._reader.start()
        threading.Thread(target=self._write, args=[self._process.stdin], daemon=True).start()

    def send(self, message: bytes) -> None:
        self._outbox.put(message)

    def kill(self) -> None:
        self._process.kill()

    async def wait(self) -> None:
        """Until the process is gone."""
        await asyncio.to_thread(self._reader.join)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while message := self._outbox.get():
                pipe.write(message)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        try:
            with pipe:
                for kind, number, body in messages(pipe):
                    self._call(self._on_message, kind, number, pickle.loads(body))
        finally:
            self._outbox.put(None)
            self._process.kill()
            self._process.wait()
            self._call(self._on_exit)

    def _call(self, callback: Callable[..., None], *args: Any) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(callback, *args)


def _apart_from_the_terminal() -> dict[str, Any]:
    """Ctrl+C is for the server, which then stops its workers."""
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        return {"creationflags": flags}
    return {"process_group": 0}
