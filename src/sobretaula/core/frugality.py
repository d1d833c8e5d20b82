"""Threads that think without loading anything large that would stay in memory.

The server thinks for a few seconds while a worker starts. Endgame tables loaded for that would be
held twice for as long as it runs.
"""

import threading

_thread = threading.local()


def make_thread_frugal() -> None:
    _thread.frugal = True


def is_thread_frugal() -> bool:
    return getattr(_thread, "frugal", False)
