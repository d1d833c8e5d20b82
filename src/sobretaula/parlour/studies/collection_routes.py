"""A person's collections of games, and the games in them."""

from typing import Annotated, TypeAlias

from fastapi import APIRouter, Query, Request, Response

from sobretaula.parlour.api.fields import Id, Language, RequestId
from sobretaula.parlour.api.requests import NEEDS_TOKEN, PDN, Calling, as_json, download
from sobretaula.parlour.studies import collecting, entries, games, mirrors, search, views
from sobretaula.parlour.studies.file_routes import FILE_BODY, TREE_BODY, file_of

router = APIRouter(prefix="/api")

#: For a request whose body is a file.
RequestIdInQuery: TypeAlias = Annotated[RequestId | None, Query(alias="id")]


@router.get("/collections", response_model=views.MyCollections, openapi_extra=NEEDS_TOKEN)
async def listed(call: Calling) -> Response:
    return as_json(await collecting.listed(call))


@router.post(
    "/collections", status_code=201, response_model=views.CollectionId, openapi_extra=NEEDS_TOKEN
)
async def create(new: views.NewCollection, call: Calling) -> Response:
    """An empty collection, or the one that I have for this source."""
    if new.source:
        await mirrors.check_source(call, new.source)
    made = await collecting.create(call, new.name, new.source, new.id)
    return as_json(views.CollectionId(id=made), 201)


@router.patch("/collections/{collection_id}", status_code=204, openapi_extra=NEEDS_TOKEN)
async def rename(collection_id: Id, new: views.CollectionName, call: Calling) -> None:
    await collecting.rename(call, collection_id, new)


@router.delete("/collections/{collection_id}", status_code=204, openapi_extra=NEEDS_TOKEN)
async def delete(collection_id: Id, call: Calling) -> None:
    await collecting.delete(call, collection_id)


@router.post(
    "/files/collections/{collection_id}",
    response_model=views.AddedGames,
    openapi_extra=NEEDS_TOKEN | FILE_BODY,
)
async def add_file(
    collection_id: Id,
    request: Request,
    call: Calling,
    preset: str | None = None,
    language: Language = "en",
    request_id: RequestIdInQuery = None,
) -> Response:
    """Add the games of a PDN file, or that of a record."""
    call.caller.required_person()
    data = await file_of(request, call)
    file = await call.parlour.thinker.run(entries.of_file, data, preset, language)
    return as_json(await collecting.add_file(call, collection_id, file, request_id))


@router.post(
    "/collections/{collection_id}/refresh",
    response_model=views.Refreshed,
    openapi_extra=NEEDS_TOKEN,
)
async def refresh(collection_id: Id, call: Calling, language: Language = "en") -> Response:
    """Bring my own games, or a club's, up to date. Ask again while any are `left`."""
    return as_json(await mirrors.refresh(call, collection_id, language))


@router.post(
    "/collections/{collection_id}/search",
    response_model=views.FoundGames,
    openapi_extra=NEEDS_TOKEN,
)
async def find(collection_id: Id, asked: views.GameSearch, call: Calling) -> Response:
    """A page of the games that fit. With a position, also its opening tree."""
    return as_json(await search.search(call, collection_id, asked))


@router.get("/collections/{collection_id}/pdn", openapi_extra=NEEDS_TOKEN, **PDN)
async def collection_pdn(collection_id: Id, call: Calling, language: Language = "en") -> Response:
    return download(await collecting.pdn(call, collection_id, language), "games.pdn")


@router.get("/studies/{study_id}", response_model=views.OpenedGame, openapi_extra=NEEDS_TOKEN)
async def open_game(study_id: Id, call: Calling, language: Language = "en") -> Response:
    """A game of one of my collections, with its variations and comments."""
    return as_json(await games.open_game(call, study_id, language))


@router.put(
    "/files/studies/{study_id}",
    response_model=views.SavedGame,
    openapi_extra=NEEDS_TOKEN | TREE_BODY,
)
async def save(
    study_id: Id,
    request: Request,
    call: Calling,
    seen: Id | None = None,
    request_id: RequestIdInQuery = None,
) -> Response:
    """Save a game over the version that I have `seen`, or as a new board under an id of my own.

    It gets 409 if the game has changed since.
    """
    call.caller.required_person()
    body = await file_of(request, call, may_be_record=False)
    entry = await call.parlour.thinker.run(entries.of_tree, body)
    return as_json(await games.save(call, study_id, seen, entry, request_id))


@router.patch("/studies/{study_id}", status_code=204, openapi_extra=NEEDS_TOKEN)
async def move(study_id: Id, to: views.Destination, call: Calling) -> None:
    await games.move(call, study_id, to)


@router.delete("/studies/{study_id}", status_code=204, openapi_extra=NEEDS_TOKEN)
async def delete_game(study_id: Id, call: Calling) -> None:
    await games.delete(call, study_id)


@router.get("/studies/{study_id}/pdn", openapi_extra=NEEDS_TOKEN, **PDN)
async def game_pdn(study_id: Id, call: Calling, language: Language = "en") -> Response:
    return download(await games.pdn(call, study_id, language), "game.pdn")
