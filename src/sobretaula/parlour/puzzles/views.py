"""Puzzles: what is asked about them, and how they are shown.

A worker process imports this module to judge an answer, so it needs no server.
"""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from sobretaula import catalog
from sobretaula.core.critic import Line
from sobretaula.core.record import Model, Player
from sobretaula.core.replay import Replay, replay
from sobretaula.locales import MessageJson
from sobretaula.parlour.api.fields import RequestId
from sobretaula.parlour.frames import Frame, frame
from sobretaula.parlour.puzzles.puzzle import Puzzle, Theme, Verdict, judge
from sobretaula.parlour.reviews.views import LineStep, played_out
from sobretaula.parlour.studies.positions import imagine
from sobretaula.parlour.tables.actions import MoveText


class PuzzlePlace(Model):
    #: How many of the solver's moves have been found already.
    found: Annotated[StrictInt, Field(ge=0)] = 0
    id: RequestId | None = None


class PuzzleAttempt(PuzzlePlace):
    move: MoveText
    #: Since the puzzle was opened, a wrong move has been played or an answer has been shown.
    missed: StrictBool = False


class PuzzleView(TypedDict):
    id: str
    game: str
    seats: Sequence[Player]
    frame: Frame
    #: How many moves the solver makes.
    length: int
    #: Whether it is today's, and whether the caller has solved it before.
    daily: bool
    solved: bool
    # Of a puzzle that ships.
    preset: str | None
    theme: Theme | None
    grade: int | None
    # Of a mistake: its table, and the move that was played there.
    table: str | None
    played: str | None


class JudgedAttempt(TypedDict):
    verdict: Verdict
    #: The move, and then the reply to a right one or the play that a wrong one allows.
    line: list[LineStep]
    reason: MessageJson | None


class PuzzleAnswer(TypedDict):
    move: str


def view(puzzle: Puzzle, daily: bool, solved: bool) -> PuzzleView:
    return {
        "id": puzzle.id,
        "game": puzzle.record.game,
        "seats": puzzle.record.players,
        "frame": frame(reached(puzzle)),
        "length": puzzle.length,
        "daily": daily,
        "solved": solved,
        "preset": puzzle.record.rules.get("preset"),
        "theme": puzzle.theme,
        "grade": puzzle.grade,
        "table": puzzle.table,
        "played": puzzle.played,
    }


def judged(puzzle: Puzzle, attempt: PuzzleAttempt) -> JudgedAttempt:
    """A move that the rules refuse is no answer, and raises."""
    puzzle.answer(attempt.found)
    game = reached(puzzle, puzzle.line[: 2 * attempt.found])
    move = game.spell(attempt.move)
    verdict, line, reason = judge(puzzle, attempt.found, game, move)
    return {
        "verdict": verdict,
        "line": list(played_out(game, (move, *line))),
        "reason": reason.to_json() if reason else None,
    }


def reached(puzzle: Puzzle, line: Line = ()) -> Replay:
    """The game at the puzzle, or after some of its line."""
    game = replay(catalog.game(puzzle.record.game), puzzle.record)
    for action in (*puzzle.steps, *line):
        game = imagine(game, action).after
    return game
