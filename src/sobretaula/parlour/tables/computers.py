"""Doing each table's duties when they fall due: for bots, stand-ins, timers and clocks.

The process that stores a change sets an alarm for what it makes due. The due time is stored too,
so any process takes over what is overdue, and the unique seq lets only one of them act. What waits
for a person to be there is not stored: the process that sees them sets the alarm.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from sobretaula.core.errors import NotFoundError, UnavailableError
from sobretaula.core.game import DRAW_AT_MOST
from sobretaula.core.record import Actor, Timeout, TooLong
from sobretaula.parlour.calls import Call, Reading
from sobretaula.parlour.people.directory import STRANGER
from sobretaula.parlour.tables import changes, offers, seating
from sobretaula.parlour.tables import rows as table_rows
from sobretaula.parlour.tables.duties import Duty, may_have_duty, next_duty
from sobretaula.parlour.tables.rights import Visitor
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import Table

if TYPE_CHECKING:
    from sobretaula.parlour.context import Parlour

STAND_IN_LEVEL = 4

#: Seconds left to the process that stored a change, before others take over.
_OVERDUE = 3.0
_RETRY_SECONDS = 1.0

Edit: TypeAlias = Callable[[Table, Situation], Table]

log = logging.getLogger(__name__)


class Computers:
    """They do nothing until `start`."""

    def __init__(self, parlour: "Parlour") -> None:
        self._parlour = parlour
        self._time = parlour.hub.time
        self._working, self._gaps = False, 0
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._acting: dict[str, asyncio.Task[None]] = {}
        #: The tables to look at, each with whether this process is to think for its bots.
        self._wanted: dict[str, bool] = {}

    def start(self) -> None:
        self._working = True

    async def keep_time(self) -> None:
        """Let the parlour's time pass if anything waits on it, and take over what is overdue."""
        database, tables = self._parlour.hub.database, self._parlour.tables
        first = await database.read(table_rows.first_due)
        if first is not None or tables.rooms:
            await self._time.tick()
        if self._gaps != self._time.gaps:  # Pages must correct their clocks.
            self._gaps = self._time.gaps
            for room in tables.rooms.values():
                if room.value.clocks or room.value.terms.timer:
                    tables.changed(room)
        before = self._time.now() - (_OVERDUE if database.shared else 0)
        if first is not None and first <= before:
            for table_id in await database.read(lambda c: table_rows.due(c, before)):
                self._want(table_id, True)

    def look_at(self, table: Table, *, ours: bool) -> None:
        """A table or its company has changed; with `ours`, by a commit of this process."""
        if may_have_duty(table):
            self._want(table.id, ours)

    async def rest(self) -> None:
        """Wait until all that is due has been done."""
        while self._acting:
            await asyncio.wait(self._acting.values())

    async def close(self) -> None:
        self._working = False
        for task in self._acting.values():
            task.cancel()
        await asyncio.gather(*self._acting.values(), return_exceptions=True)
        for alarm in self._alarms.values():
            alarm.cancel()

    def _want(self, table_id: str, for_bots: bool) -> None:
        if self._working:
            self._wanted[table_id] = for_bots or self._wanted.get(table_id, False)
            if table_id not in self._acting:
                self._acting[table_id] = asyncio.create_task(self._attend(table_id))

    def _set_alarm(self, table_id: str, seconds: float) -> None:
        def ring() -> None:
            del self._alarms[table_id]
            self._want(table_id, True)

        if alarm := self._alarms.get(table_id):
            alarm.cancel()
        self._alarms[table_id] = asyncio.get_running_loop().call_later(seconds, ring)

    async def _attend(self, table_id: str) -> None:
        try:
            while table_id in self._wanted:
                await self._do_next_duty(table_id, for_bots=self._wanted.pop(table_id))
        except NotFoundError:
            pass
        except UnavailableError:
            self._set_alarm(table_id, _RETRY_SECONDS)
        except Exception:
            log.exception("The computer could not act at a table")
        finally:
            self._wanted.pop(table_id, None)
            del self._acting[table_id]

    async def _do_next_duty(self, table_id: str, *, for_bots: bool) -> None:
        """Or set the table's alarm, if it is not yet due."""
        await self._time.catch_up()
        table, visitor = await self._parlour.tables.visit(
            Reading(self._parlour), table_id, STRANGER
        )
        duty, now = next_duty(table, visitor.situation), visitor.situation.now
        # A bot is left to the process that gave it the turn, or two would think for it.
        if duty is None or (table.terms.seats[duty.seat].bot and not for_bots):
            return
        if duty.at > now:
            self._set_alarm(table_id, duty.at - now)
            return
        edit = partial(_if_still, table, duty, await self._prepare(table, duty))
        await changes.change(Call(self._parlour), table_id, edit)
        self._wanted[table_id] = True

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
            case "start_clock":
                return lambda table, _: table.with_clock_going(seat)
            case "answer_draw":
                chance = await self._parlour.thinker.chance(replay, level, seat)
                if chance is not None and chance <= DRAW_AT_MOST:
                    return lambda table, now: offers.accept(table, [seat], None, now)
                return lambda table, _: offers.decline(table, [seat], None)
        move = None if replay.dice_due else await self._parlour.thinker.choose(replay, level)
        return partial(_take_turn, "timer" if duty.kind == "timer" else "bot", move)


def _if_still(seen: Table, duty: Duty, edit: Edit, table: Table, visitor: Visitor) -> Table:
    """While the computer thought, the table may have moved on, or its people come or gone."""
    due, situation = next_duty(table, visitor.situation), visitor.situation
    same = due is not None and due.at <= situation.now and due[1:] == duty[1:]
    return edit(table, situation) if same and table.seq == seen.seq else table


def _take_turn(by: Actor, move: str | None, table: Table, situation: Situation) -> Table:
    turn = table.replay.turn
    if by == "timer" and turn not in situation.connected:
        table = seating.set_stand_in(table, turn, True, missed=True)
    return table.with_throw(by, situation) if move is None else table.with_move(move, by, situation)
