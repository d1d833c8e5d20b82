"""Acting for bots, stand-ins and the turn timer.

The process that stores a change sets an alarm for what it makes due. The due time is stored too,
so any process takes over what is overdue, and the unique seq lets only one of them act.
"""

import asyncio
import logging
import random
import time
from collections.abc import Callable
from typing import Any

from sobretaula.core.errors import NotFoundError, UnavailableError
from sobretaula.core.game import DRAW_AT_MOST
from sobretaula.core.record import Actor
from sobretaula.core.replay import Replay
from sobretaula.engines.thinking import Thinkers
from sobretaula.live.parlour import Parlour
from sobretaula.storage import rows
from sobretaula.table import offers, seating, timing
from sobretaula.table.table import Table

STAND_IN_LEVEL = 4

#: Seconds left to the process that set the alarm, before others take over.
_OVERDUE = 3.0
#: Pauses after a start before the timer acts, so that people can reconnect.
_RECONNECT = 10

log = logging.getLogger(__name__)


class Computers:
    def __init__(self, parlour: Parlour, thinkers: Thinkers) -> None:
        self._parlour = parlour
        self._thinkers = thinkers
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._acting: dict[str, asyncio.Task[None]] = {}
        self._started = time.time()
        parlour.on_stored.append(self._set_alarm)

    async def take_overdue(self) -> None:
        before = max(time.time() - _OVERDUE, self._started)
        for table_id in await self._parlour.database.read(lambda c: rows.due(c, before)):
            self._ring(table_id)

    async def close(self) -> None:
        self._parlour.on_stored.remove(self._set_alarm)
        for alarm in self._alarms.values():
            alarm.cancel()
        for task in self._acting.values():
            task.cancel()
        await asyncio.gather(*self._acting.values(), return_exceptions=True)

    def _due_at(self, table: Table) -> float | None:
        pause = self._parlour.pause
        due_at = timing.due_at(table, pause)
        if due_at is not None and due_at == timing.deadline(table, pause):
            return max(due_at, self._started + _RECONNECT * pause)
        return due_at

    def _set_alarm(self, table: Table) -> None:
        if alarm := self._alarms.pop(table.id, None):
            alarm.cancel()
        if (due_at := self._due_at(table)) is not None:
            delay, loop = max(due_at - time.time(), 0), asyncio.get_running_loop()
            self._alarms[table.id] = loop.call_later(delay, self._ring, table.id)

    def _ring(self, table_id: str) -> None:
        if alarm := self._alarms.pop(table_id, None):
            alarm.cancel()
        if table_id not in self._acting:
            self._acting[table_id] = asyncio.create_task(self._act_while_due(table_id))

    async def _act_while_due(self, table_id: str) -> None:
        try:
            room = await self._parlour.room(table_id, fresh=True)
            while (due_at := self._due_at(room.table)) is not None and due_at <= time.time():
                room = await self._parlour.change(table_id, await self._decide(room.table))
            self._set_alarm(room.table)
        except (NotFoundError, UnavailableError):
            pass  # The table is gone, or it will be found overdue when the database is back.
        except Exception:
            log.exception("The computer could not act at a table")
        finally:
            del self._acting[table_id]

    async def _decide(self, seen: Table) -> Callable[[Table], Table]:
        """The change that is due. It is dropped if the table moves on in the meantime."""
        act = await (self._answer(seen) if timing.computers_asked(seen) else self._take_turn(seen))
        return lambda table: act(table) if table.seq == seen.seq else table

    async def _answer(self, seen: Table) -> Callable[[Table], Table]:
        seat, replay = timing.computers_asked(seen)[0], seen.replay
        level = seen.terms.seats[seat].bot or STAND_IN_LEVEL
        chance = await self._think(replay, level, lambda bot: bot.evaluate(replay.state)[seat])
        answer = offers.accept if chance is not None and chance <= DRAW_AT_MOST else offers.decline
        return lambda table: answer(table, [seat])

    async def _take_turn(self, seen: Table) -> Callable[[Table], Table]:
        replay, seat = seen.replay, seen.terms.seats[seen.replay.turn]
        by: Actor = "bot" if seat.automatic else "timer"
        move = None if replay.dice_due else await self._choose(replay, seat.bot or STAND_IN_LEVEL)

        def act(table: Table) -> Table:
            if by == "timer":
                table = seating.set_stand_in(table, replay.turn, True)
            return table.with_throw(by) if move is None else table.with_move(move, by)

        return act

    async def _choose(self, replay: Replay, level: int) -> str:
        moves = replay.moves()
        if len(moves) == 1:
            return moves[0]
        move = await self._think(replay, level, lambda bot: str(bot.choose(replay.state)))
        # A poor move is better than a table that is stuck.
        return str(move) if move in moves else random.choice(moves)

    async def _think(self, replay: Replay, level: int, ask: Callable[[Any], Any]) -> Any:
        """What a bot says, or None if it fails."""

        def work(seconds: float | None) -> Any:
            replay.game.prepare(replay.rules)
            return ask(replay.game.bot(level, seconds))

        try:
            return await self._thinkers.think(work)
        except Exception:
            log.exception("A %s bot failed", replay.game.name)
            return None
