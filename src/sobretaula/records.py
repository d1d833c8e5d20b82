"""Reading a saved game: a record of any of the games, or a game of a PDN file.

>>> [state.turn for state in states(b"1. 11-15 22-18 *")]
[0, 1, 0]
"""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from sobretaula import catalog
from sobretaula.core.errors import RecordError, SetupError
from sobretaula.core.record import Record, is_record
from sobretaula.core.replay import opening, replay, steps, without_take_backs
from sobretaula.locales import Message

__all__ = ["states"]


def states(
    source: str | PathLike[str] | bytes | Mapping[str, Any],
    number: int = 1,
    *,
    preset: str | None = None,
) -> list[Any]:
    """The first state of a saved game, and the state after each throw, move and resignation.

    `source` is a file's path, its bytes, or a record as parsed JSON. `number` picks a game of a
    PDN file, and `preset` gives the rules of one that names none. The throws for who starts, and
    moves that were taken back, are left out. Raises a `ValueError` that says what is wrong.
    """
    if isinstance(source, Mapping):
        source = json.dumps(source).encode()
    data = source if isinstance(source, bytes) else Path(source).read_bytes()
    record, _ = open_game(data, number, preset)
    game = catalog.game(record.game)
    reached = [opening(game, record).state]
    for step in without_take_backs(steps(game, record)):
        if step.before.toss and not step.after.resigned:
            reached = [step.after.state]
        elif step.after.state is not step.before.state:
            reached.append(step.after.state)
    return reached


def open_game(data: bytes, number: int = 1, preset: str | None = None) -> tuple[Record, int]:
    """A game of a record or a PDN file, and how many the file has. It must hold, dice and all."""
    if not is_record(data):
        games = catalog.pdn().read(data, preset).games
        _check_number(number, len(games))
        if fault := games[number - 1].message:
            raise RecordError(fault)
        return games[number - 1].to_record(), len(games)
    record = Record.from_json(data)
    _check_number(number, 1)
    try:
        replay(catalog.game(record.game), record, check_dice=True)
    except SetupError as error:
        raise RecordError(error.reason) from error
    return record, 1


def _check_number(number: int, count: int) -> None:
    if not 1 <= number <= count:
        raise RecordError(Message("coach.no_such_game", number=number, count=count))
