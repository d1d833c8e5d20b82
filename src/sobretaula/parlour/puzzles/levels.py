"""Which level of the computer a person should play next."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from sobretaula import catalog
from sobretaula.core.checks import LEVELS
from sobretaula.parlour.tables.rows import Listed
from sobretaula.parlour.tables.table import is_practice

Why: TypeAlias = Literal["winning", "losing", "even", "top", "puzzles"]

#: How many of the latest games at a level count.
_RECENT = 5
#: The wins beyond a fair share that lead a level up, and those short of it that lead one down.
_UP, _DOWN = 1.0, -1.5


class Result(NamedTuple):
    """A game against computers alone."""

    #: The strongest rival's.
    level: int
    #: The share of the win that was mine, less an equal share: 0.5 for beating one rival.
    surplus: float


class Suggestion(NamedTuple):
    level: int
    why: Why


def suggest(results: Iterable[Result], puzzle_grade: int | None) -> Suggestion | None:
    """`results` are the latest first. Puzzles place a newcomer, and hurry on one who is ahead."""
    results = list(results)
    if not results:
        return Suggestion(puzzle_grade, "puzzles") if puzzle_grade else None
    level = results[0].level
    surplus = sum([result.surplus for result in results if result.level == level][:_RECENT])
    if surplus >= _UP:
        return (
            Suggestion(level, "top") if level == max(LEVELS) else Suggestion(level + 1, "winning")
        )
    if surplus > 0 and (puzzle_grade or 0) > level:
        return Suggestion(level + 1, "puzzles")
    if surplus <= _DOWN and level > min(LEVELS):
        return Suggestion(level - 1, "losing")
    return Suggestion(level, "even")


def result_of(table: Listed, seat: int) -> Result | None:
    """None unless the game is over, and the seat played it unhelped against computers alone."""
    terms, winners = table.terms, table.progress["winners"]
    helped = is_practice(terms, table.hinted) or seat in table.progress.get("computer_played", ())
    if winners is None or helped:
        return None
    game = catalog.game(terms.game)
    teams = game.teams(game.rules.from_options(terms.rules), len(terms.seats))
    levels = [terms.seats[rival].bot or 0 for team in teams if seat not in team for rival in team]
    if not levels or not all(levels):
        return None
    sharing = [team for team in teams if team[0] in winners] or teams
    share = any(seat in team for team in sharing) / len(sharing)
    return Result(max(levels), share - 1 / len(teams))
