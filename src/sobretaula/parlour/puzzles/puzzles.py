"""Finding a puzzle, and keeping what people have tried."""

from collections import defaultdict

from sobretaula.core import tokens
from sobretaula.core.errors import NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.puzzles import bank, levels, mistakes
from sobretaula.parlour.puzzles import rows as puzzle_rows
from sobretaula.parlour.puzzles.mistakes import Mistake
from sobretaula.parlour.puzzles.progress import Progress
from sobretaula.parlour.puzzles.puzzle import Puzzle
from sobretaula.parlour.puzzles.rows import Tried
from sobretaula.parlour.reviews import rows as review_rows

#: How many of a person's latest tables give mistakes and results.
MOST_TABLES = 500


async def find(source: Source, puzzle_id: str) -> Puzzle:
    """Like its review, a mistake is open to anyone who has the link."""
    if puzzle := bank.find(puzzle_id):
        return puzzle
    table_id = mistakes.table_of(puzzle_id)
    ids = [table_id] if tokens.is_id(table_id) else []
    stored = await source.query(lambda c: review_rows.mistakes(c, ids))
    for mistake in map(Mistake._make, stored.get(table_id, ())):
        if mistakes.id_of(table_id, mistake) == puzzle_id:
            record = await source.parlour.tables.record(source, table_id)
            return mistakes.as_puzzle(table_id, record, mistake)
    raise NotFoundError(Message("puzzles.not_found"))


async def progress(source: Source, person: str | None) -> Progress:
    """A stranger has none."""
    if person is None:
        return Progress()
    tables = await source.query(lambda c: source.parlour.tables.rows.listed(c, person, MOST_TABLES))
    tables.sort(key=lambda table: -table.updated)
    stored = await source.query(lambda c: review_rows.mistakes(c, [table.id for table in tables]))
    own, results = [], defaultdict(list)
    for table in tables:
        seats = (n for n, seat in enumerate(table.terms.seats) if seat.person == person)
        if (seat := next(seats, None)) is None:
            continue
        made = sorted(map(Mistake._make, stored.get(table.id, ())), key=lambda one: -one.loss)
        own += [mistakes.id_of(table.id, one) for one in made if one.seat == seat]
        if result := levels.result_of(table, seat):
            results[table.terms.game].append(result)
    tried = await source.query(lambda c: puzzle_rows.of_person(c, person))
    return Progress({one.puzzle: one for one in tried}, own, results)


async def has_solved(source: Source, person: str | None, puzzle: Puzzle) -> bool:
    tried = await source.query(lambda c: puzzle_rows.find(c, person or "", puzzle.id))
    return tried is not None and tried.solved


async def note(call: Call, puzzle: Puzzle, *, finished: bool, missed: bool) -> None:
    """A mistake stays unsolved until it is finished without a miss."""
    person, solved = call.caller.person or "", finished and not (missed and puzzle.table)

    async def fill(transaction: Transaction) -> None:
        had = await transaction.query(lambda c: puzzle_rows.find(c, person, puzzle.id))
        if (await transaction.person(person)).has_device:  # Or else they have just been forgotten.
            tried = Tried(puzzle.id, missed, solved, transaction.now, transaction.now)
            transaction.add(puzzle_rows.saved(person, had, tried))

    if person:
        await call.commit(person, fill)
