"""When Python looks for cycles, and when freed memory goes back to the system.

Nobody is served during a look, which with a thousand tables is a third of a second, and hardly less
for a look at new objects alone. But play leaves no cycles, so it can be seldom.
"""

import asyncio
import ctypes
import gc
import platform
import time

#: Looking takes at most this share of the time, and comes no oftener than these seconds.
_SHARE, _LEAST_SECONDS = 0.001, 60.0
#: So many new objects, about 100 MB, do not wait for that.
_TOO_MANY = 1_000_000
#: Options of glibc's `mallopt`.
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def give_back_freed_memory() -> None:
    """Else glibc keeps a heap for each thread, as large as the most that it ever thought with."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)
        libc.mallopt(_M_MMAP_THRESHOLD, 512 * 1024)


async def collect_garbage() -> None:
    """Until it is cancelled. What start-up made is left out."""
    usual, took = gc.get_threshold(), 0.0
    gc.freeze()
    gc.set_threshold(_TOO_MANY)
    try:
        while True:
            await asyncio.sleep(max(took / _SHARE, _LEAST_SECONDS))
            began = time.thread_time()
            gc.collect()
            took = time.thread_time() - began
    finally:
        gc.set_threshold(*usual)
        gc.unfreeze()
