"""The parlour's own workings, in this process and on both databases."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import pytest

from sobretaula import catalog
from sobretaula.core.errors import NotFoundError, UnavailableError
from sobretaula.core.game import Setup
from sobretaula.core.record import Record, TimeControl
from sobretaula.core.replay import replay
from sobretaula.parlour.live import upkeep
from sobretaula.parlour.live.hub import Hub
from sobretaula.parlour.live.room import Follower
from sobretaula.parlour.storage import opening, parlour_row
from sobretaula.parlour.storage.database import Database
from sobretaula.parlour.tables import views as table_views
from sobretaula.parlour.tables.computers import Computers
from sobretaula.parlour.tables.store import Parlour
from sobretaula.parlour.tables.terms import Seat, Terms
from sobretaula.server.workers import Workers

ANNA = Seat(name="Anna", holder="a")


def terms(game="parxis", seats=(ANNA, ANNA), **more):
    return Terms(game=game, rules={}, start=Setup(), seats=seats, host="a", **more)


def throw(table, situation):
    return table.with_throw("person", situation)


def move(table, situation):
    return table.with_move(table.replay.moves()[0], "person", situation)


@asynccontextmanager
async def opened(database, capacity=100):
    hub = Hub(Database(opening.open_engine(opening.locate(database))), pause=0)
    try:
        await hub.start()
        yield Parlour(hub, capacity)
    finally:
        await hub.database.close()


@asynccontextmanager
async def computers_of(parlour):
    engines = Workers()
    computers = Computers(parlour, engines)
    try:
        yield computers
    finally:
        await computers.close()
        await engines.close()


async def followed(parlour, table):
    """An event that is set whenever the table's followers are woken."""
    woken = asyncio.Event()
    (await parlour.tables.room(table.id)).followers.add(Follower(woken.set))
    return woken


async def ended(parlour, table):
    while not (table := await parlour.table(table.id)).replay.outcome:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    return table


def test_an_idle_table_leaves_memory_and_comes_back_whole(database):
    async def scenario():
        async with opened(database, capacity=2) as parlour:
            idle, watched = await parlour.create(terms()), await parlour.create(terms())
            before = table_views.play((await parlour.change(idle.id, throw)).value)
            with pytest.raises(UnavailableError, match="full"):
                await parlour.create(terms())
            await followed(parlour, watched)
            await upkeep.drop_idle(parlour.tables, idle=0)
            assert list(parlour.tables.rooms) == [watched.id]
            await parlour.create(terms())
            assert table_views.play(await parlour.table(idle.id)) == before

    asyncio.run(scenario())


def test_only_tables_that_nobody_played_at_expire(database):
    async def scenario():
        async with opened(database) as parlour:
            played, unplayed = await parlour.create(terms()), await parlour.create(terms())
            await parlour.change(played.id, throw)
            await parlour.expire()
            await parlour.record(unplayed.id)
            await parlour.expire(seconds=-1)
            assert len((await parlour.record(played.id)).events) == 1
            with pytest.raises(NotFoundError):
                await parlour.record(unplayed.id)

    asyncio.run(scenario())


def test_a_write_that_loses_its_race_spoils_no_other_in_its_batch(database):
    async def scenario():
        async with opened(database) as ours, opened(database) as theirs:
            tables = [await ours.create(terms()) for _ in range(7)]
            await theirs.change(tables[3].id, throw)
            once = lambda table, now: table if table.seq else throw(table, now)  # noqa: E731
            rooms = await asyncio.gather(*(ours.change(table.id, once) for table in tables))
            assert [room.value.seq for room in rooms] == [1] * 7
            assert [len((await ours.record(table.id)).events) for table in tables] == [1] * 7

    asyncio.run(scenario())


def test_a_change_and_its_consequence_are_stored_together_or_not_at_all(database):
    async def scenario():
        async with opened(database) as ours, opened(database) as theirs:
            cause, effect = await ours.create(terms()), await ours.create(terms())

            async def with_hints(before, after, commit):
                if after.id == cause.id:
                    await commit.change(
                        ours.tables, effect.id, lambda t: t.on(replace(t.terms, hints=True))
                    )

            ours.tables.consequences.append(with_hints)
            await theirs.change(effect.id, throw)  # So that the first try loses a race.
            await ours.change(cause.id, throw)
            await upkeep.drop_idle(theirs.tables, idle=0)
            stored = [await theirs.table(table.id) for table in (cause, effect)]
            assert [(table.seq, table.terms.hints) for table in stored] == [(1, False), (2, True)]

    asyncio.run(scenario())


def test_the_slow_poll_finds_a_change_whose_notice_was_lost(database):
    async def scenario():
        async with opened(database) as ours, opened(database) as theirs:
            table = await ours.create(terms())
            woken = await followed(ours, table)
            await theirs.change(table.id, throw)
            assert not woken.is_set()
            await upkeep.poll(ours.tables)
            assert woken.is_set()
            assert (await ours.tables.room(table.id)).value.seq == 1

    asyncio.run(scenario())


def test_a_process_hears_only_of_the_tables_that_it_has_open_and_needs_no_read(postgres):
    async def scenario(database):
        async with opened(database) as ours, opened(database) as theirs:
            listener, heard = ours.hub.listener, []
            tell = listener._heard
            listener._heard = lambda topic, news: (heard.append(topic), tell(topic, news))
            listening = asyncio.create_task(listener.run())
            other, table = await theirs.create(terms()), await theirs.create(terms())
            woken = await followed(ours, table)
            await woken.wait()  # It has begun to listen.
            room = await ours.tables.room(table.id)
            woken.clear()
            for each in (other, table):
                made = (await theirs.change(each.id, throw)).value
            await woken.wait()
            assert (set(heard), room.stale) == ({table.id}, False)
            assert table_views.play(room.value) == table_views.play(made)
            listening.cancel()
            with suppress(asyncio.CancelledError):
                await listening

    asyncio.run(scenario(postgres.new_database()))


def test_a_clock_falls_once_when_two_processes_take_it_over(database):
    async def scenario():
        async with opened(database) as one, opened(database) as other:
            table = await one.create(terms("dames", clock=TimeControl(seconds=500)))
            for _ in range(2):
                await one.change(table.id, move)
            later = parlour_row.parlour.update().values(time=parlour_row.parlour.c.time + 600)
            await one.database.transact(lambda connection: connection.execute(later))
            async with computers_of(one) as first, computers_of(other) as second:
                await asyncio.gather(first.keep_time(), second.keep_time())
                await asyncio.gather(first.do_duties(table.id), second.do_duties(table.id))
            events = (await one.record(table.id)).events
            assert [event.type for event in events] == ["move", "move", "timeout"]

    asyncio.run(scenario())


@pytest.mark.parametrize("jump", [3600, -3600])
def test_the_parlours_time_leaves_out_an_outage_or_a_change_of_clock(database, monkeypatch, jump):
    async def scenario():
        async with opened(database) as parlour:
            clock, reading = parlour.hub.time, parlour_row._reading
            before, began = clock.now(), time.monotonic()
            monkeypatch.setattr(parlour_row, "_reading", lambda c: reading(c) + jump)
            await clock.tick()
            assert abs(clock.now() - before) <= time.monotonic() - began + 2.5

    asyncio.run(scenario())


def test_a_game_that_reaches_the_limit_ends_with_a_result_that_replays(tmp_path, monkeypatch):
    for module in ("table", "duties"):
        monkeypatch.setattr(f"sobretaula.parlour.tables.{module}.MAX_EVENTS", 6)

    async def scenario():
        async with opened(str(tmp_path / "db")) as parlour, computers_of(parlour):
            table = await parlour.create(terms("parxis", (Seat(bot=1), Seat(bot=1))))
            await ended(parlour, table)
            return (await parlour.record(table.id)).to_json().encode()

    ended_game = replay(
        catalog.game("parxis"), Record.from_json(asyncio.run(scenario())), check_dice=True
    )
    assert (ended_game.events, ended_game.outcome.winners) == (7, ())
    assert ended_game.outcome.reason == "too_long"
