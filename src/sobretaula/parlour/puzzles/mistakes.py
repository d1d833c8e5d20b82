"""The faults that a review finds, as puzzles. They are stored with the review, for every seat."""

from collections.abc import Iterator
from typing import NamedTuple

from sobretaula.core.record import Record
from sobretaula.parlour.puzzles.puzzle import Puzzle
from sobretaula.parlour.reviews.judge import Review
from sobretaula.parlour.reviews.judge.grades import FAULTS


class Mistake(NamedTuple):
    """It is stored as a JSON list, so fields are only added, last and with a default."""

    #: The move's number among the record's events.
    event: int
    seat: int
    loss: float
    played: str
    #: The moves that would have been no fault, best first.
    sound: list[str]


def mistakes_in(judged: Review, record: Record) -> Iterator[Mistake]:
    """People's, and not the computers'."""
    for moment in judged.moments:
        choice = moment.choice
        if choice and choice.grade in FAULTS and record.players[moment.seat].bot is None:
            sound = [move for move, grade in choice.grades.items() if grade not in FAULTS]
            yield Mistake(moment.step.before.events, moment.seat, choice.loss, choice.played, sound)


def id_of(table_id: str, mistake: Mistake) -> str:
    """A record is only appended to, so this outlasts another review of the game."""
    return f"{table_id}-{mistake.event}"


def table_of(puzzle_id: str) -> str:
    return puzzle_id.rpartition("-")[0]


def as_puzzle(table_id: str, record: Record, mistake: Mistake) -> Puzzle:
    return Puzzle(
        id=id_of(table_id, mistake),
        record=record.model_copy(update={"events": record.events[: mistake.event]}),
        line=(mistake.sound[0],),
        table=table_id,
        played=mistake.played,
        sound=tuple(mistake.sound),
    )
