"""Marks a thread whose bots must not load anything large, such as endgame tables.

The server runs bots itself for a few seconds while a worker starts. Tables loaded then would stay
in the server's memory, as well as in the worker's, for as long as it runs.
"""

import threading

_thread = threading.local()


def mark_thread_low_memory() -> None:
    _thread.low_memory = True


def is_thread_low_memory() -> bool:
    return getattr(_thread, "low_memory", False)
