"""Score sheets for real dice: one device writes, and anyone with the link follows."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response, WebSocket
from pydantic import Field, StrictBool, StrictInt
from pydantic_core import to_json

from sobretaula.core import tokens
from sobretaula.core.record import Model, Name, SeatNumber
from sobretaula.live.fanout import Follower
from sobretaula.planillas import planillas
from sobretaula.planillas.planillas import OFFERING
from sobretaula.server import limits, live
from sobretaula.server.context import NEEDS_TOKEN, as_json, bearer, context, visitor
from sobretaula.table.actions import RequestId

router = APIRouter(prefix="/api/planillas")


class BlankPlanilla(Model):
    rules: dict[str, Any] = Field(default_factory=dict)


class NewPlanilla(BlankPlanilla):
    """The names are in the order of play."""

    names: list[Name]


class _Edit(Model):
    """The other fields of an edit are the arguments of the planilla's method `action`."""

    seq: StrictInt
    id: RequestId | None = None


class Write(_Edit):
    """Fill or correct a box. Null points erase it."""

    action: Literal["write"]
    seat: SeatNumber
    box: str
    points: StrictInt | None


class WinOutright(_Edit):
    """A throw that wins on the spot. A null seat takes it back."""

    action: Literal["win_outright"]
    seat: SeatNumber | None


class Rename(_Edit):
    action: Literal["rename"]
    seat: SeatNumber
    name: Name


class Undo(_Edit):
    action: Literal["undo"]


class DiceOnTable(Model):
    seat: SeatNumber
    dice: tuple[StrictInt, ...]
    throws: StrictInt = 1
    #: Whether the last throw was of all the dice.
    all_five: StrictBool = False


@router.post("", status_code=201)
async def create(new: NewPlanilla, request: Request) -> Response:
    """Start a planilla. Whoever bears the token may write on it."""
    parts, token = context(request), tokens.new_token()
    parts.limits.spend(limits.NEW_TABLES, request)
    planilla = OFFERING.Planilla.blank(new.rules, new.names)
    kept = await planillas.create(parts.parlour, planilla, tokens.hashed(token))
    return as_json({"id": kept.id, "token": token}, 201)


@router.post("/blank")
async def blank(paper: BlankPlanilla) -> Response:
    """The boxes of a planilla under these rules, for printing. Nothing is stored."""
    return as_json({"boxes": OFFERING.view(OFFERING.Planilla.blank(paper.rules, [""]))["boxes"]})


@router.get("/{planilla_id}")
async def view(planilla_id: str, request: Request) -> Response:
    """The planilla as it stands, and whether the request's token may write on it."""
    kept = await planillas.load(context(request).parlour, planilla_id)
    return as_json(kept.view() | {"can_write": tokens.same(kept.host, visitor(request))})


@router.post("/{planilla_id}/actions", openapi_extra=NEEDS_TOKEN)
async def act(
    planilla_id: str,
    edit: Annotated[Write | WinOutright | Rename | Undo, Field(discriminator="action")],
    request: Request,
) -> Response:
    """Change the planilla. Answers the view, once it is stored."""
    who, arguments = bearer(request), edit.model_dump(exclude={"seq", "id", "action"})
    kept = await planillas.change(
        context(request).parlour,
        planilla_id,
        who,
        edit.seq,
        lambda planilla: getattr(planilla, edit.action)(**arguments),
        edit.id and tokens.request_key(who, edit.id),
    )
    return as_json(kept.view())


@router.post("/{planilla_id}/advice")
async def advise(planilla_id: str, table: DiceOnTable, request: Request) -> Response:
    """What the coach would do with these dice."""
    parts = context(request)
    parts.limits.spend(limits.THINKING, request)
    state = (await planillas.load(parts.parlour, planilla_id)).planilla.state(**dict(table))
    return as_json(await parts.thinkers.think(lambda _: OFFERING.advice(state)))


@router.get(
    "/{planilla_id}/csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
async def export(
    planilla_id: str, request: Request, language: Literal["ca", "es", "en"] = "en"
) -> Response:
    """A row for each player."""
    kept = await planillas.load(context(request).parlour, planilla_id)
    headers = {"Content-Disposition": 'attachment; filename="planilla.csv"'}
    return Response(OFFERING.to_csv(kept.planilla, language), 200, headers, "text/csv")


@router.delete("/{planilla_id}", status_code=204, openapi_extra=NEEDS_TOKEN)
async def delete(planilla_id: str, request: Request) -> None:
    await planillas.remove(context(request).parlour, planilla_id, bearer(request))


@router.websocket("/{planilla_id}/live")
async def follow(socket: WebSocket, planilla_id: str) -> None:
    async def view(_: Follower) -> bytes:
        return to_json((await planillas.load(context(socket).parlour, planilla_id)).view())

    await live.follow(socket, planilla_id, view)
