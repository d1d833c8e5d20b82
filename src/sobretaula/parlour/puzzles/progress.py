"""How far one person has come, and which puzzle they get next. All of it follows from the rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sobretaula.parlour.puzzles import bank, levels, mistakes
from sobretaula.parlour.puzzles.bank import Collection
from sobretaula.parlour.puzzles.levels import Result, Suggestion
from sobretaula.parlour.puzzles.puzzle import GRADES
from sobretaula.parlour.puzzles.rows import Tried

#: So many puzzles solved at the first try lead a grade up. A miss undoes one of them.
_STEPS_A_GRADE = 3
#: With fewer tried, a grade says too little to suggest a level.
_ENOUGH_TRIED = 3


@dataclass(frozen=True)
class Progress:
    #: By puzzle, in the order in which they were first tried.
    tried: Mapping[str, Tried] = field(default_factory=dict)
    #: The ids of the person's mistakes: the latest game's first, and its worst first.
    mistakes: Sequence[str] = ()
    #: For each game, the latest first.
    results: Mapping[str, Sequence[Result]] = field(default_factory=dict)

    def has_solved(self, puzzle_id: str) -> bool:
        return puzzle_id in self.tried and self.tried[puzzle_id].solved

    def solved_in(self, collection: Collection) -> int:
        return sum(tried.solved for tried, _ in self._tried_in(collection))

    def grade_in(self, collection: Collection) -> int:
        """Solving an easier puzzle does not raise it, and missing a harder one costs nothing."""
        steps, most = 0, len(GRADES) * _STEPS_A_GRADE - 1
        for tried, grade in self._tried_in(collection):
            own = GRADES[steps // _STEPS_A_GRADE]
            if tried.missed and grade <= own:
                steps = max(steps - 1, 0)
            elif not tried.missed and grade >= own:
                steps = min(steps + 1, most)
        return GRADES[steps // _STEPS_A_GRADE]

    def next_in(self, collection: Collection, after: str | None = None) -> str:
        """A new one, as near the person's grade as there is; then those unsolved; then any."""
        own = self.grade_in(collection)
        grades = {puzzle.id: puzzle.grade or own for puzzle in collection.puzzles}

        def unfitness(puzzle_id: str) -> tuple[bool, bool, int]:
            distance = abs(grades[puzzle_id] - own)
            return self.has_solved(puzzle_id), puzzle_id in self.tried, distance

        return min(_following(list(grades), after), key=unfitness)

    @property
    def mistakes_due(self) -> list[str]:
        """Those not yet tried, and then those tried longest ago."""
        due = (one for one in self.mistakes if not self.has_solved(one))
        return sorted(due, key=lambda one: self.tried[one].last_at if one in self.tried else 0)

    @property
    def mistakes_mended(self) -> int:
        return sum(tried.solved for one, tried in self.tried.items() if mistakes.table_of(one))

    def next_mistake(self, after: str | None = None) -> str | None:
        return next(iter(_following(self.mistakes_due, after)), None)

    def level_for(self, game: str) -> Suggestion | None:
        grades = [
            self.grade_in(collection)
            for collection in bank.collections().values()
            if collection.game == game and len(self._tried_in(collection)) >= _ENOUGH_TRIED
        ]
        return levels.suggest(self.results.get(game, ()), max(grades, default=None))

    def _tried_in(self, collection: Collection) -> list[tuple[Tried, int]]:
        """With each one's grade."""
        puzzles = ((tried, bank.find(one)) for one, tried in self.tried.items())
        return [
            (tried, puzzle.grade)
            for tried, puzzle in puzzles
            if puzzle and puzzle.grade and puzzle.collection == collection.name
        ]


def _following(ids: list[str], after: str | None) -> list[str]:
    """The others, going on from that one and round again, so that skipping leads somewhere new."""
    if after is None or after not in ids:
        return ids
    place = ids.index(after)
    return ids[place + 1 :] + ids[:place]
