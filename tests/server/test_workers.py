"""Jobs in real worker processes, which are really killed and frozen."""

import asyncio
import os
import pickle
import sys
import threading

import psutil
import pytest

from sobretaula.core.errors import UnavailableError
from sobretaula.core.record import Move, Player, Record
from sobretaula.core.replay import EventError
from sobretaula.parlour.reviews.judge import open_game
from sobretaula.parlour.thinking.thinker import Lane
from sobretaula.server import workers as module
from sobretaula.server.workers import Workers
from tests.server import troubles
from tests.server.troubles import gone
from tests.serving import eventually, ok

pytestmark = pytest.mark.slow


def using_workers(test):
    async def run():
        workers = Workers()
        try:
            return await test(workers)
        finally:
            await workers.close()

    return asyncio.run(run())


async def until(probe):
    await asyncio.to_thread(eventually, probe, 200)


def test_lanes_share_one_idle_process_of_lower_priority_which_ends_on_closing():
    async def test(workers):
        [pid] = set(await asyncio.gather(*(workers.run(os.getpid) for _ in range(20))))
        assert await workers.run(os.getpid, lane=Lane.PAIRINGS) == pid != os.getpid()
        if sys.platform == "win32":
            assert psutil.Process(pid).nice() == psutil.BELOW_NORMAL_PRIORITY_CLASS
        else:
            assert psutil.Process(pid).nice() == min(psutil.Process().nice() + 5, 19)
        return pid

    assert gone(using_workers(test))


def test_a_jobs_error_is_raised_for_the_caller_and_a_refusal_keeps_its_worker():
    events = [Move(seat=0, move="11-20")]
    bad = Record(game="dames", rules={}, players=[Player()] * 2, events=events).to_json().encode()
    with pytest.raises(EventError) as here:
        open_game(bad)

    async def test(workers):
        pid = await workers.run(os.getpid)
        with pytest.raises(EventError) as there:
            await workers.run(open_game, bad)
        assert there.value.reason == here.value.reason
        assert await workers.run(os.getpid) == pid
        with pytest.raises(ValueError, match="invalid literal"):
            await workers.run(int, "five")
        with pytest.raises((pickle.PicklingError, AttributeError)):
            await workers.run(lambda: None)

    using_workers(test)


@pytest.mark.parametrize("trouble", ["die", "hang", "freeze"])
def test_a_worker_in_trouble_is_replaced_and_its_job_is_done_again(trouble, tmp_path, monkeypatch):
    mark = tmp_path / "pid"

    async def test(workers):
        await workers.run(troubles.gone, os.getpid())
        monkeypatch.setattr(module, "PATIENCE_SECONDS", 1)
        job = asyncio.create_task(workers.run(troubles.the_first_time, trouble, mark))
        await asyncio.sleep(0)
        monkeypatch.undo()
        assert await job == "done"
        await until(lambda: gone(int(mark.read_text())))

    using_workers(test)


def test_a_job_that_kills_every_worker_is_given_up_and_the_next_is_done():
    async def test(workers):
        fatal, innocent = await asyncio.gather(
            workers.run(os._exit, 1), workers.run(abs, -3), return_exceptions=True
        )
        assert isinstance(fatal, UnavailableError)
        assert innocent == 3

    using_workers(test)


def test_a_worker_that_dies_or_is_stopped_while_idle_is_replaced(monkeypatch):
    async def test(workers):
        first = await workers.run(os.getpid)
        psutil.Process(first).kill()
        monkeypatch.setattr(module, "IDLE_SECONDS", 0)
        second = await workers.run(os.getpid)
        await until(lambda: gone(second))
        assert await workers.run(os.getpid) not in (first, second)

    using_workers(test)


def test_moves_advice_and_pairings_wait_for_no_file_or_review(tmp_path):
    async def test(workers):
        told, release = [], tmp_path / "release"
        slow = asyncio.gather(
            workers.review(troubles.wait_for, release, progress=told.append),
            *(workers.run(troubles.wait_for, release, abs) for _ in range(4)),
        )
        await until(lambda: told == [0.5])
        for lane in (Lane.MOVES, Lane.ADVICE, Lane.PAIRINGS):
            assert await workers.run(abs, -3, lane=lane) == 3
        assert not slow.done()
        release.touch()
        await slow

    using_workers(test)


def test_a_lane_goes_on_without_a_stuck_thread(monkeypatch):
    async def test(workers):
        release = threading.Event()
        monkeypatch.setattr(module, "PATIENCE_SECONDS", 0.05)
        with pytest.raises(UnavailableError):
            await workers.advise(release.wait)
        monkeypatch.undo()
        assert await workers.advise(abs, -3) == 3
        release.set()

    using_workers(test)


def test_a_cancelled_job_ends_with_its_worker(tmp_path):
    mark = tmp_path / "pid"

    async def test(workers):
        job = asyncio.create_task(workers.run(troubles.keep_busy, mark))
        await until(lambda: mark.exists() and mark.read_text())
        job.cancel()
        await until(lambda: gone(int(mark.read_text())))

    using_workers(test)


def test_a_game_needs_no_worker_and_workers_die_with_a_killed_server(start_server):
    server = start_server()
    children = psutil.Process(server.process.pid).children
    assert server.table("dames", [1, 1]).wait(lambda view: view["outcome"])
    assert children() == []
    ok(server.http.post("/api/files/games", content="1. 11-15 *"))
    started = children()
    assert started
    server.stop(kill=True)
    eventually(lambda: all(gone(child.pid) for child in started))
