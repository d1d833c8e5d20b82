"""What the server asks of its workers."""

import logging
import random
from collections.abc import Callable
from typing import Any, TypeVar

from sobretaula.core.replay import Replay
from sobretaula.parlour.thinking import jobs
from sobretaula.parlour.thinking.jobs import Hint, Question
from sobretaula.parlour.thinking.scheduler import ADVICE, MOVES, REVIEWS, TASKS, Job, Scheduler

T = TypeVar("T")

log = logging.getLogger(__name__)


class Engines:
    """No process starts until there is a job. A job may be done twice, so it must be pure.

    A job's refusal is raised here. One that keeps killing or hanging its worker raises
    `UnavailableError`.
    """

    def __init__(self, most_workers: int | None = None) -> None:
        self._scheduler = Scheduler(most_workers)

    @property
    def waiting(self) -> int:
        """Jobs that are queued or running."""
        return len(self._scheduler)

    @property
    def thoughts(self) -> int:
        """Jobs done."""
        return self._scheduler.jobs_done

    @property
    def seconds(self) -> float:
        """The time that they took."""
        return self._scheduler.seconds_spent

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
        return await self._scheduler.submit(Job(ADVICE, jobs.analyse, (asked,), timed=True))

    async def advise(self, function: Callable[..., T], *args: Any) -> T:
        """Like `run`, for a short thought about one position. It never waits for a start."""
        return await self._scheduler.submit(Job(ADVICE, function, args))

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        """Call a function that a worker can import, with arguments and a result that pickle.

        The worker imports the function's module, so keep that one free of FastAPI and SQLAlchemy.
        """
        return await self._scheduler.submit(Job(TASKS, function, args))

    async def review(
        self, function: Callable[..., T], *args: Any, progress: Callable[[float], None]
    ) -> T:
        """Like `run`, for long thinking. The function gets `progress` as its last argument."""
        return await self._scheduler.submit(Job(REVIEWS, function, args, progress=progress))

    async def close(self) -> None:
        await self._scheduler.close()

    async def _ask_bot(self, function: Callable[..., T], replay: Replay, *args: int) -> T | None:
        job = Job(MOVES, function, (Question.of(replay), *args), timed=True)
        try:
            return await self._scheduler.submit(job)
        except Exception:
            log.exception("A %s bot failed", replay.game.name)
            return None
