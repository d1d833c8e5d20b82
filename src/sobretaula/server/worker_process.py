"""What runs inside a worker process. It imports little, since every worker holds what it does."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from ctypes import c_double
from typing import Any, TypeVar

from sobretaula.core.errors import SobretaulaError
from sobretaula.parlour.thinking.refusal import Refusal

T = TypeVar("T")

#: A busy server gets three quarters of a core that it shares with a job.
NICENESS = 5
_BELOW_NORMAL_ON_WINDOWS = 0x4000

_done = c_double()


def begin(done: c_double) -> None:
    """`done` is memory shared with the server, in which a job leaves its progress."""
    global _done
    _done = done
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_ON_WINDOWS)
    else:
        os.nice(NICENESS)


def call(function: Callable[..., T], args: tuple[Any, ...], with_progress: bool) -> T | Refusal:
    try:
        return function(*args, _report) if with_progress else function(*args)
    except SobretaulaError as error:
        return Refusal(type(error), error.reason)


def _report(share: float) -> None:
    _done.value = share


def _end_with_the_server() -> None:
    """Even in the middle of a job, and even if the server is killed."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
