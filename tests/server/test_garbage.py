"""Looking for cycles."""

import asyncio
import gc
import weakref

from sobretaula.server import garbage


class Cycle:
    def __init__(self):
        self.itself = self


def test_a_cycle_that_has_grown_old_is_freed_and_the_collector_is_left_as_it_was(monkeypatch):
    monkeypatch.setattr(garbage, "_LEAST_SECONDS", 0)

    async def scenario():
        collecting = asyncio.create_task(garbage.collect_garbage())
        await asyncio.sleep(0)
        cycle, freed = Cycle(), asyncio.Event()
        weakref.finalize(cycle, freed.set)
        gc.collect(1)
        del cycle
        await asyncio.wait_for(freed.wait(), 60)
        collecting.cancel()

    usual = gc.get_threshold()
    asyncio.run(scenario())
    assert (gc.get_threshold(), gc.get_freeze_count()) == (usual, 0)
