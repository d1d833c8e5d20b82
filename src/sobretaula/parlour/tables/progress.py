"""How far a table's game has come. This is stored, so that listing tables replays none."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from sobretaula.parlour.tables.table import Status, Table


class Progress(TypedDict):
    status: Status
    turn: int
    winners: Sequence[int] | None
    scores: Sequence[int] | None
    # Of a game that is over.
    reason: NotRequired[str]
    ranking: NotRequired[Sequence[int]]
    resigned: NotRequired[Sequence[int]]
    timed_out: NotRequired[Sequence[int]]
    computer_played: NotRequired[Sequence[int]]


def progress_of(table: Table) -> Progress:
    replay = table.replay
    outcome = replay.outcome
    progress: Progress = {
        "status": table.status,
        "turn": replay.turn,
        "winners": outcome.winners if outcome else None,
        "scores": replay.game.scores(replay.state),
    }
    if outcome:
        progress["reason"] = outcome.reason
        progress["ranking"] = outcome.ranking
        progress["resigned"] = replay.resigned
        progress["timed_out"] = table.timed_out
        progress["computer_played"] = table.computer_played
    return progress
