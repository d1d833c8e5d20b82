"""Where a real server's jobs run: in its own threads, or in worker processes.

Bots and advice are compiled code that releases the GIL, which the server has loaded anyway, so
they run in threads. The other lanes are mostly Python, or read strangers' files, so each job has a
process to itself. One with the games loaded holds about 200 MB. The lanes therefore share their
idle workers, and a second starts only when two lanes are busy at once.
"""

import asyncio
import logging
import multiprocessing
import os
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from ctypes import c_double
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from sobretaula.core.errors import UnavailableError
from sobretaula.locales import Message
from sobretaula.parlour.thinking.refusal import Refusal
from sobretaula.parlour.thinking.thinker import Lane, Progress, Thinker
from sobretaula.server import worker_process

T = TypeVar("T")

#: A job with no result or progress for so long is stuck. Each new attempt gets as much again.
PATIENCE_SECONDS = 60.0
#: A job is given up after so many workers have died or stuck with it.
ATTEMPTS = 3
#: How long an idle worker is kept, and how long if another is idle too.
IDLE_SECONDS, SPARE_SECONDS = 600.0, 20.0
MAX_BOTS_AT_ONCE = 4

_IN_THREADS = (Lane.MOVES, Lane.ADVICE, Lane.LONG_THINKS)
_POLL_SECONDS = 0.2
_WORKER_ENVIRONMENT = {
    # Threads for each core, and keeping large arrays that were freed, would only cost memory.
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_MMAP_THRESHOLD_": "524288",
    # The current folder must not shadow a module.
    "PYTHONSAFEPATH": "1",
}

log = logging.getLogger(__name__)


class Workers(Thinker):
    """No thread or process starts until there is a job."""

    def __init__(self) -> None:
        spare_cores = (os.cpu_count() or 2) - 1
        super().__init__(bots_at_once=min(max(spare_cores, 1), MAX_BOTS_AT_ONCE))
        self._threads = {lane: self._new_threads(lane) for lane in _IN_THREADS}
        self._workers: set[_Worker] = set()
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}
        self._stopping: set[asyncio.Task[None]] = set()
        self._closed = False

    async def execute(
        self,
        lane: Lane,
        function: Callable[..., T],
        args: tuple[Any, ...],
        progress: Progress | None,
    ) -> T:
        if lane in self._threads and not self._closed:
            return await self._in_thread(lane, function, args)
        for attempt in range(1, ATTEMPTS + 1):
            if self._closed:
                break
            try:
                return await self._in_worker(function, args, progress, PATIENCE_SECONDS * attempt)
            except _WorkerLostError as error:
                log.warning("A worker was lost: %s", error)
        raise _unavailable()

    async def close(self) -> None:
        self._closed = True
        for worker in list(self._workers):
            self._stop(worker)
        threads = (asyncio.to_thread(pool.shutdown) for pool in self._threads.values())
        await asyncio.gather(*self._stopping, *threads)

    def _new_threads(self, lane: Lane) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self.widths[lane], lane.name.lower(), _lower_thread_priority)

    async def _in_thread(self, lane: Lane, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        job = self._threads[lane].submit(function, *args)
        try:
            return await asyncio.wait_for(asyncio.wrap_future(job), PATIENCE_SECONDS)
        except TimeoutError:
            # A thread cannot be killed, so the lane goes on without it.
            self._threads[lane] = self._new_threads(lane)
            raise _unavailable() from None

    async def _in_worker(
        self,
        function: Callable[..., T],
        args: tuple[Any, ...],
        progress: Progress | None,
        patience: float,
    ) -> T:
        worker = self._take_worker()
        try:
            result = await worker.run(function, args, progress, patience)
        except BaseException:  # Lost, cancelled in the middle of the job, or in an unknown state.
            self._stop(worker)
            raise
        seconds = SPARE_SECONDS if self._idle else IDLE_SECONDS
        self._idle[worker] = asyncio.get_running_loop().call_later(seconds, self._stop, worker)
        if isinstance(result, Refusal):
            raise result.error()
        return result

    def _take_worker(self) -> "_Worker":
        if worker := next(iter(self._idle), None):
            self._idle.pop(worker).cancel()
            return worker
        self._workers.add(worker := _Worker())
        return worker

    def _stop(self, worker: "_Worker") -> None:
        if timer := self._idle.pop(worker, None):
            timer.cancel()
        if worker in self._workers:
            self._workers.remove(worker)
            stopping = asyncio.create_task(asyncio.to_thread(worker.stop))
            self._stopping.add(stopping)
            stopping.add_done_callback(self._stopping.discard)


class _WorkerLostError(Exception):
    """The process could not start, died, or is stuck. Another may do better."""


class _Worker:
    """One process, which starts with its first job."""

    def __init__(self) -> None:
        os.environ.update(_WORKER_ENVIRONMENT)
        spawn = multiprocessing.get_context("spawn")
        self._done = spawn.RawValue(c_double)
        self._pool = ProcessPool(1, 0, worker_process.begin, [self._done], spawn)
        self._stopped = False

    async def run(
        self,
        function: Callable[..., T],
        args: tuple[Any, ...],
        progress: Progress | None,
        patience: float,
    ) -> T | Refusal:
        """Pebble's own timeout would not see progress, and would count a laptop's sleep."""
        self._done.value = done = quiet_for = 0.0
        try:
            scheduled = self._pool.schedule(worker_process.call, (function, args, bool(progress)))
        except RuntimeError as error:
            raise _WorkerLostError(error) from error
        job: asyncio.Future[T | Refusal] = asyncio.wrap_future(scheduled)
        try:
            while not (await asyncio.wait([job], timeout=_POLL_SECONDS))[0]:
                quiet_for += _POLL_SECONDS
                if progress and self._done.value != done:
                    done, quiet_for = self._done.value, 0.0
                    progress(done)
                if quiet_for > patience or self._stopped:
                    raise _WorkerLostError("it does not answer")
            return job.result()
        except (ProcessExpired, BrokenExecutor) as error:
            raise _WorkerLostError(error) from error
        finally:
            job.cancel()

    def stop(self) -> None:
        self._stopped = True
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


def _lower_thread_priority() -> None:
    if sys.platform == "linux":  # Elsewhere it would lower the whole server's priority.
        os.nice(worker_process.NICENESS)


def _unavailable() -> UnavailableError:
    return UnavailableError(Message("coach.unavailable"))
