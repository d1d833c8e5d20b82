"""After a restore the device may be nobody. Whoever holds it may say who they are."""

from fastapi import APIRouter
from starlette.responses import Response

from sobretaula.parlour.api.requests import Calling, as_json
from sobretaula.parlour.people import rows
from sobretaula.parlour.profiles import devices

router = APIRouter(prefix="/api/pocket")


@router.get("/people")
async def people(call: Calling) -> Response:
    found = await call.reading().query(rows.with_devices)
    return as_json([{"id": person.id, "name": person.name} for person in found])


@router.post("/people/{person_id}/link")
async def link(person_id: str, call: Calling) -> Response:
    return as_json({"code": await devices.link(call, person_id)})
