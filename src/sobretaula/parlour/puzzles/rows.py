"""The puzzles that each person has tried. A row only moves forward, so order does not matter."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from sobretaula.parlour.storage.database import Statement
from sobretaula.parlour.storage.schema import puzzles_tried

_INSERT = puzzles_tried.insert()
_UPDATE_UNSOLVED = puzzles_tried.update().filter_by(
    person=bindparam("whose"), puzzle=bindparam("this"), solved=False
)


class Tried(NamedTuple):
    puzzle: str
    #: A wrong move was played, or the answer was shown, before it was solved.
    missed: bool
    solved: bool
    first_at: float
    last_at: float


def of_person(connection: Connection, person: str) -> list[Tried]:
    """In the order in which they were first tried."""
    query = select(*puzzles_tried.c[Tried._fields]).filter_by(person=person)
    return [Tried(*row) for row in connection.execute(query.order_by("first_at", "puzzle"))]


def find(connection: Connection, person: str, puzzle: str) -> Tried | None:
    query = select(*puzzles_tried.c[Tried._fields]).filter_by(person=person, puzzle=puzzle)
    row = connection.execute(query).first()
    return None if row is None else Tried(*row)


def saved(person: str, had: Tried | None, tried: Tried) -> Statement:
    """What is solved stays as it is."""
    if had is None:
        return _INSERT, {"person": person} | tried._asdict()
    changes = {
        "solved": tried.solved,
        "last_at": tried.last_at,
        "missed": had.missed or tried.missed,
    }
    return _UPDATE_UNSOLVED, {"whose": person, "this": tried.puzzle} | changes


def merged(connection: Connection, old: str, new: str) -> list[Statement]:
    had = {tried.puzzle: tried for tried in of_person(connection, new)}
    return [saved(new, had.get(tried.puzzle), tried) for tried in of_person(connection, old)]
