"""Reviews: of a table's game, or of a file that someone opens."""

import gzip
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field, StrictInt

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.errors import NotFoundError
from sobretaula.core.record import Model, Move, Record
from sobretaula.core.replay import Step, replay
from sobretaula.locales import Message
from sobretaula.review import open_game
from sobretaula.server import limits
from sobretaula.server.context import as_json, context
from sobretaula.server.routes.files import FILE_BODY, file_of
from sobretaula.storage import review_rows
from sobretaula.table.actions import MoveText
from sobretaula.wire import views

router = APIRouter(prefix="/api")


class Wanted(Model):
    ids: Annotated[list[str], Field(max_length=limits.LOBBY_TABLES)]


class Attempt(Model):
    """A move in place of the record's event with this number, counting from 0."""

    event: Annotated[StrictInt, Field(ge=0)]
    move: MoveText


@router.post("/tables/{table_id}/review", status_code=202)
async def review_table(table_id: str, request: Request) -> Response:
    """Have the game reviewed as it stands: at any time where hints are allowed, else once over."""
    await context(request).reviews.ask_of_table(table_id, partial(_charge, request))
    return as_json({"id": table_id}, 202)


@router.post("/files/review", status_code=202, openapi_extra=FILE_BODY)
async def review_file(request: Request, game: int = 1, preset: str | None = None) -> Response:
    """Have a record reviewed, or one game of a PDN file."""
    reviews, data = context(request).reviews, await file_of(request)
    record, _ = await reviews.run(lambda: open_game(data, game, preset))
    return as_json({"id": await reviews.ask_of_file(record, partial(_charge, request))}, 202)


@router.get("/reviews/{review_id}")
async def review(review_id: str, request: Request) -> Response:
    """The review, or 202 and its `progress`. Keep asking until it comes."""
    reviews = context(request).reviews
    result = await reviews.result(review_id)
    if isinstance(result, float):
        return as_json({"progress": result}, 202)
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return as_json(await reviews.run(lambda: gzip.decompress(result)))
    return Response(result, headers={"Content-Encoding": "gzip"}, media_type="application/json")


@router.get("/reviews/{review_id}/record")
async def record(review_id: str, request: Request) -> Response:
    """The record of the game."""
    return as_json((await context(request).reviews.record(review_id)).to_json().encode())


@router.post("/reviews/{review_id}/attempts")
async def attempt(review_id: str, tried: Attempt, request: Request) -> Response:
    """What another move would have done, or why it is refused. Nothing is stored."""
    parts = context(request)
    parts.limits.spend(limits.THINKING, request)
    whole = await parts.reviews.record(review_id)
    step = await parts.reviews.run(lambda: _instead(whole, tried))
    return as_json(views.told(step) | {"frame": views.frame(step.after)})


@router.post("/history")
async def history(wanted: Wanted, request: Request) -> Response:
    """Each player's figures, for those of these reviews that have been made."""
    ids, database = list(filter(tokens.is_id, wanted.ids)), context(request).parlour.database
    return as_json({"reviews": await database.read(lambda c: review_rows.figures(c, ids))})


def _charge(request: Request) -> None:
    context(request).limits.spend_on_review(request, 0)


def _instead(whole: Record, tried: Attempt) -> Step:
    if tried.event >= len(whole.events):
        raise NotFoundError(Message("coach.no_such_event", number=tried.event))
    earlier = whole.model_copy(update={"events": whole.events[: tried.event]})
    before = replay(catalog.game(whole.game), earlier)
    move = Move(seat=before.turn, move=before.spell(tried.move))
    return Step(before, move, before.after(move))
