"""Score sheets for real dice: its scorers write, and anyone with the link follows."""

from typing import TYPE_CHECKING

from fastapi import APIRouter, Response

from sobretaula import catalog
from sobretaula.core.planilla import Advice
from sobretaula.parlour import limits
from sobretaula.parlour.api.feed import Feed
from sobretaula.parlour.api.feed_routes import add_feed
from sobretaula.parlour.api.fields import Created, Language
from sobretaula.parlour.api.requests import CSV, NEEDS_TOKEN, Calling, as_json, download
from sobretaula.parlour.calls import Call, Reading
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.planillas import scoring, views
from sobretaula.parlour.planillas.actions import Edit
from sobretaula.parlour.planillas.stored import StoredPlanilla

if TYPE_CHECKING:
    from sobretaula.parlour.context import Parlour

router = APIRouter(prefix="/api/planillas")
_one = APIRouter(prefix=router.prefix + "/{planilla_id}")


class PlanillaFeed(Feed[StoredPlanilla, Edit]):
    parameter = "planilla_id"
    view_type = views.PlanillaView
    action_type = Edit

    def store(self, parlour: "Parlour") -> Store[StoredPlanilla]:
        return parlour.planillas

    def key(self, caller: Caller, value: StoredPlanilla) -> str | None:
        return caller.key(value.terms.run)

    async def view(self, reading: Reading, thing_id: str, caller: Caller) -> views.PlanillaView:
        stored = await reading.get(reading.parlour.planillas, thing_id)
        sheet = await scoring.named(reading, stored)
        can_write = await scoring.may_write(reading, stored, caller)
        return views.view(stored, sheet, can_write, reading.parlour.hub.identity.history)

    async def act(self, call: Call, thing_id: str, action: Edit) -> None:
        await scoring.act(call, thing_id, action)

    async def takes_part(self, reading: Reading, thing_id: str, caller: Caller) -> bool:
        stored = await reading.get(reading.parlour.planillas, thing_id)
        return await scoring.may_write(reading, stored, caller)


add_feed(_one, PlanillaFeed())


@router.post("", status_code=201, response_model=Created)
async def create(new: views.NewPlanilla, call: Calling) -> Response:
    """Start a planilla. Whoever bears the token may write on it, and so may a person."""
    return as_json(await scoring.create(call, new), 201)


@router.post("/blank", response_model=views.Boxes)
async def blank(paper: views.BlankPlanilla) -> Response:
    """The boxes of a planilla under these rules, for printing. Nothing is stored."""
    sheets = catalog.planilla()
    return as_json(views.Boxes(boxes=sheets.view(sheets.blank(paper.rules, [""]))["boxes"]))


@_one.post("/link", response_model=views.WriterToken, openapi_extra=NEEDS_TOKEN)
async def link(planilla_id: str, call: Calling) -> Response:
    """A token for one more scorer."""
    return as_json(views.WriterToken(token=await scoring.share(call, planilla_id)))


@_one.post("/advice", response_model=Advice)
async def advise(planilla_id: str, table: views.DiceOnTable, call: Calling) -> Response:
    """What the coach would do with these dice."""
    call.spend(limits.THINKING)
    sheet = (await call.parlour.planillas.get(planilla_id)).sheet
    asked = sheet, table.seat, table.dice, table.throws, table.all_five
    return as_json(await call.parlour.thinker.advise(catalog.planilla().advice, *asked))


@_one.get("/csv", **CSV)
async def export(planilla_id: str, call: Calling, language: Language = "en") -> Response:
    """A row for each player."""
    sheet = await scoring.named(call.reading(), await call.parlour.planillas.get(planilla_id))
    return download(catalog.planilla().to_csv(sheet, language), "planilla.csv")


@_one.delete("", status_code=204, openapi_extra=NEEDS_TOKEN)
async def delete(planilla_id: str, call: Calling) -> None:
    await scoring.delete(call, planilla_id)


router.routes += _one.routes
