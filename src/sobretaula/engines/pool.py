"""Runs thinking away from the event loop."""

import logging
import random
from collections.abc import Callable
from typing import Any, TypeVar

from sobretaula.core.replay import Replay
from sobretaula.engines.thinking import Thinkers

T = TypeVar("T")

log = logging.getLogger(__name__)


class Engines:
    def __init__(self) -> None:
        self._thinkers = Thinkers()

    @property
    def waiting(self) -> int:
        """Jobs that are queued or running."""
        return self._thinkers.waiting

    @property
    def thoughts(self) -> int:
        """Jobs done."""
        return self._thinkers.thoughts

    @property
    def seconds(self) -> float:
        """The time that they took."""
        return self._thinkers.seconds

    async def choose(self, replay: Replay, level: int) -> str:
        """A bot's move. It is a legal one even if the bot fails."""
        moves = replay.moves()
        if len(moves) == 1:
            return moves[0]
        move = await self._ask(replay, level, lambda bot: str(bot.choose(replay.state)))
        return str(move) if move in moves else random.choice(moves)

    async def chance(self, replay: Replay, level: int, seat: int) -> float | None:
        """A seat's chance as a bot sees it, or None if the bot fails."""
        found = await self._ask(replay, level, lambda bot: bot.evaluate(replay.state)[seat])
        return None if found is None else float(found)

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        """Call an importable function with picklable arguments."""
        return await self._thinkers.think(lambda _: function(*args))

    async def close(self) -> None:
        self._thinkers.close()

    async def _ask(self, replay: Replay, level: int, ask: Callable[[Any], Any]) -> Any:
        def work(seconds: float | None) -> Any:
            replay.game.prepare(replay.rules)
            return ask(replay.game.bot(level, seconds))

        try:
            return await self._thinkers.think(work)
        except Exception:
            log.exception("A %s bot failed", replay.game.name)
            return None
