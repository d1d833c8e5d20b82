"""What is sent to lay a table, to sit at one and to talk there, and the answers."""

from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    Field,
    StrictBool,
    StrictInt,
    StringConstraints,
    model_validator,
)
from typing_extensions import TypedDict

from sobretaula.core.game import Setup
from sobretaula.core.record import Level, Model, Name, SeatNumber, TimeControl, plain
from sobretaula.core.text import LONGEST
from sobretaula.parlour.api.fields import MOST_SEATS, Id, RequestId

CHAT_LENGTH = LONGEST["chat"]

_WEEK = 7 * 24 * 3600


class NewSeat(Model):
    """A person at the host's device, a computer (which may have a name), or an open seat."""

    name: Name | None = None
    bot: Level | None = None
    open: StrictBool = False
    #: Whether the sender plays here. Unsaid, it is the seat with their name, or their only one.
    me: StrictBool | None = None
    #: In a club's table, the member that the seat is kept for.
    member: Id | None = None

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if self.open == bool(self.name or self.bot or self.member) or (self.bot and self.member):
            raise ValueError("a seat is taken or open")
        return self


class NewTable(Model):
    game: str
    rules: dict[str, Any] = Field(default_factory=dict)
    seats: Annotated[list[NewSeat], Field(max_length=MOST_SEATS, fail_fast=True)]
    start: Setup = Setup()
    #: Whether hints are given when several people play.
    hints: StrictBool = False
    #: Seconds for a person to act, after which the computer does.
    timer: Annotated[StrictInt, Field(ge=5, le=_WEEK)] | None = None
    clock: TimeControl | None = None
    watchers_chat: StrictBool = False
    #: The club in which it counts.
    club: Id | None = None
    id: RequestId | None = None


class Join(Model):
    name: Name
    seat: SeatNumber | None = None
    #: Whether it is the sender who will play, and not someone at their screen.
    me: StrictBool | None = None
    #: A program will play, and is to be shown as a computer.
    program: StrictBool = False
    id: RequestId | None = None


class Seated(TypedDict):
    token: str
    seat: int


class LinkedSeat(TypedDict):
    seat: int
    name: str


class Return(Model):
    seat: SeatNumber
    id: RequestId | None = None


class Asked(TypedDict):
    """`token` will hold the seat if the `request` is granted."""

    token: str
    request: str | None


class NewChatLine(Model):
    text: Annotated[
        str,
        StringConstraints(strip_whitespace=True, min_length=1, max_length=CHAT_LENGTH),
        AfterValidator(plain),
    ]
    seat: SeatNumber | None = None
    id: RequestId | None = None
