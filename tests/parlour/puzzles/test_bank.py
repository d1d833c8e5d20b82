from datetime import date, timedelta
from typing import get_args

import pytest

from sobretaula import catalog
from sobretaula.dames.engine.searcher import Effort, Searcher
from sobretaula.dames.exchanges import lead
from sobretaula.dames.rules import PRESETS
from sobretaula.parlour.puzzles import bank
from sobretaula.parlour.puzzles.puzzle import GRADES, Theme
from sobretaula.parlour.puzzles.views import PuzzleAttempt, judged, reached

DAMES = [f"dames-{preset}" for preset in PRESETS]
ALL = ["generala", "parxis", *DAMES]


@pytest.mark.parametrize("name", ALL)
def test_a_collection_is_large_and_has_every_grade(name):
    puzzles = bank.collections()[name].puzzles
    assert len(puzzles) >= (500 if name in DAMES else 200)
    assert {puzzle.grade for puzzle in puzzles} == set(GRADES)
    assert {puzzle.theme for puzzle in puzzles} <= set(get_args(Theme))
    assert all(bank.find(puzzle.id) is puzzle for puzzle in puzzles)


@pytest.mark.parametrize("name", DAMES)
def test_every_dames_line_begins_with_a_choice_and_wins_pieces_or_the_game(name):
    for puzzle in bank.collections()[name].puzzles:
        state = start = reached(puzzle).state
        assert len(start.moves()) > 1
        for move in puzzle.line:
            assert move in map(str, state.moves())
            state = state.play(move)
        if state.outcome:
            assert state.outcome.winners == (start.turn,)
        else:
            assert lead(state, start.turn) > max(lead(start, start.turn), 0)
            assert not any(move.captured for move in state.moves())


@pytest.mark.parametrize("name", DAMES)
def test_todays_search_finds_the_first_move_of_easy_puzzles(name):
    easy = [puzzle for puzzle in bank.collections()[name].puzzles if puzzle.grade == 1][:20]
    searcher = Searcher(reached(easy[0]).rules, Effort(50_000, tables=False))
    found = [str(searcher.rank(reached(puzzle).state)[0].move) for puzzle in easy]
    assert found == [puzzle.line[0] for puzzle in easy]


@pytest.mark.parametrize("name", ["generala", "parxis"])
def test_the_coach_agrees_with_every_dice_puzzle(name):
    coach = catalog.game(name).coach()
    for puzzle in bank.collections()[name].puzzles:
        assert (str(coach.analyse(reached(puzzle).state)[0].move),) == puzzle.line


@pytest.mark.parametrize("name", ALL)
def test_the_line_solves_a_puzzle_and_another_move_is_refuted_in_words(name):
    for puzzle in bank.collections()[name].puzzles[:3]:
        verdicts = [
            judged(puzzle, PuzzleAttempt(found=found, move=move))["verdict"]
            for found, move in enumerate(puzzle.line[::2])
        ]
        assert verdicts == ["right"] * (puzzle.length - 1) + ["solved"]
        other = next(move for move in reached(puzzle).moves() if move != puzzle.line[0])
        wrong = judged(puzzle, PuzzleAttempt(move=other))
        assert (wrong["verdict"], wrong["line"][0]["event"]["move"]) == ("wrong", other)
        assert wrong["reason"]["key"].startswith("coach.")


def test_the_games_take_turns_at_the_puzzle_of_the_day_and_none_soon_repeats():
    days = [bank.of_the_day(date(2027, 1, 1) + timedelta(days)) for days in range(150)]
    assert {puzzle.record.game for puzzle in days[:3]} == {"generala", "parxis", "dames"}
    assert len({puzzle.id for puzzle in days}) == len(days)
