"""Doing each table's duties when they fall due: for bots, stand-ins, timers and clocks.

The process that stores a change sets an alarm for what it makes due. The due time is stored too,
so any process takes over what is overdue, and the unique seq lets only one of them act. What waits
for a person to be there is not stored: the process that sees them sets the alarm.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from sobretaula.core.errors import NotFoundError, UnavailableError
from sobretaula.core.game import DRAW_AT_MOST
from sobretaula.core.record import Actor, Timeout, TooLong
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.tables import offers, seating
from sobretaula.parlour.tables import rows as table_rows
from sobretaula.parlour.tables.duties import Duty, may_have_duty, next_duty
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.store import Parlour
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.thinking.thinker import Thinker

STAND_IN_LEVEL = 4

#: Seconds left to the process that stored a change, before others take over.
_OVERDUE = 3.0
_RETRY_SECONDS = 1.0

Edit: TypeAlias = Callable[[Table, Situation], Table]

log = logging.getLogger(__name__)


class Computers:
    def __init__(self, parlour: Parlour, engines: Thinker) -> None:
        self._parlour = parlour
        self._time = parlour.hub.time
        self._engines = engines
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._acting: dict[str, asyncio.Task[None]] = {}
        parlour.tables.watchers.append(self._set_alarm)

    async def keep_time(self) -> None:
        """Let the parlour's time pass if anything waits on it, and take over what is overdue."""
        database = self._parlour.database
        first = await database.read(table_rows.first_due)
        if first is not None or self._parlour.hub.in_use:
            await self._time.tick()
        before = self._time.now() - (_OVERDUE if database.shared else 0)
        if first is not None and first <= before:
            for table_id in await database.read(lambda c: table_rows.due(c, before)):
                self._ring(table_id)

    async def do_duties(self, table_id: str) -> None:
        """Do all that is due at a table now, and set its alarm for what is due later."""
        await self._time.catch_up()
        room = await self._parlour.tables.room(table_id, fresh=True)
        while duty := _due(room.value, self._parlour.situation(room)):
            seen = room.value
            edit = await self._prepare(seen, duty)
            room = await self._parlour.change(table_id, partial(_if_still, seen, duty, edit))
        self._set_alarm(room, True)

    async def close(self) -> None:
        self._parlour.tables.watchers.remove(self._set_alarm)
        for task in self._acting.values():
            task.cancel()
        await asyncio.gather(*self._acting.values(), return_exceptions=True)
        for alarm in self._alarms.values():
            alarm.cancel()

    def _set_alarm(self, room: Room[Table], ours: bool) -> None:
        table = room.value
        if not may_have_duty(table):
            self._ring_in(table.id, None)
            return
        situation = self._parlour.situation(room)
        duty = next_duty(table, situation)
        # A bot is left to the process that gave it the turn, or two would think for it.
        if duty and not ours and table.terms.seats[duty.seat].bot:
            return
        self._ring_in(table.id, duty and duty.at - situation.now)

    def _ring_in(self, table_id: str, seconds: float | None) -> None:
        if alarm := self._alarms.pop(table_id, None):
            alarm.cancel()
        if seconds is not None:
            loop = asyncio.get_running_loop()
            self._alarms[table_id] = loop.call_later(max(seconds, 0), self._ring, table_id)

    def _ring(self, table_id: str) -> None:
        self._ring_in(table_id, None)
        if table_id not in self._acting:
            self._acting[table_id] = asyncio.create_task(self._answer_alarm(table_id))

    async def _answer_alarm(self, table_id: str) -> None:
        try:
            await self.do_duties(table_id)
        except NotFoundError:
            pass
        except UnavailableError:
            self._ring_in(table_id, _RETRY_SECONDS)
        except Exception:
            log.exception("The computer could not act at a table")
        finally:
            del self._acting[table_id]

    async def _prepare(self, seen: Table, duty: Duty) -> Edit:
        """Do the thinking that a duty needs, and give the change that carries it out."""
        seat, replay = duty.seat, seen.replay
        level = seen.terms.seats[seat].bot or STAND_IN_LEVEL
        match duty.kind:
            case "too_long":
                return lambda table, now: table.with_event(TooLong(seat=seat, by="timer"), now)
            case "timeout":
                return lambda table, now: table.with_event(Timeout(seat=seat, by="timer"), now)
            case "give_back":
                return lambda table, _: seating.set_stand_in(table, seat, False)
            case "answer_draw":
                chance = await self._engines.chance(replay, level, seat)
                if chance is not None and chance <= DRAW_AT_MOST:
                    return lambda table, now: offers.accept(table, [seat], None, now)
                return lambda table, _: offers.decline(table, [seat], None)
        move = None if replay.dice_due else await self._engines.choose(replay, level)
        return partial(_take_turn, "timer" if duty.kind == "timer" else "bot", move)


def _due(table: Table, situation: Situation) -> Duty | None:
    duty = next_duty(table, situation)
    return duty if duty and duty.at <= situation.now else None


def _if_still(seen: Table, duty: Duty, edit: Edit, table: Table, situation: Situation) -> Table:
    """While the computer thought, the table may have moved on, or its people come or gone."""
    due = _due(table, situation)
    same = table.seq == seen.seq and due is not None and due[1:] == duty[1:]
    return edit(table, situation) if same else table


def _take_turn(by: Actor, move: str | None, table: Table, situation: Situation) -> Table:
    turn = table.replay.turn
    if by == "timer" and turn not in situation.connected:
        table = seating.set_stand_in(table, turn, True, missed=True)
    return table.with_throw(by, situation) if move is None else table.with_move(move, by, situation)
