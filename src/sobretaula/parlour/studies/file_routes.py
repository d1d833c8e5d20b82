"""Opening a record or a PDN file, and saving an analysis as one. A worker reads every byte."""

from typing import Any

from fastapi import APIRouter, Request, Response

from sobretaula.core.move_tree import GameTree
from sobretaula.core.record import is_record
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.fields import Language
from sobretaula.parlour.api.refusals import TooLargeError
from sobretaula.parlour.api.requests import Calling, as_json
from sobretaula.parlour.calls import Call
from sobretaula.parlour.studies import files

router = APIRouter(prefix=limits.FILES_PATH.rstrip("/"))

#: For the `openapi_extra` of a route whose body is a file.
FILE_BODY: dict[str, Any] = {"requestBody": {"content": {"application/octet-stream": {}}}}
#: About 2,000 games, which take several seconds to replay.
PDN_BYTES = 2**20

_TREE = {"application/json": {"schema": {"$ref": "#/components/schemas/GameTree"}}}
#: For the `openapi_extra` of a route whose body is a `GameTree`, which a worker reads.
TREE_BODY: dict[str, Any] = {"requestBody": {"required": True, "content": _TREE}}


async def file_of(request: Request, call: Call, *, may_be_record: bool = True) -> bytes:
    """The request's body, paid for by its size."""
    data = await request.body()
    if len(data) > PDN_BYTES and not (may_be_record and is_record(data)):
        raise TooLargeError(Message("coach.pdn_too_big", megabytes=PDN_BYTES // 2**20))
    call.spend(limits.THINKING, limits.file_cost(min(len(data), PDN_BYTES)))
    return data


@router.post("/games", response_model=files.FileGames, openapi_extra=FILE_BODY)
async def games(
    request: Request, call: Calling, preset: str | None = None, language: Language = "en"
) -> Response:
    """The games of a file. `preset` is for PDN games that name no rules, and is else guessed."""
    data = await file_of(request, call)
    return as_json(await call.parlour.thinker.run(files.list_games, data, preset, language))


@router.post("/tree", response_model=GameTree, openapi_extra=FILE_BODY)
async def tree(request: Request, call: Calling, preset: str | None = None) -> Response:
    """The first game of a PDN file, with its variations and comments."""
    data = await file_of(request, call, may_be_record=False)
    return as_json(await call.parlour.thinker.run(files.read_tree, data, preset))


@router.post("/pdn", response_model=files.PdnText, openapi_extra=TREE_BODY)
async def tree_as_pdn(request: Request, call: Calling) -> Response:
    """A game with its variations and comments, as the text of a PDN file."""
    body = await file_of(request, call, may_be_record=False)
    return as_json(await call.parlour.thinker.run(files.write_tree, body))
