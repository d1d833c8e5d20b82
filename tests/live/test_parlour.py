"""The parlour's own workings, in this process and on both databases."""

import asyncio
import threading
import time
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from sobretaula import catalog
from sobretaula.core.errors import NotFoundError, UnavailableError
from sobretaula.core.game import Setup
from sobretaula.engines.thinking import Thinkers
from sobretaula.live.computers import Computers
from sobretaula.live.parlour import Parlour
from sobretaula.live.upkeep import Upkeep
from sobretaula.storage import opening, rows
from sobretaula.storage.database import Database
from sobretaula.table.terms import Seat, Terms

ANNA = Seat(name="Anna", holder="a")


def terms(game="parxis", seats=(ANNA, ANNA), **more):
    return Terms(game=game, rules={}, start=Setup(), seats=seats, host="a", **more)


def throw(table):
    return table.with_throw("person")


@asynccontextmanager
async def opened(database, capacity=100):
    engine = opening.open_engine(opening.locate(database))
    parlour = Parlour(Database(engine), pause=0, capacity=capacity)
    try:
        yield parlour
    finally:
        await parlour.database.close()


async def after_an_event(parlour, table):
    with parlour.fanout.follow(table.id) as follower:
        while not (room := await parlour.room(table.id)).table.recent:
            await follower.woken.wait()
            follower.woken.clear()
    return room.table


def test_an_idle_table_leaves_memory_and_comes_back_whole(database):
    async def scenario():
        async with opened(database, capacity=2) as parlour:
            idle, followed = await parlour.create(terms()), await parlour.create(terms())
            before = (await parlour.change(idle.id, throw)).view("a", 0)
            with pytest.raises(UnavailableError, match="full"):
                await parlour.create(terms())
            with parlour.fanout.follow(followed.id):
                await Upkeep(parlour).drop_idle(idle=0)
            assert list(parlour.rooms) == [followed.id]
            await parlour.create(terms())
            assert (await parlour.room(idle.id)).view("a", 0) == before

    asyncio.run(scenario())


def test_only_tables_that_nobody_played_at_expire(database):
    async def scenario():
        async with opened(database) as parlour:
            played, unplayed = await parlour.create(terms()), await parlour.create(terms())
            await parlour.change(played.id, throw)
            await Upkeep(parlour).expire()
            await parlour.record(unplayed.id)
            await parlour.database.transact(lambda c: rows.expire_unplayed(c, time.time() + 1))
            assert len((await parlour.record(played.id)).events) == 1
            with pytest.raises(NotFoundError):
                await parlour.record(unplayed.id)

    asyncio.run(scenario())


def test_a_write_that_loses_its_race_spoils_no_other_in_its_batch(database):
    async def scenario():
        async with opened(database) as ours, opened(database) as theirs:
            tables = [await ours.create(terms()) for _ in range(7)]
            await theirs.change(tables[3].id, throw)
            once = lambda table: table if table.seq else throw(table)  # noqa: E731
            rooms = await asyncio.gather(*(ours.change(table.id, once) for table in tables))
            assert [room.table.seq for room in rooms] == [1] * 7
            assert [len((await ours.record(table.id)).events) for table in tables] == [1] * 7

    asyncio.run(scenario())


def test_the_slow_poll_finds_a_change_whose_notice_was_lost(database):
    async def scenario():
        async with opened(database) as ours, opened(database) as theirs:
            table = await ours.create(terms())
            with ours.fanout.follow(table.id) as follower:
                await theirs.change(table.id, throw)
                assert not follower.woken.is_set()
                await Upkeep(ours).poll()
                assert follower.woken.is_set()
            assert (await ours.room(table.id)).table.seq == 1

    asyncio.run(scenario())


def test_a_timer_fires_once_when_two_processes_take_it_over(database):
    async def scenario():
        async with opened(database) as one, opened(database) as other:
            table = await one.create(terms("dames", timer=500))
            late = replace(table, seq=1, since=time.time() - 600)
            await one.database.write(table.id, *rows.append(late, None, None, late.since, 0))
            both = [Computers(parlour, Thinkers(1)) for parlour in (one, other)]
            await asyncio.gather(*(computers.take_overdue() for computers in both))
            for parlour in (one, other):
                acted = await after_an_event(parlour, table)
                assert [seat.stand_in for seat in acted.terms.seats] == [True, False]
            assert [event.by for event in (await one.record(table.id)).events] == ["timer"]
            await asyncio.gather(*(computers.close() for computers in both))

    asyncio.run(scenario())


def test_a_failing_bot_stalls_no_table(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(type(catalog.game("dames")), "bot", lambda *_: 1 / 0)

    async def scenario():
        async with opened(str(tmp_path / "db")) as parlour:
            computers = Computers(parlour, Thinkers(1))
            table = await parlour.create(terms("dames", (Seat(bot=5), ANNA)))
            assert (await after_an_event(parlour, table)).replay.turn == 1
            await computers.close()

    asyncio.run(scenario())
    assert "A dames bot failed" in caplog.text


def test_bots_think_less_when_many_wait():
    async def scenario():
        thinkers, all_waiting = Thinkers(1), threading.Event()
        assert await thinkers.think(lambda seconds: seconds) is None
        first = thinkers.think(lambda _: all_waiting.wait())
        crowd = asyncio.gather(first, *(thinkers.think(lambda s: s) for _ in range(49)))
        await asyncio.sleep(0)
        all_waiting.set()
        assert 1 / 50 <= (await crowd)[1] <= 1 / 49

    asyncio.run(scenario())
