"""Score sheets for real dice: its scorers write, and anyone with the link follows."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.errors import SetupError
from sobretaula.core.planilla import Advice
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.feed import Feed
from sobretaula.parlour.api.feed_routes import add_feed
from sobretaula.parlour.clubs import tables as club_tables
from sobretaula.parlour.context import NEEDS_TOKEN, Context, as_json, caller, context, key_of
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.planillas import actions
from sobretaula.parlour.planillas import views as wire
from sobretaula.parlour.planillas.actions import Edit
from sobretaula.parlour.planillas.planillas import StoredPlanilla
from sobretaula.parlour.tables.inputs import Created

router = APIRouter(prefix="/api/planillas")
_one = APIRouter(prefix=router.prefix + "/{planilla_id}")


class PlanillaFeed(Feed[StoredPlanilla, Edit]):
    parameter = "planilla_id"
    view_type = wire.PlanillaView
    action_type = Edit

    def store(self, parts: Context) -> Store[StoredPlanilla]:
        return parts.planillas

    def view(self, parts: Context, room: Room[StoredPlanilla], key: str | None) -> bytes:
        return to_json(wire.view(room.value, key))

    def apply(
        self, connection: HTTPConnection, room: Room[StoredPlanilla], action: Edit, key: str
    ) -> StoredPlanilla:
        after = actions.apply(room.value, action, key)
        if after.rematch != room.value.rematch:
            context(connection).limits.spend(limits.NEW_TABLES, connection)
        return after

    def takes_part(self, value: StoredPlanilla, key: str | None) -> bool:
        return key in value.writers


add_feed(_one, PlanillaFeed())


@router.post("", status_code=201, response_model=Created)
async def create(new: wire.NewPlanilla, request: Request) -> Response:
    """Start a planilla. Whoever bears the token may write on it, and so may a person."""
    parts, who = context(request), await caller(request)
    parts.limits.spend(limits.NEW_TABLES, request)
    planilla_id, token = parts.for_request(f"planilla {new.model_dump_json()}", who.key, new.id)
    club, rules = await club_tables.club_for(request, new.club, new.members), new.rules
    if club and "rules" not in new.model_fields_set:
        rules = club.rules.get(catalog.planilla().game, {})
    sheet = catalog.planilla().blank(rules, new.names)
    if len(new.members) not in (0, len(new.names)):
        raise SetupError(Message("clubs.bad_members"))
    writers = (tokens.hashed(token),)
    stored = StoredPlanilla(planilla_id, sheet, writers, club=new.club, members=new.members)
    await parts.planillas.create(stored.with_writer(who.person.id) if who.person else stored)
    return as_json(Created(id=planilla_id, token=token), 201)


@router.post("/blank", response_model=wire.Boxes)
async def blank(paper: wire.BlankPlanilla) -> Response:
    """The boxes of a planilla under these rules, for printing. Nothing is stored."""
    sheets = catalog.planilla()
    return as_json(wire.Boxes(boxes=sheets.view(sheets.blank(paper.rules, [""]))["boxes"]))


@_one.post("/link", response_model=wire.WriterToken, openapi_extra=NEEDS_TOKEN)
async def link(planilla_id: str, request: Request) -> Response:
    """A token for one more scorer."""
    key, token = await key_of(request), tokens.new_token()

    def share(stored: StoredPlanilla) -> StoredPlanilla:
        stored.check_writer(key)
        return stored.with_writer(tokens.hashed(token))

    await context(request).planillas.change(planilla_id, share)
    return as_json(wire.WriterToken(token=token))


@_one.post("/advice", response_model=Advice)
async def advise(planilla_id: str, table: wire.DiceOnTable, request: Request) -> Response:
    """What the coach would do with these dice."""
    parts = context(request)
    parts.limits.spend(limits.THINKING, request)
    sheet = (await parts.planillas.get(planilla_id)).sheet
    asked = sheet, table.seat, table.dice, table.throws, table.all_five
    return as_json(await parts.engines.advise(catalog.planilla().advice, *asked))


@_one.get("/csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def export(
    planilla_id: str, request: Request, language: Literal["ca", "es", "en"] = "en"
) -> Response:
    """A row for each player."""
    sheet = (await context(request).planillas.get(planilla_id)).sheet
    headers = {"Content-Disposition": 'attachment; filename="planilla.csv"'}
    return Response(catalog.planilla().to_csv(sheet, language), 200, headers, "text/csv")


@_one.delete("", status_code=204, openapi_extra=NEEDS_TOKEN)
async def delete(planilla_id: str, request: Request) -> None:
    key = await key_of(request)
    await context(request).planillas.delete(planilla_id, lambda stored: stored.check_writer(key))


router.routes += _one.routes
