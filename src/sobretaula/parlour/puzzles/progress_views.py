"""How far a person has come with the puzzles, and what they might try next."""

from datetime import date

from typing_extensions import TypedDict

from sobretaula import catalog
from sobretaula.parlour.puzzles import bank
from sobretaula.parlour.puzzles.levels import Why
from sobretaula.parlour.puzzles.progress import Progress
from sobretaula.parlour.puzzles.puzzle import Puzzle


class DailyPuzzle(TypedDict):
    id: str
    game: str
    grade: int | None
    #: The server's date, as 2026-12-25.
    day: str
    solved: bool


class CollectionView(TypedDict):
    game: str
    preset: str | None
    total: int
    solved: int
    #: The grade that the person has reached, and the puzzle to try next.
    grade: int
    next: str


class MistakesView(TypedDict):
    due: int
    mended: int
    next: str | None


class SuggestedLevel(TypedDict):
    game: str
    level: int
    why: Why


class PuzzlesView(TypedDict):
    daily: DailyPuzzle
    collections: list[CollectionView]
    mistakes: MistakesView
    #: Only for the games in which there is something to go by.
    levels: list[SuggestedLevel]


class NextPuzzle(TypedDict):
    id: str | None


class TriedPuzzle(TypedDict):
    id: str
    missed: bool
    solved: bool
    #: Seconds since 1970.
    first_tried: float
    last_tried: float


class ExportedPuzzles(TypedDict):
    tried: list[TriedPuzzle]
    mistakes_due: list[str]


def overview(progress: Progress, day: date) -> PuzzlesView:
    daily = bank.of_the_day(day)
    return {
        "daily": {
            "id": daily.id,
            "game": daily.record.game,
            "grade": daily.grade,
            "day": day.isoformat(),
            "solved": progress.has_solved(daily.id),
        },
        "collections": [
            {
                "game": collection.game,
                "preset": collection.preset,
                "total": len(collection.puzzles),
                "solved": progress.solved_in(collection),
                "grade": progress.grade_in(collection),
                "next": progress.next_in(collection),
            }
            for collection in bank.collections().values()
        ],
        "mistakes": {
            "due": len(progress.mistakes_due),
            "mended": progress.mistakes_mended,
            "next": progress.next_mistake(),
        },
        "levels": [
            {"game": game, "level": suggestion.level, "why": suggestion.why}
            for game in catalog.GAMES
            if (suggestion := progress.level_for(game))
        ],
    }


def following(progress: Progress, puzzle: Puzzle) -> NextPuzzle:
    if puzzle.collection is None:
        return {"id": progress.next_mistake(puzzle.id)}
    return {"id": progress.next_in(bank.collections()[puzzle.collection], puzzle.id)}


def exported(progress: Progress) -> ExportedPuzzles:
    return {
        "tried": [
            {
                "id": tried.puzzle,
                "missed": tried.missed,
                "solved": tried.solved,
                "first_tried": tried.first_at,
                "last_tried": tried.last_at,
            }
            for tried in progress.tried.values()
        ],
        "mistakes_due": progress.mistakes_due,
    }
