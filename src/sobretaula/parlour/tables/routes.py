"""Laying a table, sitting at it, moving a seat to another device, and clearing it away."""

from fastapi import APIRouter, Response

from sobretaula.parlour.api.fields import Claim, Code, Created, LinkCode
from sobretaula.parlour.api.requests import NEEDS_TOKEN, Calling, as_json
from sobretaula.parlour.tables import laying, sitting
from sobretaula.parlour.tables.inputs import Asked, Join, LinkedSeat, NewTable, Return, Seated

router = APIRouter(prefix="/api/tables")


@router.post("", status_code=201, response_model=Created)
async def create(new: NewTable, call: Calling) -> Response:
    """Lay a table. The token is the host's, and holds every person's seat; so does a person."""
    return as_json(await laying.create(call, new), 201)


@router.post("/{table_id}/join", response_model=Seated)
async def join(table_id: str, new: Join, call: Calling) -> Response:
    """Take an open seat. A person who has one takes another only under another name."""
    return as_json(await sitting.join(call, table_id, new))


@router.post("/{table_id}/seats/{seat}/link", response_model=LinkCode, openapi_extra=NEEDS_TOKEN)
async def link(table_id: str, seat: int, call: Calling) -> Response:
    """A code that moves this seat to whoever claims it."""
    return as_json(LinkCode(code=await sitting.link(call, table_id, seat)))


@router.post("/{table_id}/claim/preview", response_model=LinkedSeat)
async def preview(table_id: str, asked: Code, call: Calling) -> Response:
    """The seat that a code would move. The code is not spent."""
    return as_json(await sitting.preview(call, table_id, asked.code))


@router.post("/{table_id}/claim", response_model=Seated)
async def claim(table_id: str, claimed: Claim, call: Calling) -> Response:
    """Take over a seat with its code, which works once."""
    return as_json(await sitting.claim(call, table_id, claimed))


@router.post("/{table_id}/return", response_model=Asked)
async def ask_to_return(table_id: str, asked: Return, call: Calling) -> Response:
    """Ask those at the table for a seat whose person is not connected."""
    return as_json(await sitting.ask_to_return(call, table_id, asked))


@router.delete("/{table_id}", status_code=204, openapi_extra=NEEDS_TOKEN)
async def delete(table_id: str, call: Calling) -> None:
    await laying.delete(call, table_id)
