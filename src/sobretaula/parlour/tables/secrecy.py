"""Keeping the analysis board from giving the hints that a table has turned off.

Each such table stores a fingerprint of its position, so that it is found when not in memory too.
"""

import zlib
from typing import Any

from sobretaula.core.game import Game
from sobretaula.parlour.tables.table import Table

#: The fingerprint of a table that was stored without one.
UNKNOWN = -1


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


def is_secret(table: Table, game: Game[Any], state: Any) -> bool:
    """Whether the table has reached this position, however it came there, and gives no hints."""
    if fingerprint_of(table) != fingerprint(game, state):
        return False
    return (game.position(table.replay.state) or table.replay.state) == (
        game.position(state) or state
    )
