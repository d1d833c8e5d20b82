"""Reviews: of a table's game, or of a file that someone opens."""

import gzip

from fastapi import APIRouter, Request, Response

from sobretaula.core.record import Record
from sobretaula.parlour import limits
from sobretaula.parlour.api.requests import Calling, as_json
from sobretaula.parlour.frames import ToldStep
from sobretaula.parlour.reviews.opened_files import open_file
from sobretaula.parlour.reviews.views import (
    Attempt,
    HistoryRequest,
    HistoryView,
    ReviewProgress,
    ReviewRequested,
    ReviewView,
    try_instead,
)
from sobretaula.parlour.studies.file_routes import FILE_BODY, file_of

router = APIRouter(prefix="/api")


@router.post("/tables/{table_id}/review", status_code=202, response_model=ReviewRequested)
async def review_table(table_id: str, call: Calling) -> Response:
    """Have the game reviewed as it stands: at any time where hints are allowed, else once over."""
    await call.parlour.reviews.ask_of_table(call, table_id)
    return as_json(ReviewRequested(id=table_id), 202)


@router.post(
    "/files/review", status_code=202, response_model=ReviewRequested, openapi_extra=FILE_BODY
)
async def review_file(
    request: Request, call: Calling, game: int = 1, preset: str | None = None
) -> Response:
    """Have a record reviewed, or one game of a PDN file."""
    file = await call.parlour.thinker.run(open_file, await file_of(request, call), game, preset)
    await call.parlour.reviews.ask_of_file(call, file)
    return as_json(ReviewRequested(id=file.review_id), 202)


@router.get(
    "/reviews/{review_id}", response_model=ReviewView, responses={202: {"model": ReviewProgress}}
)
async def review(review_id: str, request: Request, call: Calling) -> Response:
    """The review, or 202 and its `progress`. Keep asking until it comes."""
    result = await call.parlour.reviews.view(review_id)
    if isinstance(result, float):
        return as_json(ReviewProgress(progress=result), 202)
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return as_json(gzip.decompress(result))
    return Response(result, headers={"Content-Encoding": "gzip"}, media_type="application/json")


@router.get("/reviews/{review_id}/record", response_model=Record)
async def record(review_id: str, call: Calling) -> Response:
    """The record of the game."""
    return as_json((await call.parlour.reviews.record(review_id)).to_json().encode())


@router.post("/reviews/{review_id}/attempts", response_model=ToldStep)
async def attempt(review_id: str, tried: Attempt, call: Calling) -> Response:
    """What another move would have done, or why it is refused. Nothing is stored."""
    whole = await call.parlour.reviews.record(review_id)
    call.spend(limits.THINKING, limits.replay_cost(len(whole.events)))
    return as_json(await call.parlour.thinker.run(try_instead, whole, tried))


@router.post("/history", response_model=HistoryView)
async def history(wanted: HistoryRequest, call: Calling) -> Response:
    """Each player's figures, for those of these reviews that have been made."""
    return as_json(HistoryView(reviews=await call.parlour.reviews.figures(wanted.ids)))
