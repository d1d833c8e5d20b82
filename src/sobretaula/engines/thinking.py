"""Where bots think: off the event loop, in a few threads, and less when many are waiting."""

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

#: Seconds in which everyone who is waiting should have had a turn.
_ROUND = 1.0
_LEAST = 0.005


class Thinkers:
    def __init__(self, threads: int | None = None) -> None:
        # One core is left for the people.
        self._threads = threads or min(max((os.cpu_count() or 2) - 1, 1), 4)
        self._pool = ThreadPoolExecutor(self._threads, "thinker")
        self.waiting = 0
        self.thoughts = 0
        self.seconds = 0.0

    async def think(self, work: Callable[[float | None], T]) -> T:
        """Run `work`, giving it the seconds that it may take, or None if nobody else waits."""

        def timed() -> tuple[T, float]:
            began = time.perf_counter()
            return work(self._allowance()), time.perf_counter() - began

        self.waiting += 1
        try:
            result, took = await asyncio.get_running_loop().run_in_executor(self._pool, timed)
        finally:
            self.waiting -= 1
        self.thoughts += 1
        self.seconds += took
        return result

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _allowance(self) -> float | None:
        if self.waiting <= self._threads:
            return None
        return max(_ROUND * self._threads / self.waiting, _LEAST)
