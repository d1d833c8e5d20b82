"""The parlour's own workings, in this process and on both databases."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import pytest

from sobretaula import catalog
from sobretaula.core.errors import NotFoundError, UnavailableError
from sobretaula.core.record import Record
from sobretaula.core.replay import replay
from sobretaula.parlour.calls import Call, Reading
from sobretaula.parlour.context import Parlour
from sobretaula.parlour.live import upkeep
from sobretaula.parlour.settings import Settings
from sobretaula.parlour.storage import opening, parlour_row
from sobretaula.parlour.storage.database import Database
from sobretaula.parlour.tables import changes, laying
from sobretaula.parlour.tables import views as table_views
from sobretaula.parlour.tables.inputs import NewTable
from sobretaula.parlour.thinking.thinker import InlineThinker
from sobretaula.server.notices import NoticeListener


def throw(table, visitor):
    return table.with_throw("person", visitor.situation)


def move(table, visitor):
    return table.with_move(table.replay.moves()[0], "person", visitor.situation)


@asynccontextmanager
async def opened(url, capacity=100, listens=False):
    database = Database(opening.open_engine(opening.locate(url)))
    settings, listener = (
        Settings(capacity=capacity, bot_pause=0),
        listens and NoticeListener(database),
    )
    parlour = Parlour(database, InlineThinker(), settings, listener=listener or None)
    try:
        await parlour.start()
        yield parlour
    finally:
        await parlour.close()


async def lay(parlour, game="parxis", **more):
    new = NewTable(game=game, seats=[{"name": "Anna"}, {"name": "Pere"}], **more)
    return (await laying.create(Call(parlour), new))["id"]


async def change(parlour, table_id, edit):
    await changes.change(Call(parlour), table_id, edit)
    return await parlour.tables.get(table_id)


async def events(parlour, table_id):
    return (await parlour.tables.record(Reading(parlour), table_id)).events


async def followed(parlour, table_id):
    """An event that is set whenever the table's followers are woken."""
    woken = asyncio.Event()
    (await parlour.tables.room(table_id)).waiting.add(woken.set)
    return woken


def test_an_idle_table_leaves_memory_and_comes_back_whole(database):
    async def scenario():
        async with opened(database, capacity=2) as parlour:
            idle, watched = await lay(parlour), await lay(parlour)
            before = table_views.play(await change(parlour, idle, throw))
            with pytest.raises(UnavailableError, match="full"):
                await lay(parlour)
            await followed(parlour, watched)
            await upkeep.drop_idle(parlour.tables, idle=0)
            assert list(parlour.tables.rooms) == [watched]
            await lay(parlour)
            assert table_views.play(await parlour.tables.get(idle)) == before

    asyncio.run(scenario())


def test_only_tables_that_nobody_played_at_expire(database):
    async def scenario():
        async with opened(database) as parlour:
            played, unplayed = await lay(parlour), await lay(parlour)
            await change(parlour, played, throw)
            await parlour.tidy()
            assert await events(parlour, unplayed) == ()
            await laying.expire(Call(parlour), seconds=-1)
            assert len(await events(parlour, played)) == 1
            with pytest.raises(NotFoundError):
                await events(parlour, unplayed)

    asyncio.run(scenario())


def test_a_write_that_loses_its_race_spoils_no_other_in_its_batch(database):
    async def scenario():
        async with opened(database) as ours, opened(database) as theirs:
            ids = [await lay(ours) for _ in range(7)]
            await change(theirs, ids[3], throw)
            once = lambda table, visitor: table if table.seq else throw(table, visitor)  # noqa: E731
            tables = await asyncio.gather(*(change(ours, each, once) for each in ids))
            assert [table.seq for table in tables] == [1] * 7
            assert [len(await events(ours, each)) for each in ids] == [1] * 7

    asyncio.run(scenario())


def test_a_change_and_its_effect_are_stored_together_or_not_at_all(database):
    async def scenario():
        async with opened(database) as ours, opened(database) as theirs:
            cause, effect = await lay(ours), await lay(ours)

            async def fill(transaction):
                for each in (cause, effect):
                    await transaction.change(
                        ours.tables, each, lambda t: t.on(replace(t.terms, hints=True))
                    )
                if not (await theirs.tables.get(effect)).seq:  # So that the first try loses a race.
                    await change(theirs, effect, throw)

            await Call(ours).commit(cause, fill)
            await upkeep.drop_idle(theirs.tables, idle=0)
            stored = [await theirs.tables.get(each) for each in (cause, effect)]
            assert [(table.seq, table.terms.hints) for table in stored] == [(1, True), (2, True)]

    asyncio.run(scenario())


def test_a_change_that_loses_many_races_is_stored_in_the_end(database):
    async def scenario():
        async with opened(database) as ours, opened(database) as theirs:
            table_id = await lay(ours)

            async def fill(transaction):
                mine = await transaction.change(ours.tables, table_id, replace)
                if mine.seq <= 15:
                    await change(theirs, table_id, lambda table, _: replace(table))

            await Call(ours).commit(table_id, fill)
            assert (await ours.tables.get(table_id)).seq == 16

    asyncio.run(scenario())


def test_the_slow_poll_finds_a_change_whose_notice_was_lost(database):
    async def scenario():
        async with opened(database) as ours, opened(database) as theirs:
            table_id = await lay(ours)
            woken = await followed(ours, table_id)
            await change(theirs, table_id, throw)
            assert not woken.is_set()
            await upkeep.poll(ours.tables)
            assert woken.is_set()
            assert (await ours.tables.room(table_id)).value.seq == 1

    asyncio.run(scenario())


def test_a_process_hears_only_of_the_tables_that_it_has_open_and_needs_no_read(postgres):
    async def scenario(database):
        async with opened(database, listens=True) as ours, opened(database) as theirs:
            heard = []
            hear = lambda topic, news: (heard.append(topic), ours.hub.hear(topic, news))  # noqa: E731
            other, table_id = await lay(theirs), await lay(theirs)
            woken = await followed(ours, table_id)
            listening = asyncio.create_task(ours.hub.listener.run(hear))
            await woken.wait()  # It has begun to listen.
            room = await ours.tables.room(table_id)
            woken.clear()
            for each in (other, table_id):
                made = await change(theirs, each, throw)
            await woken.wait()
            assert (table_id in heard, other in heard, room.stale) == (True, False, False)
            assert table_views.play(room.value) == table_views.play(made)
            listening.cancel()
            with suppress(asyncio.CancelledError):
                await listening

    asyncio.run(scenario(postgres.new_database()))


def test_a_clock_falls_once_when_two_processes_take_it_over(database):
    async def scenario():
        async with opened(database) as one, opened(database) as other:
            table_id = await lay(one, "dames", clock={"seconds": 500})
            for _ in range(2):
                await change(one, table_id, move)
            later = parlour_row.parlour.update().values(time=parlour_row.parlour.c.time + 600)
            await one.hub.database.transact(lambda connection: connection.execute(later))
            for parlour in (one, other):
                parlour.computers.start()
            await asyncio.gather(one.computers.keep_time(), other.computers.keep_time())
            await asyncio.gather(one.computers.rest(), other.computers.rest())
            kinds = [event.type for event in await events(one, table_id)]
            assert kinds == ["move", "move", "timeout"]

    asyncio.run(scenario())


@pytest.mark.parametrize("jump", [3600, -3600])
def test_the_parlours_time_leaves_out_an_outage_or_a_change_of_clock(database, jump):
    async def scenario():
        async with opened(database) as parlour:
            clock = parlour.hub.time
            before, began = clock.now(), time.monotonic()
            moved = parlour_row.parlour.update().values(ticked=parlour_row.parlour.c.ticked - jump)
            await parlour.hub.database.transact(lambda connection: connection.execute(moved))
            await clock.tick()
            assert abs(clock.now() - before) <= time.monotonic() - began + 2.5

    asyncio.run(scenario())


def test_a_game_that_reaches_the_limit_ends_with_a_result_that_replays(plain, monkeypatch):
    for module in ("table", "duties"):
        monkeypatch.setattr(f"sobretaula.parlour.tables.{module}.MAX_EVENTS", 6)
    record = Record.model_validate(plain.table("parxis", [1, 1]).record())
    ended = replay(catalog.game("parxis"), record, check_dice=True)
    assert (ended.events, ended.outcome.winners, ended.outcome.reason) == (7, (), "too_long")
