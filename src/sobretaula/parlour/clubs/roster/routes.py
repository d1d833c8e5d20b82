"""Adding many members at once, from a file or a pasted list."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field
from starlette.exceptions import HTTPException

from sobretaula.core.errors import RecordError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.refusals import TooLargeError
from sobretaula.parlour.api.requests import NEEDS_TOKEN, Calling, as_json
from sobretaula.parlour.calls import Call
from sobretaula.parlour.clubs import roster
from sobretaula.parlour.clubs.access import organiser
from sobretaula.parlour.clubs.roster import adding, views
from sobretaula.parlour.clubs.roster.adding import RosterNames
from sobretaula.parlour.clubs.roster.cells import MAX_COLUMNS
from sobretaula.parlour.clubs.roster.columns import ROLE_PATTERN
from sobretaula.parlour.clubs.roster.text import OldEncoding
from sobretaula.parlour.clubs.roster.workbook import MAX_SHEETS
from sobretaula.parlour.clubs.views import roll
from sobretaula.parlour.studies.file_routes import FILE_BODY

router = APIRouter(prefix="/api/clubs/{club_id}/roster")

_Column = Annotated[int, Field(ge=0, lt=MAX_COLUMNS)]
_Roles = Annotated[str, Field(pattern=rf"^({ROLE_PATTERN}(,{ROLE_PATTERN})*)?$")]
_MAX_FORM_FIELDS = 8


async def _choices(
    columns: Annotated[list[_Column] | None, Query(max_length=8)] = None,
    roles: Annotated[list[_Roles] | None, Query(max_length=MAX_SHEETS)] = None,
    encoding: OldEncoding | None = None,
    typed: bool = False,
) -> roster.Choices:
    """`roles` comes once for each sheet, with commas between its columns."""
    by_sheet = [sheet.split(",") if sheet else [] for sheet in roles or []]
    return roster.Choices(roles=by_sheet, columns=columns or (), encoding=encoding, typed=typed)


_Choices = Annotated[roster.Choices, Depends(_choices)]


@router.post("/preview", response_model=views.RosterPreview, openapi_extra=NEEDS_TOKEN | FILE_BODY)
async def preview_roster(
    club_id: str, request: Request, call: Calling, choices: _Choices
) -> Response:
    """A file as a grid, with the names that it would add. Nothing is stored."""
    visit = await organiser(call.reading(), club_id, call.caller)
    names = [member.name(visit.people) for member in visit.club.active]
    file = await _uploaded(request, call)
    return as_json(await call.parlour.thinker.run(views.preview, file, choices, names))


@router.post("", response_model=views.RosterAdded, openapi_extra=NEEDS_TOKEN | FILE_BODY)
async def add_roster(club_id: str, request: Request, call: Calling, choices: _Choices) -> Response:
    """Add the names of a text, CSV or Excel file, but for those that the club already has."""
    await organiser(call.reading(), club_id, call.caller)
    names = await call.parlour.thinker.run(
        roster.sure_names, await _uploaded(request, call), choices
    )
    return await _added(call, club_id, await adding.add_new(call, club_id, names))


@router.post("/names", response_model=views.RosterAdded, openapi_extra=NEEDS_TOKEN)
async def add_names(club_id: str, asked: RosterNames, call: Calling) -> Response:
    """Add a member for each name, exactly as it is given, and then the teams."""
    await adding.add_ticked(call, club_id, asked)
    return await _added(call, club_id, asked.names)


async def _added(call: Call, club_id: str, names: list[str]) -> Response:
    stored, people, _ = await organiser(call.reading(), club_id, call.caller)
    return as_json(views.RosterAdded(members=roll(stored.club, people)["members"], added=names))


async def _uploaded(request: Request, call: Call) -> bytes:
    """The body, or the one file of a form, paid for by its size."""
    data = await request.body()
    if len(data) > roster.MAX_BYTES:
        raise TooLargeError(Message("roster.too_big", megabytes=roster.MAX_BYTES // 2**20))
    call.spend(limits.THINKING, limits.file_cost(len(data)))
    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        return data
    try:
        async with request.form(max_files=1, max_fields=_MAX_FORM_FIELDS) as form:
            for value in form.values():
                if not isinstance(value, str):
                    return await value.read()
    except HTTPException as error:
        raise RecordError(Message("roster.bad_form")) from error
    raise RecordError(Message("roster.bad_form"))
