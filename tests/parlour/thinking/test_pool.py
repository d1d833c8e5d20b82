"""Jobs in real worker processes, which are really killed and frozen."""

import asyncio
import os
import pickle
import sys
import time
from dataclasses import replace

import psutil
import pytest

from sobretaula import catalog
from sobretaula.core.errors import UnavailableError
from sobretaula.core.game import Setup
from sobretaula.core.record import Move, Player, Record, Throw
from sobretaula.core.replay import EventError, Replay
from sobretaula.parlour.reviews.judge import open_game
from sobretaula.parlour.thinking import pool, scheduler
from sobretaula.parlour.thinking.jobs import Question
from sobretaula.parlour.thinking.pool import Engines
from tests.parlour.thinking import troubles
from tests.parlour.thinking.troubles import gone
from tests.serving import eventually

FORK = "B:W14,15,22,24,31:B1,4,10"


def begin(name, position=None):
    game = catalog.game(name)
    return Replay.begin(game, game.rules.from_options({}), 2, Setup(position=position))


def with_a_choice(name):
    replay = begin(name, {"parxis": "10,30,nest,nest/13,nest,nest,nest"}.get(name))
    dice = (3, 3, 1, 4, 6)[: replay.dice_due]
    return replay.after(Throw(seat=0, dice=dice, key="0" * 64)) if dice else replay


def using_engines(test):
    async def run():
        engines = Engines(most_workers=1)
        try:
            return await test(engines)
        finally:
            await engines.close()

    return asyncio.run(run())


async def until(probe):
    await asyncio.to_thread(eventually, probe, 200)


def test_jobs_run_in_one_other_process_of_lower_priority_which_ends_on_closing():
    async def test(engines):
        [pid] = set(await asyncio.gather(*(engines.run(os.getpid) for _ in range(20))))
        assert pid != os.getpid()
        if sys.platform == "win32":
            assert psutil.Process(pid).nice() == psutil.BELOW_NORMAL_PRIORITY_CLASS
        else:
            assert psutil.Process(pid).nice() == min(psutil.Process().nice() + 5, 19)
        return pid

    assert gone(using_engines(test))


def test_a_jobs_error_is_raised_for_the_caller_and_the_worker_carries_on():
    events = [Move(seat=0, move="11-20")]
    bad = Record(game="dames", rules={}, players=[Player()] * 2, events=events).to_json().encode()
    with pytest.raises(EventError) as here:
        open_game(bad)

    async def test(engines):
        pid = await engines.run(os.getpid)
        with pytest.raises(EventError) as there:
            await engines.run(open_game, bad)
        assert there.value.reason == here.value.reason
        with pytest.raises(ValueError, match="invalid literal"):
            await engines.run(int, "five")
        with pytest.raises((pickle.PicklingError, AttributeError)):
            await engines.run(lambda: None)
        await engines.run(print, "This must not reach the pipe", os.linesep * 10_000)
        assert await engines.run(os.getpid) == pid

    using_engines(test)


@pytest.mark.parametrize("trouble", ["die", "hang", "freeze"])
def test_a_worker_in_trouble_is_replaced_and_its_job_is_done_again(trouble, tmp_path, monkeypatch):
    mark = tmp_path / "pid"

    async def test(engines):
        job = asyncio.create_task(engines.run(troubles.the_first_time, trouble, mark))
        await until(mark.exists)
        with monkeypatch.context() as impatient:
            if trouble == "hang":
                impatient.setattr(scheduler, "_has_hung", lambda job: not job.failures)
            if trouble == "freeze":
                impatient.setattr(scheduler, "SILENT_SECONDS", 1)
            await until(lambda: gone(int(mark.read_text())))
        assert await job == "done"

    using_engines(test)


def test_a_job_has_hung_when_its_lanes_patience_is_over_and_gets_longer_the_next_time():
    job = scheduler.Job(pool.MOVES, print, result=None, quiet_for=pool.MOVES.patience)
    assert not scheduler._has_hung(job)
    assert scheduler._has_hung(late := replace(job, quiet_for=job.quiet_for + 1))
    assert not scheduler._has_hung(replace(late, failures=1))


def test_a_job_that_kills_every_worker_is_given_up_and_the_next_is_done():
    async def test(engines):
        fatal, innocent = await asyncio.gather(
            engines.run(os._exit, 1), engines.run(abs, -3), return_exceptions=True
        )
        assert isinstance(fatal, UnavailableError)
        assert innocent == 3

    using_engines(test)


def test_an_idle_worker_is_stopped_and_another_starts_on_need(monkeypatch):
    async def test(engines):
        first = await engines.run(os.getpid)
        monkeypatch.setattr(scheduler, "IDLE_SECONDS", 0)
        await until(lambda: gone(first))
        assert await engines.run(os.getpid) != first

    using_engines(test)


def test_bots_and_hints_need_no_worker_to_have_started(monkeypatch):
    monkeypatch.setattr(sys, "executable", "there-is-no-such-python")

    async def test(engines):
        fork = begin("dames", FORK)
        assert await engines.choose(fork, 4) == (await engines.hint(fork)).move == "10x19x28"
        with pytest.raises(UnavailableError):
            await engines.run(os.getpid)

    using_engines(test)


def test_bots_think_in_the_worker_while_reviews_fill_their_lane(tmp_path, caplog):
    async def test(engines):
        told, release = [], tmp_path / "release"
        reviews = asyncio.gather(
            *(engines.review(troubles.wait_for, release, progress=told.append) for _ in range(3))
        )
        await until(lambda: len(told) == scheduler.REVIEWS.width)
        assert await engines.advise(os.getpid) != os.getpid()
        for name in catalog.GAMES:
            replay = with_a_choice(name)
            assert await engines.choose(replay, 4) in replay.moves()
            assert 0 < await engines.chance(replay, 4, 0) < 1
        assert not caplog.records
        release.touch()
        await reviews

    using_engines(test)


def test_a_bot_that_fails_still_plays_a_legal_move(monkeypatch, caplog):
    monkeypatch.setattr(sys, "executable", "there-is-no-such-python")

    async def test(engines):
        start, no_such_level = begin("dames"), 9
        assert await engines.choose(start, no_such_level) in start.moves()
        assert await engines.chance(start, no_such_level, 0) is None

    using_engines(test)
    assert "A dames bot failed" in caplog.text


def test_bots_think_less_when_many_are_waiting(monkeypatch):
    monkeypatch.setattr(sys, "executable", "there-is-no-such-python")
    allowed = []
    monkeypatch.setattr(pool.jobs, "choose", lambda asked, level, seconds: allowed.append(seconds))

    async def test(engines):
        await asyncio.gather(*(engines.choose(begin("dames"), 5) for _ in range(5)))

    using_engines(test)
    assert allowed == [None, 1 / 4, 1 / 3, 1 / 2, None]


def test_a_job_carries_the_state_and_not_the_game_so_far():
    replay = start = begin("dames")
    for _ in range(30):
        replay = replay.after(Move(seat=replay.turn, move=replay.moves()[0]))
    assert len(pickle.dumps(Question.of(replay))) < 1.5 * len(pickle.dumps(Question.of(start)))


def test_a_cancelled_job_is_never_started(tmp_path):
    async def test(engines):
        first = asyncio.create_task(engines.run(time.sleep, 0.1))
        second = asyncio.create_task(engines.run(os.mkdir, tmp_path / "made"))
        await asyncio.sleep(0)
        second.cancel()
        await first
        assert await engines.run(os.listdir, tmp_path) == []

    using_engines(test)
