"""Jobs go to other workers, so that an action never waits for a search. They travel pickled."""

import asyncio
import logging
import pickle
from collections.abc import Callable
from typing import Any, TypeVar

from pyodide.ffi import JsException, create_proxy, to_js

from sobretaula.core.errors import SobretaulaError, UnavailableError
from sobretaula.locales import Message
from sobretaula.parlour.thinking.refusal import Refusal
from sobretaula.parlour.thinking.thinker import Lane, Progress, Thinker

T = TypeVar("T")

log = logging.getLogger(__name__)


class WebWorkers(Thinker):
    """One worker takes every job. A job that comes during a review starts a second."""

    def __init__(self, start_worker: Callable[[], Any]) -> None:
        super().__init__()
        self._start_worker = start_worker
        self._worker: Any = start_worker()

    async def execute(
        self,
        lane: Lane,
        function: Callable[..., T],
        args: tuple[Any, ...],
        progress: Progress | None,
    ) -> T:
        job, report = to_js(pickle.dumps((function, args))), progress and create_proxy(progress)
        worker = self._worker or self._start_worker()
        self._worker = None if lane is Lane.REVIEWS else worker
        answer = asyncio.ensure_future(worker.run(job, report))
        answer.add_done_callback(lambda _: self._finished(worker, answer, report))
        try:
            result: T | Refusal = pickle.loads((await asyncio.shield(answer)).to_bytes())
        except JsException:
            log.exception("A worker was lost")
            raise UnavailableError(Message("coach.unavailable")) from None
        if isinstance(result, Refusal):
            raise result.error()
        if isinstance(result, Exception):
            raise result
        return result

    def _finished(self, worker: Any, answer: asyncio.Future[Any], report: Any) -> None:
        """Even a job that nobody waits for any more keeps its worker busy until now."""
        if report:
            report.destroy()
        if answer.exception():
            self._worker = None if self._worker is worker else self._worker
        else:
            self._worker = self._worker or worker
        if self._worker is not worker:
            worker.retire()


def run_job(job: Any, progress: Progress | None = None) -> Any:
    """What the other worker does with one."""
    try:
        function, args = pickle.loads(job.to_bytes())
        result = function(*args, progress) if progress else function(*args)
    except SobretaulaError as error:
        result = Refusal(type(error), error.reason)
    except Exception as error:
        log.exception("A job failed")
        result = RuntimeError(repr(error))
    return to_js(pickle.dumps(result))
