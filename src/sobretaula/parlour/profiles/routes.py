"""People: becoming one, on any number of devices, all that is theirs, and ceasing to be."""

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from sobretaula.core.record import Name
from sobretaula.parlour.api.fields import Code, Created, LinkCode
from sobretaula.parlour.api.requests import (
    NEEDS_TOKEN,
    Calling,
    as_json,
    bearer_token,
    remember,
    token_of,
)
from sobretaula.parlour.profiles import adopting, devices, faces, mine, views
from sobretaula.parlour.profiles.labels import label_of
from sobretaula.parlour.tables.summaries import Summaries

router = APIRouter(prefix="/api")


@router.post("/people", status_code=201, response_model=Created)
async def create(new: views.NewPerson, request: Request, call: Calling) -> Response:
    """Become a person. A browser is given the token as a cookie too."""
    made = await devices.create(call, new, _label(request))
    return remember(request, as_json(made, 201), made["token"])


@router.get("/me", response_model=views.Me, openapi_extra=NEEDS_TOKEN)
async def me(request: Request, call: Calling) -> Response:
    """Who I am, and what I hold. It renews a browser's cookie."""
    answer = as_json(await mine.me(call))
    return answer if bearer_token(request) else remember(request, answer, call.caller.token)


@router.patch("/me", status_code=204, openapi_extra=NEEDS_TOKEN)
async def rename(new: views.NewName, call: Calling) -> None:
    await mine.rename(call, new)


@router.put("/me/face", status_code=204, openapi_extra=NEEDS_TOKEN)
async def choose_face(new: views.NewFace, call: Calling) -> None:
    await faces.choose_mine(call, new)


@router.put("/tables/{table_id}/seats/{seat}/face", status_code=204, openapi_extra=NEEDS_TOKEN)
async def choose_face_at_seat(table_id: str, seat: int, new: views.NewFace, call: Calling) -> None:
    """For my own seat, or that of a guest at my screen. The face stays with the person."""
    await faces.choose_at_seat(call, table_id, seat, new)


@router.delete("/me", status_code=204, openapi_extra=NEEDS_TOKEN)
async def forget(request: Request, call: Calling) -> Response:
    """Be forgotten. Games with others stay theirs, without my name or my chat."""
    await mine.forget(call)
    answer = Response(status_code=204)
    return answer if bearer_token(request) else remember(request, answer, None)


@router.post("/me/link", response_model=LinkCode, openapi_extra=NEEDS_TOKEN)
async def link(request: Request, call: Calling, same_device: bool = False) -> Response:
    """A code by which one more device becomes me. It works once, within ten minutes.

    With `same_device`, it is for this browser at another address, and adds no device.
    """
    me, token = call.caller.required_person(), token_of(request) if same_device else None
    return as_json(LinkCode(code=await devices.link(call, me, token=token)))


@router.post("/me/link/preview", response_model=views.LinkedPerson)
async def preview(asked: Code, call: Calling) -> Response:
    """Whose a code is. It is not spent."""
    return as_json(views.LinkedPerson(name=(await devices.linked(call.reading(), asked.code)).name))


@router.post("/me/claim", response_model=views.DeviceToken)
async def claim(claimed: views.DeviceClaim, request: Request, call: Calling) -> Response:
    """Spend a code: this device is now that person too."""
    token = await devices.claim(call, claimed, _label(request))
    return remember(request, as_json(views.DeviceToken(token=token)), token)


@router.post("/me/return", status_code=204, openapi_extra=NEEDS_TOKEN)
async def ask_to_return(asked: views.NewName, call: Calling) -> None:
    """Say that I have played here before, under this name. The request shows in my inbox."""
    await devices.ask_to_return(call, asked)


@router.delete("/me/devices/{device_id}", status_code=204, openapi_extra=NEEDS_TOKEN)
async def remove_device(device_id: str, call: Calling) -> None:
    await devices.remove(call, device_id)


@router.get("/me/history", response_model=Summaries, openapi_extra=NEEDS_TOKEN)
async def history(call: Calling) -> Response:
    """Every table of mine that is over, the latest first."""
    tables = await mine.tables_of(call.reading(), call.caller.required_person())
    return as_json(Summaries(tables=[table for table in tables if table["status"] == "over"]))


@router.get("/me/export", response_model=views.Export, openapi_extra=NEEDS_TOKEN)
async def export(call: Calling) -> Response:
    """All that is mine, as one file."""
    answer = as_json(to_json(await mine.export(call), exclude_none=True))
    answer.headers["Content-Disposition"] = 'attachment; filename="sobretaula.json"'
    return answer


@router.post("/me/adopt", status_code=204, openapi_extra=NEEDS_TOKEN)
async def adopt(held: views.Adoption, call: Calling) -> None:
    """Make mine what these tokens hold. What is gone is passed over, and nothing is replaced."""
    await adopting.adopt(call, held)


@router.delete("/me/tables/{table_id}", status_code=204, openapi_extra=NEEDS_TOKEN)
async def hide(table_id: str, call: Calling) -> None:
    """Take a table or a planilla off my lists. It stays for the others."""
    await mine.hide(call, table_id)


@router.put("/me/rules", status_code=204, openapi_extra=NEEDS_TOKEN)
async def save_rules(named: views.NamedRules, call: Calling) -> None:
    await mine.save_rules(call, named)


@router.delete("/me/rules", status_code=204, openapi_extra=NEEDS_TOKEN)
async def delete_rules(game: Name, name: Name, call: Calling) -> None:
    await mine.delete_rules(call, game, name)


def _label(request: Request) -> str:
    return label_of(request.headers.get("user-agent", ""))
