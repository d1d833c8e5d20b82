"""Keeping the analysis board from giving the hints that a table has turned off."""

from collections.abc import Iterable
from typing import Any

from sobretaula import catalog
from sobretaula.parlour.tables.table import Table


def is_played_without_hints(game: str, state: Any, tables: Iterable[Table]) -> bool:
    """Whether one of the tables has reached this position, however it came there.

    A table's first position does not count, since every game of its kind may start there.
    """
    notation, moves = catalog.game(game).position, state.moves()
    for table in tables:
        replay = table.replay
        if table.terms.game != game or not replay.events or replay.turn != state.turn:
            continue
        if replay.outcome or len(replay.state.moves()) != len(moves) or table.terms.hints_allowed:
            continue
        if (notation(replay.state) or replay.state) == (notation(state) or state):
            return True
    return False
