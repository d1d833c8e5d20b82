"""A puzzle as it is mined, and as a line of the bank holds it."""

import hashlib
import json
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple


class Found(NamedTuple):
    theme: str
    grade: int
    players: int
    #: The fields of a `Setup`, and the throws and moves that lead from there to the puzzle.
    start: dict[str, Any]
    steps: list[str | list[int]]
    #: The solver's moves, with the replies between them.
    line: list[str]

    def id_in(self, collection: str) -> str:
        """It comes of the position alone, so people's progress outlasts a new mining."""
        position = json.dumps([collection, self.start, self.steps])
        return hashlib.sha256(position.encode()).hexdigest()[:10]


def grade_by(difficulty: float, thresholds: Sequence[float]) -> int:
    return 1 + bisect_right(thresholds, difficulty)
