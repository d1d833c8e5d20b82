"""What a scorer can do to a planilla."""

from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictInt

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError
from sobretaula.core.record import Model, Name, SeatNumber
from sobretaula.locales import Message
from sobretaula.parlour.planillas.planillas import StoredPlanilla
from sobretaula.parlour.tables.actions import RequestId


class _Edit(Model):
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


class PlayAgain(Model):
    """Start the next planilla, unless someone just has."""

    action: Literal["rematch"]
    seq: StrictInt | None = None
    id: RequestId | None = None


Edit: TypeAlias = Annotated[
    Write | WinOutright | Rename | Undo | PlayAgain, Field(discriminator="action")
]


def apply(stored: StoredPlanilla, edit: Edit, key: str) -> StoredPlanilla:
    stored.check_writer(key)
    if isinstance(edit, PlayAgain):
        return stored if stored.rematch else replace(stored, rematch=tokens.new_id())
    if edit.seq != stored.seq:
        raise ConflictError(Message("planilla.refused.stale"))
    match edit:
        case Write():
            sheet = stored.sheet.write(edit.seat, edit.box, edit.points)
        case WinOutright():
            sheet = stored.sheet.win_outright(edit.seat)
        case Rename():
            sheet = stored.sheet.rename(edit.seat, edit.name)
        case Undo():
            sheet = stored.sheet.undo()
    return stored if sheet == stored.sheet else replace(stored, sheet=sheet)
