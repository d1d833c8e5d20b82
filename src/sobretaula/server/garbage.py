"""When Python looks for cycles. Nobody is served while it does.

Play leaves next to no cycles, yet with the usual thresholds looking for them took a tenth of the
time. And a look at everything takes a third of a second for each thousand tables.
"""

import asyncio
import gc
import time

#: More new objects than hundreds of actions under way hold, and few enough to look at in 20 ms.
_NEW_OBJECTS = 25_000
_NEVER = 2**30
#: Looking at everything takes at most this share of the time, and comes no oftener than this.
_SHARE, _LEAST_SECONDS = 0.001, 60.0


async def collect_garbage() -> None:
    """Leave new objects to Python, look at the older ones seldom, and at start-up's never."""
    usual, took = gc.get_threshold(), 0.0
    gc.freeze()
    gc.set_threshold(_NEW_OBJECTS, 1, _NEVER)
    try:
        while True:
            await asyncio.sleep(max(took / _SHARE, _LEAST_SECONDS))
            began = time.thread_time()
            gc.collect()
            took = time.thread_time() - began
    finally:
        gc.set_threshold(*usual)
        gc.unfreeze()
