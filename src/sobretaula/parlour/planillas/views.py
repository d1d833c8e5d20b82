"""Planillas: what starts one, and what its followers see."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from sobretaula import catalog
from sobretaula.core.planilla import Planilla, PlanillaBox, SheetView
from sobretaula.core.record import Model, Name, SeatNumber
from sobretaula.parlour.api.fields import MOST_SEATS, FeedView, Id, RequestId
from sobretaula.parlour.planillas.stored import StoredPlanilla


class BlankPlanilla(Model):
    rules: dict[str, Any] = Field(default_factory=dict)


class NewPlanilla(BlankPlanilla):
    """The names are in the order of play."""

    names: Annotated[list[Name], Field(max_length=MOST_SEATS, fail_fast=True)]
    #: The club in which it counts, and who each name is there. Unsaid, the names tell.
    club: Id | None = None
    members: Annotated[tuple[Id | None, ...], Field(max_length=MOST_SEATS, fail_fast=True)] = ()
    id: RequestId | None = None


class DiceOnTable(Model):
    seat: SeatNumber
    dice: Annotated[tuple[StrictInt, ...], Field(fail_fast=True)]
    throws: StrictInt = 1
    #: Whether the last throw was of all the dice.
    all_five: StrictBool = False


class Boxes(TypedDict):
    boxes: list[PlanillaBox]


class WriterToken(TypedDict):
    token: str


class PlanillaView(FeedView, SheetView):
    id: str
    seq: int
    can_write: bool
    club: str | None
    rematch: str | None


class PlanillaSummary(TypedDict):
    id: str
    names: Sequence[str]
    rules: dict[str, Any]
    over: bool
    updated: float


def view(stored: StoredPlanilla, sheet: Planilla, can_write: bool, history: str) -> PlanillaView:
    """`sheet` is the stored one, with its people's names."""
    return {
        "history": history,
        "id": stored.id,
        "seq": stored.seq,
        **catalog.planilla().view(sheet),
        "can_write": can_write,
        "rematch": stored.terms.rematch,
        "club": stored.club,
    }


def summary(stored: StoredPlanilla, sheet: Planilla, updated: float) -> PlanillaSummary:
    return {
        "id": stored.id,
        "names": sheet.names,
        "rules": sheet.rules.options(),
        "over": sheet.outcome is not None,
        "updated": updated,
    }
