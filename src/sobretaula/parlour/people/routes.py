"""People: becoming one, on any number of devices, and ceasing to be."""

from fastapi import APIRouter, Request, Response

from sobretaula.parlour import limits
from sobretaula.parlour.context import (
    NEEDS_TOKEN,
    as_json,
    bearer_token,
    caller,
    context,
    person,
    remember,
)
from sobretaula.parlour.people.labels import label_of
from sobretaula.parlour.people.views import (
    DeviceClaim,
    DeviceToken,
    LinkedPerson,
    NewName,
    NewPerson,
)
from sobretaula.parlour.tables.inputs import Code, Created, Link

router = APIRouter(prefix="/api")

#: Enough for a large club to arrive together.
NEW_PEOPLE = limits.Rate("server.limit.requests", burst=600, a_second=0.5)


@router.post("/people", status_code=201, response_model=Created)
async def create(new: NewPerson, request: Request) -> Response:
    """Become a person. A browser is given the token as a cookie too."""
    parts = context(request)
    parts.limits.spend(NEW_PEOPLE, request)
    made, token = await parts.people.create(new.name or "", _label(request), new.id)
    return remember(request, as_json(Created(id=made.id, token=token), 201), token)


@router.patch("/me", status_code=204, openapi_extra=NEEDS_TOKEN)
async def rename(new: NewName, request: Request) -> None:
    parts, me = context(request), await person(request)
    await parts.people.rename(me.id, new.name)
    await parts.holdings.rename(me.id, new.name)


@router.delete("/me", status_code=204, openapi_extra=NEEDS_TOKEN)
async def forget(request: Request) -> Response:
    """Be forgotten. Games with others stay theirs, without my name or my chat."""
    parts, me = context(request), await person(request)
    table_ids = await parts.holdings.forget(me.id)
    await parts.clubs.forget(me.id)
    await parts.people.delete(me.id, table_ids)
    answer = Response(status_code=204)
    return answer if bearer_token(request) else remember(request, answer, None)


@router.post("/me/link", response_model=Link, openapi_extra=NEEDS_TOKEN)
async def link(request: Request) -> Response:
    """A code by which one more device becomes me. It works once, within ten minutes."""
    return as_json(Link(code=await context(request).people.link((await person(request)).id)))


@router.post("/me/link/preview", response_model=LinkedPerson)
async def preview(asked: Code, request: Request) -> Response:
    """Whose a code is. It is not spent."""
    return as_json(LinkedPerson(name=(await context(request).people.linked(asked.code)).name))


@router.post("/me/claim", response_model=DeviceToken)
async def claim(claimed: DeviceClaim, request: Request) -> Response:
    """Spend a code: this device is now that person too."""
    parts, before = context(request), await caller(request)
    me, token = await parts.people.claim(claimed.code, _label(request), claimed.id)
    if claimed.merge and before.person and before.person.id != me.id:
        await parts.holdings.merge(before.person.id, me.id)
        await parts.clubs.merge_people(before.person.id, me.id)
        await parts.people.merge(before.person.id, me.id, before.device)
    return remember(request, as_json(DeviceToken(token=token)), token)


@router.delete("/me/devices/{device_id}", status_code=204, openapi_extra=NEEDS_TOKEN)
async def remove_device(device_id: str, request: Request) -> None:
    await context(request).people.remove_device((await person(request)).id, device_id)


def _label(request: Request) -> str:
    return label_of(request.headers.get("user-agent", ""))
