"""What a scorer can do to a planilla."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictInt

from sobretaula.core.record import Model, Name, SeatNumber
from sobretaula.parlour.api.fields import RequestId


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
