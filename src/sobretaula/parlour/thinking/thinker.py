"""The queues in which slow work waits. A subclass of `Thinker` says where it runs."""

import asyncio
import logging
import random
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import Enum, auto
from typing import Any, TypeAlias, TypeVar

from sobretaula.core.long_think import Thought
from sobretaula.core.replay import Replay
from sobretaula.parlour.thinking import jobs
from sobretaula.parlour.thinking.jobs import Hint, Question

T = TypeVar("T")
#: Told the share of a job that is done.
Progress: TypeAlias = Callable[[float], None]

#: Bots that wait together share so many seconds, so each thinks less and none is left waiting.
_SHARED_SECONDS = 1.0
_LEAST_SECONDS = 0.005
#: Long thinks that wait together share a turn, and each gives way so soon. Short turns lose depth.
LONG_THINK_SECONDS, _GIVE_WAY_SECONDS = 2.0, 0.01

log = logging.getLogger(__name__)


class Lane(Enum):
    """A job waits only for the jobs of its own lane."""

    MOVES = auto()
    #: Short thoughts about one position: hints, analysis, puzzles.
    ADVICE = auto()
    PAIRINGS = auto()
    #: Files, exports, long replays and ratings. Anyone can fill this lane.
    TASKS = auto()
    REVIEWS = auto()
    #: Searches with no end, a turn at a time. It alone gives way to moves and advice.
    LONG_THINKS = auto()


class Thinker(ABC):
    """Runs jobs: pure functions that another process could import, whose values pickle.

    A job's error is raised for its caller. One that cannot be finished raises `UnavailableError`.
    """

    def __init__(self, bots_at_once: int = 1) -> None:
        self.widths = dict.fromkeys(Lane, 1) | {Lane.MOVES: bots_at_once}
        self._places = {lane: asyncio.Semaphore(width) for lane, width in self.widths.items()}
        self._waiting = Counter[Lane]()
        #: Jobs done, and the time that they took.
        self.thoughts, self.seconds = 0, 0.0

    @abstractmethod
    async def execute(
        self,
        lane: Lane,
        function: Callable[..., T],
        args: tuple[Any, ...],
        progress: Progress | None,
    ) -> T:
        """Call a job whose turn has come. With `progress`, it takes such a callback last."""

    async def close(self) -> None:  # noqa: B027
        """Let go of any threads and processes."""

    @property
    def waiting(self) -> int:
        """Jobs that are queued or running."""
        return self._waiting.total()

    async def run(self, function: Callable[..., T], *args: Any, lane: Lane = Lane.TASKS) -> T:
        """A worker imports the function's module, so keep that free of FastAPI and SQLAlchemy."""
        async with self._turn(lane):
            return await self.execute(lane, function, args, None)

    async def advise(self, function: Callable[..., T], *args: Any) -> T:
        """Like `run`, for a short thought about one position."""
        return await self.run(function, *args, lane=Lane.ADVICE)

    async def review(self, function: Callable[..., T], *args: Any, progress: Progress) -> T:
        """Like `run`, for long thinking. The function gets `progress` as its last argument."""
        async with self._turn(Lane.REVIEWS):
            return await self.execute(Lane.REVIEWS, function, args, progress)

    async def choose(self, replay: Replay, level: int) -> str:
        """A bot's move. If the bot fails it is any legal one, so that no table is stuck."""
        moves = replay.moves()
        if len(moves) == 1:
            return moves[0]
        move = await self._ask_bot(jobs.choose, replay, level)
        return move if move and move in moves else random.choice(moves)

    async def chance(self, replay: Replay, level: int, seat: int) -> float | None:
        """A seat's chance as a bot sees it, or None if the bot fails."""
        return await self._ask_bot(jobs.chance, replay, level, seat)

    async def hint(self, replay: Replay) -> Hint:
        """The coach's move, and why."""
        return await self.advise(jobs.hint, Question.of(replay))

    async def analyse(self, asked: Question) -> list[dict[str, Any]]:
        """Every legal move as the top level judges it, best first."""
        return await self._run_timed(Lane.ADVICE, jobs.analyse, asked)

    async def think_longer(self, asked: Question) -> Thought:
        """Go on with a position for one turn, but only while no move or hint is awaited."""
        async with self._turn(Lane.LONG_THINKS):
            until = time.monotonic() + LONG_THINK_SECONDS / self._waiting[Lane.LONG_THINKS]
            thought = await self._think_on(asked, 0)
            while not thought.is_final and (left := until - time.monotonic()) > 0:
                if self._has_urgent_work:
                    await asyncio.sleep(_GIVE_WAY_SECONDS)
                else:
                    thought = await self._think_on(asked, left)
            return thought

    @property
    def _has_urgent_work(self) -> bool:
        return self._waiting[Lane.MOVES] + self._waiting[Lane.ADVICE] > 0

    async def _think_on(self, asked: Question, seconds: float) -> Thought:
        work = self.execute(Lane.LONG_THINKS, jobs.think_on, (asked, seconds), None)
        job = asyncio.ensure_future(work)
        while not (await asyncio.wait([job], timeout=_GIVE_WAY_SECONDS))[0]:
            if self._has_urgent_work:
                jobs.interrupt_long_thinks()
        return job.result()

    async def _ask_bot(self, function: Callable[..., T], replay: Replay, *args: int) -> T | None:
        try:
            return await self._run_timed(Lane.MOVES, function, Question.of(replay), *args)
        except Exception:
            log.exception("A %s bot failed", replay.game.name)
            return None

    async def _run_timed(self, lane: Lane, function: Callable[..., T], *args: Any) -> T:
        """The function's last argument is the seconds that it may take, or None if nobody waits."""
        async with self._turn(lane):
            crowd = self._waiting[lane] / self.widths[lane]
            seconds = max(_SHARED_SECONDS / crowd, _LEAST_SECONDS) if crowd > 1 else None
            return await self.execute(lane, function, (*args, seconds), None)

    @asynccontextmanager
    async def _turn(self, lane: Lane) -> AsyncIterator[None]:
        self._waiting[lane] += 1
        try:
            async with self._places[lane]:
                began = time.perf_counter()
                yield
                self.thoughts += 1
                self.seconds += time.perf_counter() - began
        finally:
            self._waiting[lane] -= 1


class InlineThinker(Thinker):
    """Runs each job in the event loop, for where there are no threads or nobody else to serve."""

    async def execute(
        self,
        lane: Lane,
        function: Callable[..., T],
        args: tuple[Any, ...],
        progress: Progress | None,
    ) -> T:
        await asyncio.sleep(0)  # Else two bots would play a whole game without a request answered.
        return function(*args, progress) if progress else function(*args)
