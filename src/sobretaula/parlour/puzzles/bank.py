"""The puzzles that ship, which ``python -m training.puzzles`` mines.

``mined/GAME.jsonl`` is a collection under a game's usual rules, and ``mined/GAME-PRESET.jsonl`` one
under a preset. Each line is a puzzle.
"""

import json
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from sobretaula import catalog
from sobretaula.core.record import Player, Record
from sobretaula.core.setup import Setup
from sobretaula.parlour.puzzles.puzzle import Puzzle

#: The puzzle of the day is for everyone, so it is neither of the easiest nor of the hardest.
_DAILY_GRADES = (2, 3)


class Collection(NamedTuple):
    name: str
    game: str
    preset: str | None
    puzzles: tuple[Puzzle, ...]


@cache
def collections() -> Mapping[str, Collection]:
    """By name, in the order of the games and of their presets."""
    return {collection.name: collection for collection in _read_all()}


def find(puzzle_id: str) -> Puzzle | None:
    return _by_id().get(puzzle_id)


def of_the_day(day: date) -> Puzzle:
    """The games that have puzzles take turns, each with its first collection.

    None repeats until all have come.
    """
    firsts: dict[str, Collection] = {}
    for one in collections().values():
        firsts.setdefault(one.game, one)
    round_number, turn = divmod(day.toordinal(), len(firsts))
    collection = list(firsts.values())[turn]
    suitable = [puzzle for puzzle in collection.puzzles if puzzle.grade in _DAILY_GRADES]
    return suitable[round_number % len(suitable)]


@cache
def _by_id() -> dict[str, Puzzle]:
    return {puzzle.id: puzzle for one in collections().values() for puzzle in one.puzzles}


def _read_all() -> Iterator[Collection]:
    for game in catalog.games():
        for preset in (None, *game.presets):
            name = f"{game.name}-{preset}" if preset else game.name
            file = files(__package__).joinpath("mined", f"{name}.jsonl")
            if file.is_file():
                empty = Collection(name, game.name, preset, ())
                lines = map(json.loads, file.read_text(encoding="utf-8").splitlines())
                yield empty._replace(puzzles=tuple(_puzzle(empty, line) for line in lines))


def _puzzle(collection: Collection, line: dict[str, Any]) -> Puzzle:
    record = Record(
        game=collection.game,
        rules={"preset": collection.preset} if collection.preset else {},
        players=(Player(),) * line["players"],
        start=Setup(**line["start"]),
    )
    return Puzzle(
        id=line["id"],
        record=record,
        line=tuple(line["line"]),
        steps=tuple(step if isinstance(step, str) else tuple(step) for step in line["steps"]),
        collection=collection.name,
        theme=line["theme"],
        grade=line["grade"],
    )
