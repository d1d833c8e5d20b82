"""The puzzles that each person has tried. A row only moves forward, so order does not matter."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from sobretaula.parlour.storage.schema import puzzles_tried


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


def save(connection: Connection, person: str, tried: Tried) -> None:
    """What is solved stays as it is."""
    if find(connection, person, tried.puzzle) is None:
        connection.execute(puzzles_tried.insert().values(person=person, **tried._asdict()))
        return
    changes = {"solved": tried.solved, "last_at": tried.last_at}
    if tried.missed:
        changes["missed"] = True
    unsolved = puzzles_tried.update().filter_by(person=person, puzzle=tried.puzzle, solved=False)
    connection.execute(unsolved.values(changes))


def merge(connection: Connection, old: str, new: str) -> None:
    for tried in of_person(connection, old):
        save(connection, new, tried)
