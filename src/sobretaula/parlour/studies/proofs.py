"""How a proven result comes about. It runs as a job."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from sobretaula import catalog
from sobretaula.core.record import Model
from sobretaula.locales import MessageJson
from sobretaula.parlour.studies.positions import Position
from sobretaula.parlour.tables.actions import MoveText
from sobretaula.parlour.thinking.jobs import Question

_MAX_EXPECTED = 100


class ProofRequest(Model):
    position: Position
    #: The line of an analysis, for a result that took longer to prove than a request has.
    expected: Annotated[tuple[MoveText, ...], Field(max_length=_MAX_EXPECTED, fail_fast=True)] = ()


class ProofView(TypedDict):
    winner: int
    #: To the end of the game, and how many of those turns are the winner's.
    line: Sequence[str]
    turns: int
    #: Why the game then ends.
    says: MessageJson


def winning_line(asked: Question, expected: Sequence[str]) -> ProofView | None:
    game, state = catalog.game(asked.game), asked.state
    if game.endgames is None:
        return None
    if (proof := game.endgames.proof(state)) is not None:
        line = list(proof.line)
    else:
        for move in expected:
            state = state.play(move)
        rest = game.endgames.proof(state) if expected else None
        line = [*expected, *rest.line] if rest else []
    state, turns = asked.state, [0, 0]
    for move in line:
        mover, state = state.turn, state.play(move)
        turns[mover] += state.turn != mover or state.outcome is not None
    if not (state.outcome and state.outcome.winners):
        return None
    winner, says = state.outcome.winners[0], game.tell_outcome(state.outcome, state.turn)
    return {"winner": winner, "line": line, "turns": turns[winner], "says": says.to_json()}
