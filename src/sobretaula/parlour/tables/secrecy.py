"""Keeping the analysis board from giving the hints that a table has turned off.

Each such table stores a fingerprint of its position, so that it is found when not in memory too.
"""

import zlib
from typing import Any

from sobretaula.core.game import Game
from sobretaula.parlour.tables.table import Table

#: The fingerprint of a table that was stored without one.
UNKNOWN = -1
#: Many games pass through an opening's positions, so one that is left there must not keep them.
OPENING_EVENTS, LEFT_SECONDS = 16, 3600


def fingerprint(game: Game[Any], state: Any) -> int:
    position = game.position(state) or " ".join(map(str, state.moves()))
    return zlib.crc32(f"{game.name} {state.turn} {position}".encode())


def fingerprint_of(table: Table) -> int | None:
    """None for a table whose position anyone may analyse.

    A table's first position is among those, since every game of its kind may start there.
    """
    replay = table.replay
    if not replay.events or replay.outcome or table.terms.hints_allowed:
        return None
    return fingerprint(replay.game, replay.state)


def is_secret(table: Table, game: Game[Any], state: Any, now: float) -> bool:
    """Whether the table has reached this position, however it came there, and gives no hints."""
    if fingerprint_of(table) != fingerprint(game, state) or _is_left_in_the_opening(table, now):
        return False
    return (game.position(table.replay.state) or table.replay.state) == (
        game.position(state) or state
    )


def _is_left_in_the_opening(table: Table, now: float) -> bool:
    waited = now - table.since - (table.terms.timer or 0)
    return table.replay.events < OPENING_EVENTS and waited > LEFT_SECONDS
