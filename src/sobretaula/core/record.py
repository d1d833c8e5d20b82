"""The record of a game: its format, and reading and writing it."""

import json
import re
from collections.abc import Iterator
from itertools import chain, count
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StringConstraints,
    ValidationError,
)

from sobretaula.core.errors import RecordError, quoted
from sobretaula.core.setup import Setup
from sobretaula.core.text import LONGEST, decoded, is_plain, is_visible
from sobretaula.locales import Message

#: The newest format. A record is written in the oldest that can hold it.
VERSION = 3
MAX_BYTES = 8 * 2**20
#: More than a table allows, and few enough to replay in a second or two.
MAX_FILE_EVENTS = 25_000
MAX_NAME = LONGEST["name"]

_MONTH = 31 * 24 * 3600

# A comment can open a PDN file with a brace too, but not with a key after it.
_JSON = re.compile(rb"""\s*(\[\s*)?\{\s*(["']\w*(["']\s*(:|\Z)|\Z)|\}\s*\Z|\Z)""")
# A record with something pasted before it is still no PDN.
_OUR_FORMAT = re.compile(rb'"format":\s*"sobretaula"')
_MARKS_AND_PADDING = b"\x00\xef\xbb\xbf\xfe\xff"
#: No list but the events, and no object, has more items than this in a true record.
_MAX_ITEMS = 100
_MAX_DEPTH = 8
#: An event is an object with a list or two in it.
_MAX_BRACKETS = 4 * MAX_FILE_EVENTS


def plain(text: str) -> str:
    if not is_plain(text):
        raise ValueError("control characters are not allowed")
    return text


def visible(text: str) -> str:
    if not is_visible(text):
        raise ValueError("it must have a character that can be seen")
    return text


#: A record may hold a name that cannot be seen, since older records can have one.
_StoredName: TypeAlias = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME),
    AfterValidator(plain),
]
Name: TypeAlias = Annotated[_StoredName, AfterValidator(visible)]
Level: TypeAlias = Annotated[StrictInt, Field(ge=1, le=5)]
SeatNumber: TypeAlias = Annotated[StrictInt, Field(ge=0, lt=1000)]
Hash: TypeAlias = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
Nonce: TypeAlias = Annotated[str, StringConstraints(pattern=r"^[!-~]{1,128}$")]
Actor: TypeAlias = Literal["person", "bot", "timer"]


class Model(BaseModel):
    """Immutable, and refuses a field that it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Player(Model):
    """A person has a name; a computer has a level, and is named in each reader's language."""

    name: _StoredName | None = None
    bot: Level | None = None


class TimeControl(Model):
    """Each player has `seconds`, and gains `increment` with each turn.

    With `per_move`, every turn has the whole `seconds` and nothing is saved up.
    """

    seconds: Annotated[float, Field(strict=True, ge=5, le=_MONTH)]
    increment: Annotated[float, Field(strict=True, ge=0, le=_MONTH)] = 0
    per_move: StrictBool = False


class NewSeal(Model):
    """Fresh dice keys, given after a restore because the old ones may have been revealed."""

    #: The first throw that uses them, counted from 0.
    from_throw: Annotated[StrictInt, Field(ge=0)]
    anchor: Hash


class _Event(Model):
    seat: SeatNumber
    by: Actor = "person"
    #: The seconds on the seat's clock after this event, in a game with clocks.
    time_left: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None


class Throw(_Event):
    """Dice, with their proof. A throw without a nonce is unprotected."""

    type: Literal["throw"] = "throw"
    dice: tuple[StrictInt, ...]
    key: Hash
    nonce: Nonce | None = None
    #: The seat whose person gave the nonce.
    nonce_from: SeatNumber | None = None
    #: The first throw of each chain of keys publishes the anchor of the next chain.
    next_anchor: Hash | None = None


class Move(_Event):
    type: Literal["move"] = "move"
    move: str


class TakeBack(_Event):
    """Undoes the seat's last move, and every move made since."""

    type: Literal["take_back"] = "take_back"


class Resignation(_Event):
    type: Literal["resignation"] = "resignation"


class AgreedDraw(_Event):
    """The seat is the one that offered it."""

    type: Literal["agreed_draw"] = "agreed_draw"


class Timeout(_Event):
    """The seat's clock ran out, which puts it out of the game."""

    type: Literal["timeout"] = "timeout"


class TooLong(_Event):
    """The game reached the most events that a table holds, and ends with no winner."""

    type: Literal["too_long"] = "too_long"


Event: TypeAlias = Annotated[
    Throw | Move | TakeBack | Resignation | AgreedDraw | Timeout | TooLong,
    Field(discriminator="type"),
]


class Record(Model):
    """The truth about one game. Everything else comes from replaying its events."""

    format: Literal["sobretaula"] = "sobretaula"
    version: Literal[1, 2, 3] = 1
    game: str
    rules: dict[str, Any]
    players: tuple[Player, ...]
    start: Setup = Setup()
    #: The last hash of the first chain of dice keys, published before any throw.
    anchor: Hash | None = None
    new_seals: tuple[NewSeal, ...] | None = None
    clock: TimeControl | None = None
    #: The last event only stands for a file's result: nobody is known to have resigned or agreed.
    result_only: Literal[True] | None = None
    events: Annotated[tuple[Event, ...], Field(fail_fast=True)] = ()

    def names(self, language: str) -> list[str]:
        """What to call each player. Computers of one level each have a name."""
        names = [each.name if is_visible(each.name or "") else None for each in self.players]
        for seat, player in enumerate(self.players):
            if names[seat] is None:
                key = f"core.computer.{player.bot}" if player.bot else "core.player"
                name = Message(key, number=seat + 1).translate(language)
                free = chain([name], _kin(player.bot, language), numbered(name))
                names[seat] = next(each for each in free if each not in names)
        return list(filter(None, names))

    def to_json(self) -> str:
        return self.model_dump_json(exclude_none=True)

    @classmethod
    def from_json(cls, data: bytes) -> Self:
        """Read a file in UTF-8, UTF-16 or Windows-1252, or raise `RecordError` with the cause."""
        document = _parse(data)
        if not isinstance(document, dict) or document.get("format") != "sobretaula":
            raise RecordError(Message("core.record.not_ours"))
        version = document.get("version")
        if isinstance(version, int) and version > VERSION:
            raise RecordError(Message("core.record.newer", version=quoted(version), ours=VERSION))
        _check_size(document)
        try:
            record = cls.model_validate({"version": None} | document)
        except ValidationError as error:
            raise _bad_field(*error.errors()[0]["loc"]) from error
        for number, event in enumerate(record.events):
            if isinstance(event, Throw) and (event.nonce_from or 0) >= len(record.players):
                raise _bad_field("events", number, "throw", "nonce_from")
        return record


def numbered(name: str) -> Iterator[str]:
    """The name, and then with a number after it: "Anna (2)", "Anna (3)" and so on."""
    yield name
    for number in count(2):
        mark = f" ({number})"
        yield name[: MAX_NAME - len(mark)] + mark


def is_record(data: bytes) -> bool:
    """Whether it sets out to be JSON, in any encoding."""
    start = data[:4096].translate(None, _MARKS_AND_PADDING)
    return bool(_JSON.match(start) or _OUR_FORMAT.search(start))


def _kin(level: int | None, language: str) -> list[str]:
    """The names for further computers of a level."""
    return Message(f"core.computer_kin.{level}").translate(language).split(", ") if level else []


def _parse(data: bytes) -> Any:
    if len(data) > MAX_BYTES:
        raise RecordError(Message("core.record.too_big", megabytes=MAX_BYTES // 2**20))
    # Parsed, a pair of brackets takes forty times its two bytes.
    if data.count(b"[") + data.count(b"{") > _MAX_BRACKETS:
        raise RecordError(Message("core.record.too_many_parts", limit=MAX_FILE_EVENTS))
    try:
        return json.loads(decoded(data))
    except json.JSONDecodeError as error:
        reason = Message("core.record.damaged", line=error.lineno, column=error.colno)
        raise RecordError(reason) from error
    except (RecursionError, ValueError) as error:
        raise RecordError(Message("core.record.not_ours")) from error


def _check_size(document: dict[str, Any]) -> None:
    """Pydantic builds an error for every bad item and unknown field, so bound them first."""
    for name in document:
        if name not in Record.model_fields:
            raise _bad_field(name)
    events = document.get("events")
    events = events if isinstance(events, list) else []
    if len(events) > MAX_FILE_EVENTS:
        raise RecordError(Message("core.record.too_long", limit=MAX_FILE_EVENTS))
    waiting: list[tuple[tuple[str | int, ...], Any]] = [((), document | {"events": None})]
    waiting += [(("events", number), event) for number, event in enumerate(events)]
    while waiting:
        place, node = waiting.pop()
        if isinstance(node, dict | list):
            if len(node) > _MAX_ITEMS or len(place) > _MAX_DEPTH:
                raise _bad_field(*place)
            items = node.items() if isinstance(node, dict) else enumerate(node)
            waiting += [((*place, key), item) for key, item in items if type(item) in (dict, list)]


def _bad_field(*place: str | int) -> RecordError:
    return RecordError(Message("core.record.bad_field", field=quoted(".".join(map(str, place)))))
