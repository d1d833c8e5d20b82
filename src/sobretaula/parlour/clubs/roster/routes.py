"""Adding many members at once, from a file or a pasted list."""

import email.policy
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from sobretaula.core.errors import RecordError
from sobretaula.locales import Message, MessageJson
from sobretaula.parlour.api.refusals import TooLargeError
from sobretaula.parlour.clubs import membership, roster
from sobretaula.parlour.clubs import views as wire
from sobretaula.parlour.clubs.access import organiser
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.clubs.roster.cells import MAX_COLUMNS
from sobretaula.parlour.clubs.roster.names import Roster
from sobretaula.parlour.clubs.views import MemberView
from sobretaula.parlour.context import (
    NEEDS_TOKEN,
    as_json,
    context,
)
from sobretaula.parlour.studies.file_routes import FILE_BODY

router = APIRouter(prefix="/api/clubs/{club_id}")

Columns = Annotated[list[Annotated[int, Field(ge=0, lt=MAX_COLUMNS)]] | None, Query(max_length=8)]


class RosterPreview(TypedDict):
    #: The names that would be added, and those that the club already has.
    names: list[str]
    known: list[str]
    #: Names that the file has twice, and lines that were taken for titles or notes.
    repeated: list[str]
    skipped: list[str]
    #: The first cells of each column, and the columns that the names came from.
    examples: list[list[str]]
    columns: list[int]
    #: Why there are no names until columns are chosen.
    unclear: MessageJson | None


class RosterAdded(TypedDict):
    #: The whole club.
    members: list[MemberView]
    added: list[str]


def roster_preview(read: Roster, club: Club) -> RosterPreview:
    new = membership.new_names(club, read.names)
    added = set(new)
    return {
        "names": new,
        "known": [name for name in read.names if name not in added],
        "repeated": read.repeated,
        "skipped": read.skipped,
        "examples": read.examples,
        "columns": read.columns,
        "unclear": read.unclear.to_json() if read.unclear else None,
    }


@router.post("/roster/preview", response_model=RosterPreview, openapi_extra=NEEDS_TOKEN | FILE_BODY)
async def preview_roster(club_id: str, request: Request, columns: Columns = None) -> Response:
    """The names that a file would add. Nothing is stored."""
    visit = await organiser(request, club_id)
    return as_json(roster_preview(await _read_roster(request, columns), visit.club))


@router.post("/roster", response_model=RosterAdded, openapi_extra=NEEDS_TOKEN | FILE_BODY)
async def add_roster(club_id: str, request: Request, columns: Columns = None) -> Response:
    """Add the names of a text, CSV or Excel file, but for those that the club already has."""
    before = (await organiser(request, club_id)).club
    read = await _read_roster(request, columns)
    if read.unclear:
        raise RecordError(read.unclear)
    names = read.names
    room = await context(request).clubs.change(club_id, lambda c: membership.with_names(c, names))
    added = membership.new_names(before, names)
    return as_json(RosterAdded(members=wire.members(room.value.club), added=added))


async def _read_roster(request: Request, columns: list[int] | None) -> Roster:
    parts, data = context(request), await request.body()
    if len(data) > roster.MAX_BYTES:
        raise TooLargeError(Message("roster.too_big", megabytes=roster.MAX_BYTES // 2**20))
    parts.limits.spend_on_file(request, len(data))
    return await parts.engines.run(roster.read, _uploaded(request, data), columns or ())


def _uploaded(request: Request, data: bytes) -> bytes:
    """The body, or the first part of a form."""
    kind = request.headers.get("content-type", "")
    if not kind.lower().startswith("multipart/form-data"):
        return data
    heading = f"Content-Type: {kind}\r\n\r\n".encode("latin-1")
    form = email.message_from_bytes(heading + data, policy=email.policy.HTTP)
    file = next((part.get_payload(decode=True) for part in form.iter_parts()), None)
    return file if isinstance(file, bytes) else b""
