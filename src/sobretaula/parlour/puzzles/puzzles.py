"""Finding a puzzle, and keeping what people have tried."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress

from sqlalchemy import Connection

from sobretaula.core import tokens
from sobretaula.core.errors import NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour.puzzles import bank, levels, mistakes
from sobretaula.parlour.puzzles import rows as puzzle_rows
from sobretaula.parlour.puzzles.mistakes import Mistake
from sobretaula.parlour.puzzles.progress import Progress
from sobretaula.parlour.puzzles.puzzle import Puzzle
from sobretaula.parlour.reviews import rows as review_rows
from sobretaula.parlour.storage.database import RaceError
from sobretaula.parlour.tables.store import Parlour

#: How many of a person's latest tables give mistakes and results.
MOST_TABLES = 500


class Puzzles:
    def __init__(self, parlour: Parlour) -> None:
        self._parlour = parlour
        self._database = parlour.database

    async def find(self, puzzle_id: str) -> Puzzle:
        """Like its review, a mistake is open to anyone who has the link."""
        if puzzle := await asyncio.to_thread(bank.find, puzzle_id):
            return puzzle
        table_id = mistakes.table_of(puzzle_id)
        ids = [table_id] if tokens.is_id(table_id) else []
        stored = await self._database.read(lambda c: review_rows.mistakes(c, ids))
        for mistake in map(Mistake._make, stored.get(table_id, ())):
            if mistakes.id_of(table_id, mistake) == puzzle_id:
                return mistakes.as_puzzle(table_id, await self._parlour.record(table_id), mistake)
        raise NotFoundError(Message("puzzles.not_found"))

    async def progress(self, person: str | None) -> Progress:
        """A stranger has none. The bank has been read by the time that this returns."""
        await asyncio.to_thread(bank.collections)
        if person is None:
            return Progress()
        return await self._database.read(lambda c: self._progress(c, person))

    async def has_solved(self, person: str, puzzle: Puzzle) -> bool:
        tried = await self._database.read(lambda c: puzzle_rows.find(c, person, puzzle.id))
        return tried is not None and tried.solved

    async def note(self, person: str, puzzle: Puzzle, *, finished: bool, missed: bool) -> None:
        """A mistake stays unsolved until it is finished without a miss."""
        solved = finished and not (missed and puzzle.table)

        def save(connection: Connection) -> None:
            now = time.time()
            puzzle_rows.save(
                connection, person, puzzle_rows.Tried(puzzle.id, missed, solved, now, now)
            )

        try:
            await self._database.transact(save)
        except RaceError:  # Another device made the row first, or the person has been forgotten.
            with suppress(RaceError):
                await self._database.transact(save)

    def _progress(self, connection: Connection, person: str) -> Progress:
        tables = self._parlour.tables.rows.of_person(connection, person, MOST_TABLES)
        tables.sort(key=lambda table: -table.updated)
        stored = review_rows.mistakes(connection, [table.id for table in tables])
        own, results = [], defaultdict(list)
        for table in tables:
            seat = table.terms.own_seat(person)
            made = sorted(map(Mistake._make, stored.get(table.id, ())), key=lambda one: -one.loss)
            own += [mistakes.id_of(table.id, one) for one in made if one.seat == seat]
            if result := levels.result_of(table, person):
                results[table.terms.game].append(result)
        tried = {one.puzzle: one for one in puzzle_rows.of_person(connection, person)}
        return Progress(tried, own, results)
