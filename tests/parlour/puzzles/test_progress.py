import pytest

from sobretaula.parlour.puzzles import bank
from sobretaula.parlour.puzzles.levels import Result, suggest
from sobretaula.parlour.puzzles.progress import Progress
from sobretaula.parlour.puzzles.rows import Tried

WON, DREW, LOST = 0.5, 0, -0.5


def after(collection, misses):
    """Someone who takes the puzzles as they come, missing those marked."""
    tried = {}
    for at, missed in enumerate(misses):
        puzzle = Progress(tried).next_in(collection)
        assert puzzle not in tried
        tried[puzzle] = Tried(puzzle, missed, True, at, at)
    return Progress(tried)


@pytest.mark.parametrize(
    ("misses", "grade"),
    [([], 1), ([0, 0], 1), ([0, 0, 0], 2), ([0, 0, 0, 1], 1), ([1] * 9, 1), ([0] * 30, 5)],
)
def test_three_at_the_first_try_lead_a_grade_up_and_a_miss_undoes_one(misses, grade):
    collection = bank.collections()["generala"]
    progress = after(collection, misses)
    assert progress.grade_in(collection) == bank.find(progress.next_in(collection)).grade == grade
    assert progress.solved_in(collection) == len(misses)


def test_skipping_goes_on_to_other_puzzles():
    collection, seen = bank.collections()["generala"], [None]
    for _ in range(5):
        seen.append(Progress().next_in(collection, seen[-1]))
    assert len(set(seen)) == 6


def test_when_all_have_been_tried_the_unsolved_come_back():
    collection = bank.collections()["generala"]
    *others, last = (puzzle.id for puzzle in collection.puzzles)
    tried = {one: Tried(one, True, one in others, 0, 0) for one in (*others, last)}
    assert Progress(tried).next_in(collection) == last


@pytest.mark.parametrize(
    ("results", "puzzle_grade", "suggested"),
    [
        ([], None, None),
        ([], 2, (2, "puzzles")),
        ([(3, WON)], None, (3, "even")),
        ([(3, WON)], 4, (4, "puzzles")),
        ([(3, LOST)], 5, (3, "even")),
        ([(3, WON), (3, DREW), (3, WON)], None, (4, "winning")),
        ([(4, LOST), (3, WON), (3, WON)], None, (4, "even")),
        ([(3, WON)] * 4 + [(3, LOST)] * 9, None, (4, "winning")),
        ([(3, LOST)] * 3, None, (2, "losing")),
        ([(1, LOST)] * 3, None, (1, "even")),
        ([(5, WON)] * 2, None, (5, "top")),
    ],
)
def test_the_next_level_follows_the_latest_games_and_the_puzzles(results, puzzle_grade, suggested):
    assert suggest(map(Result._make, results), puzzle_grade) == suggested
