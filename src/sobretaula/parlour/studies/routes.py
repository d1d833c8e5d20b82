"""Playing on the real rules without a table, for lessons and study."""

from functools import partial

from fastapi import APIRouter, Response

from sobretaula import catalog
from sobretaula.core.errors import NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.requests import Calling, as_json
from sobretaula.parlour.calls import Call
from sobretaula.parlour.studies import positions, proofs
from sobretaula.parlour.studies.positions import (
    AnalysisView,
    BookView,
    Position,
    PositionView,
    ThoughtView,
)
from sobretaula.parlour.studies.replaying import replayed
from sobretaula.parlour.tables import rows as table_rows
from sobretaula.parlour.tables import secrecy
from sobretaula.parlour.thinking.jobs import Question

router = APIRouter(prefix="/api")

#: In hints. A long think has one lane for everyone, and must not use up a household's hints.
_LONGER_COST, _PROOF_COST = 4, 15


@router.post("/positions", response_model=PositionView)
async def play(position: Position, call: Calling) -> Response:
    """The frame after these steps, or why one of them is refused. Nothing is stored."""
    return as_json(await replayed(positions.view, position, call))


@router.post("/positions/analysis", response_model=AnalysisView)
async def analysis(position: Position, call: Calling) -> Response:
    """Every legal move after these steps, best first, as the top level judges it.

    It refuses the position that a table without hints has reached.
    """
    asked = await _question(position, call)
    return as_json(AnalysisView(moves=await call.parlour.thinker.analyse(asked)))


@router.post("/positions/longer", response_model=ThoughtView)
async def think_longer(position: Position, call: Calling) -> Response:
    """The best move after a little more thought. Each request goes on from the last."""
    call.spend(limits.THINKING, _LONGER_COST)
    thought = await call.parlour.thinker.think_longer(await _question(position, call))
    return as_json(thought._asdict())


@router.post("/positions/proof", response_model=proofs.ProofView | None)
async def proof(asked: proofs.ProofRequest, call: Calling) -> Response:
    """How the game is won by force, or null if no such line is found."""
    call.spend(limits.THINKING, _PROOF_COST)
    question = await _question(asked.position, call)
    return as_json(await call.parlour.thinker.advise(proofs.winning_line, question, asked.expected))


@router.post("/positions/book", response_model=BookView)
async def book(position: Position, call: Calling) -> Response:
    """Every legal move as the opening book judges it, best first; or none outside the book."""
    asked = await _question(position, call)
    opening_book = catalog.game(asked.game).book
    moves = opening_book.moves(asked.state) if opening_book else ()
    return as_json({"moves": [move._asdict() for move in moves]})


async def _question(position: Position, call: Call) -> Question:
    call.spend(limits.THINKING)
    asked = await replayed(positions.question, position, call)
    if await _is_played_without_hints(call, asked):
        raise NotAllowedError(Message("coach.position_is_live"))
    return asked


async def _is_played_without_hints(call: Call, asked: Question) -> bool:
    reading, game = call.reading(), catalog.game(asked.game)
    fingerprint = secrecy.fingerprint(game, asked.state)
    found = await reading.query(lambda c: table_rows.at_position(c, fingerprint))
    for table_id, stored in found.items():
        if table := await reading.find(call.parlour.tables, table_id):
            if stored == secrecy.UNKNOWN:
                await call.parlour.hub.database.transact(
                    partial(table_rows.set_position, table=table)
                )
            if secrecy.is_secret(table, game, asked.state, call.parlour.hub.time.now()):
                return True
    return False
