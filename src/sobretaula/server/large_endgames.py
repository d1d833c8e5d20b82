"""Building the largest endgame tables for the owner, in a worker process of their own."""

import asyncio

from sobretaula import catalog
from sobretaula.core.errors import ConflictError, NotFoundError, SobretaulaError, quoted
from sobretaula.locales import Message
from sobretaula.parlour.thinking.thinker import Lane, Progress
from sobretaula.server.workers import Workers

PIECES = 6


class LargeEndgames:
    """One preset at a time. What a stopped build had done is on disk, for the next to go on."""

    def __init__(self) -> None:
        #: The preset that is being built, and the share that is done.
        self.building: str | None = None
        self.done = 0.0
        #: Why the last build failed, if it did.
        self.problem: Message | None = None
        self._task: asyncio.Task[None] | None = None
        self._switching = asyncio.Lock()

    def built(self) -> dict[str, bool]:
        """Whether each preset has them."""
        endgames = catalog.endgames()
        presets = catalog.game(endgames.game).presets
        return {name: endgames.pieces_built(rules) >= PIECES for name, rules in presets.items()}

    async def switch(self, preset: str, on: bool) -> None:
        async with self._switching:
            built = self.built()
            if preset not in built:
                raise NotFoundError(Message("parlour.endgames.no_preset", name=quoted(preset)))
            if not on and self.building == preset:
                await self.stop()
            elif on and not built[preset] and self.building != preset:
                if self.building:
                    raise ConflictError(Message("parlour.endgames.one_at_a_time"))
                self.building, self.done, self.problem = preset, 0.0, None
                self._task = asyncio.create_task(self._build(preset))

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        self.building = None

    async def _build(self, preset: str) -> None:
        workers = Workers()
        try:
            await workers.execute(Lane.TASKS, _job, (preset, PIECES), self._report)
        except SobretaulaError as error:
            self.problem = error.reason
        except OSError as error:
            self.problem = Message("parlour.endgames.failed", why=str(error))
        finally:
            await workers.close()
            self.building = None

    def _report(self, share: float) -> None:
        self.done = share


def _job(preset: str, pieces: int, report: Progress) -> None:
    endgames = catalog.endgames()
    rules = catalog.game(endgames.game).presets[preset]
    endgames.build(rules, pieces, lambda done, total: report(done / total))
