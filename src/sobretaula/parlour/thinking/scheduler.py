"""Which job runs where, and what happens when a worker fails.

A worker holds about 200 MB, so a family's parlour has one. Jobs wait in lanes, and every worker
serves all the lanes at once: that is why a bot never queues behind a review.
"""

import asyncio
import itertools
import logging
import os
import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from sobretaula.core.errors import UnavailableError
from sobretaula.core.low_memory import mark_thread_low_memory
from sobretaula.locales import Message
from sobretaula.parlour.thinking import jobs
from sobretaula.parlour.thinking.channel import Kind, pack
from sobretaula.parlour.thinking.child import NICENESS
from sobretaula.parlour.thinking.worker import Worker

T = TypeVar("T")

#: A worker with nothing to do for so long is stopped.
IDLE_SECONDS = 600
#: A worker sends a heartbeat every second. One that is silent for so long is frozen.
SILENT_SECONDS = 10
#: A job is given up after so many workers have died or hung with it.
ATTEMPTS = 3
#: Another worker starts when one lane holds more jobs than this for each worker.
CROWD = 8
MAX_WORKERS = 4

#: Seconds in which everyone in a lane should have had a turn.
_ROUND = 1.0
_LEAST_SECONDS = 0.005

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Lane:
    #: How many of its jobs one worker runs at once.
    width: int
    #: Seconds without a result or progress after which a job has hung. Each attempt gets more.
    patience: int
    #: Whether its jobs need the engines loaded.
    thinks: bool = True
    #: Whether the server's own process does its jobs while no worker is ready.
    urgent: bool = False


MOVES = Lane(width=1, patience=20, urgent=True)
ADVICE = Lane(width=1, patience=20, urgent=True)
TASKS = Lane(width=1, patience=60, thinks=False)
REVIEWS = Lane(width=2, patience=60)
#: With no cache, loading the engines means compiling them.
_LOADING = Lane(width=1, patience=600)


@dataclass(eq=False)
class Job(Generic[T]):
    lane: Lane
    function: Callable[..., T]
    args: tuple[Any, ...] = ()
    #: The function's last argument is the seconds that it may take, or None if nobody waits.
    timed: bool = False
    #: The function's last argument is a callback, whose calls arrive here.
    progress: Callable[[float], None] | None = None
    result: asyncio.Future[T] = field(default_factory=asyncio.Future)
    failures: int = 0
    started_at: float = 0.0
    #: Seconds since it started or last told its progress.
    quiet_for: int = 0


@dataclass(eq=False)
class _Slot:
    """A worker and what it is doing. Times count ticks, so a laptop's sleep adds none."""

    worker: Worker = field(init=False)
    running: dict[int, Job[Any]] = field(default_factory=dict)
    heard: bool = False
    loaded: bool = False
    silent_for: int = 0
    idle_for: int = 0

    def has_room(self, lane: Lane) -> bool:
        """Until the engines are loaded it does one job at a time, since each may import them."""
        if not self.loaded:
            return not lane.thinks and not self.running
        return sum(job.lane is lane for job in self.running.values()) < lane.width


class Scheduler:
    def __init__(self, most_workers: int | None = None) -> None:
        # One core is left for the people.
        self._most_workers = most_workers or min(max((os.cpu_count() or 2) - 1, 1), MAX_WORKERS)
        self._queues = {lane: deque[Job[Any]]() for lane in (MOVES, ADVICE, TASKS, REVIEWS)}
        self._slots: list[_Slot] = []
        self._threads = ThreadPoolExecutor(len(self._queues), "thinker", _become_thinker)
        self._in_threads: dict[Lane, Job[Any]] = {}
        self._numbers = itertools.count(1)
        self._ticking: asyncio.Task[None] | None = None
        self._may_start = True
        self._closed = False
        self.jobs_done = 0
        self.seconds_spent = 0.0

    def __len__(self) -> int:
        """Jobs that are queued or running."""
        return sum(map(self._jobs_in, self._queues))

    def submit(self, job: Job[T]) -> asyncio.Future[T]:
        """The job's result. Cancelling it drops a job that has not started."""
        if self._closed:
            raise _unavailable()
        self._ticking = self._ticking or asyncio.create_task(self._tick())
        self._queues[job.lane].append(job)
        self._dispatch()
        return job.result

    async def close(self) -> None:
        self._closed = True
        if self._ticking:
            self._ticking.cancel()
        slots, self._slots = self._slots, []
        running = (slot.running.values() for slot in slots)
        for job in itertools.chain(*self._queues.values(), *running, self._in_threads.values()):
            job.result.cancel()
        for slot in slots:
            slot.worker.kill()
        await asyncio.gather(*(slot.worker.wait() for slot in slots))
        await asyncio.to_thread(self._threads.shutdown)

    def _jobs_in(self, lane: Lane) -> int:
        running = sum(job.lane is lane for slot in self._slots for job in slot.running.values())
        return len(self._queues[lane]) + running + (lane in self._in_threads)

    def _dispatch(self) -> None:
        for lane, queue in self._queues.items():
            if queue:
                self._prepare_workers(lane)
            while queue and (queue[0].result.done() or self._start(queue[0])):
                queue.popleft()

    def _prepare_workers(self, lane: Lane) -> None:
        crowded = len(self._queues[lane]) > CROWD * len(self._slots)
        if crowded and self._may_start and len(self._slots) < self._most_workers:
            self._start_worker()
        for slot in self._slots:
            if lane.thinks and not slot.loaded and not slot.running:
                self._send(slot, Job(_LOADING, jobs.load_engines), ())

    def _start_worker(self) -> None:
        slot = _Slot()
        try:
            slot.worker = Worker(partial(self._hear, slot), partial(self._replace, slot))
        except OSError as error:
            log.warning("A worker could not be started: %s", error)
            self._could_not_start()
        else:
            self._slots.append(slot)

    def _could_not_start(self) -> None:
        """Try again at the next tick. Jobs that need a worker do not wait for one for ever."""
        self._may_start = False
        for lane, queue in self._queues.items():
            for job in () if lane.urgent or self._slots else queue:
                _count_failure(job)

    def _start(self, job: Job[Any]) -> bool:
        """Whether there was room for it."""
        lane = job.lane
        slot = next((slot for slot in self._slots if slot.has_room(lane)), None)
        ready = sum(slot.loaded for slot in self._slots)
        if slot is None and (ready or not lane.urgent or lane in self._in_threads):
            return False
        args = (*job.args, self._allowance(lane, ready or 1)) if job.timed else job.args
        job.started_at = time.perf_counter()
        if slot:
            self._send(slot, job, args)
        else:
            self._run_in_thread(job, args)
        return True

    def _allowance(self, lane: Lane, workers: int) -> float | None:
        waiting = self._jobs_in(lane)
        return None if waiting <= workers else max(_ROUND * workers / waiting, _LEAST_SECONDS)

    def _send(self, slot: _Slot, job: Job[Any], args: tuple[Any, ...]) -> None:
        number, kind = next(self._numbers), Kind.CALL_WITH_PROGRESS if job.progress else Kind.CALL
        try:
            message = pack(kind, number, (job.function, args))
        except Exception as error:
            job.result.set_exception(error)
            return
        slot.running[number], slot.idle_for, job.quiet_for = job, 0, 0
        slot.worker.send(message)

    def _run_in_thread(self, job: Job[Any], args: tuple[Any, ...]) -> None:
        def finished(call: asyncio.Future[Any]) -> None:
            del self._in_threads[job.lane]
            error = call.exception()
            self._finish(job, Kind.ERROR if error else Kind.RESULT, error or call.result())

        self._in_threads[job.lane] = job
        call = asyncio.wrap_future(self._threads.submit(job.function, *args))
        call.add_done_callback(finished)

    def _hear(self, slot: _Slot, kind: Kind, number: int, content: Any) -> None:
        slot.heard, slot.silent_for = True, 0
        job = slot.running.get(number)
        if job is None or slot not in self._slots:
            return
        if kind is Kind.PROGRESS and job.progress:
            job.quiet_for = 0
            job.progress(content)
            return
        del slot.running[number]
        if job.lane is not _LOADING:
            self._finish(job, kind, content)
            return
        if kind is Kind.ERROR:
            log.error("A worker could not load every engine", exc_info=content)
        slot.loaded = True
        self._dispatch()

    def _finish(self, job: Job[Any], kind: Kind, content: Any) -> None:
        self.jobs_done += 1
        self.seconds_spent += time.perf_counter() - job.started_at
        if not job.result.done():
            (job.result.set_exception if kind is Kind.ERROR else job.result.set_result)(content)
        if not self._closed:
            self._dispatch()

    def _replace(self, slot: _Slot, hung: Job[Any] | None = None) -> None:
        """Do a worker's jobs again. Unless one is known to have hung, any may be to blame."""
        if slot not in self._slots:
            return
        log.warning("A worker died or hung, and its jobs will be done again")
        self._stop(slot)
        for job in reversed(slot.running.values()):
            if job.lane is not _LOADING:
                self._queues[job.lane].appendleft(job)
                if slot.heard and hung in (None, job):
                    _count_failure(job)
        if not slot.heard or any(job.lane is _LOADING for job in slot.running.values()):
            self._could_not_start()
        self._dispatch()

    def _stop(self, slot: _Slot) -> None:
        self._slots.remove(slot)
        slot.worker.kill()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(1)
            self._may_start = True
            for slot in list(self._slots):
                self._check(slot)
            self._dispatch()

    def _check(self, slot: _Slot) -> None:
        slot.silent_for += 1
        slot.idle_for = 0 if slot.running else slot.idle_for + 1
        for job in slot.running.values():
            job.quiet_for += 1
        hung = next(filter(_has_hung, slot.running.values()), None)
        if hung or slot.silent_for > SILENT_SECONDS:
            self._replace(slot, hung)
        elif slot.idle_for > IDLE_SECONDS:
            self._stop(slot)


def _become_thinker() -> None:
    mark_thread_low_memory()
    if sys.platform == "linux":  # Elsewhere it would lower the whole server's priority.
        os.nice(NICENESS)


def _has_hung(job: Job[Any]) -> bool:
    return job.quiet_for > job.lane.patience * (job.failures + 1)


def _count_failure(job: Job[Any]) -> None:
    job.failures += 1
    if job.failures >= ATTEMPTS and not job.result.done():
        job.result.set_exception(_unavailable())


def _unavailable() -> UnavailableError:
    return UnavailableError(Message("coach.unavailable"))
