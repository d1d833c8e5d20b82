"""People: making one, linking devices, and all that is theirs."""

from typing import Annotated, Any

from pydantic import Field, StrictBool
from typing_extensions import TypedDict

from sobretaula.core.record import Model, Name, Record
from sobretaula.parlour.api.fields import Claim, RequestId
from sobretaula.parlour.clubs.views import MyClub
from sobretaula.parlour.people.person import Face
from sobretaula.parlour.planillas.views import PlanillaSummary, PlanillaView
from sobretaula.parlour.puzzles.progress_views import ExportedPuzzles
from sobretaula.parlour.studies.views import ExportedCollection
from sobretaula.parlour.tables.summaries import Summary

_AT_ONCE = 50


class NewName(Model):
    name: Name
    id: RequestId | None = None


class NewFace(Model):
    face: Face | None
    id: RequestId | None = None


class NewPerson(Model):
    """Someone who has given no name yet has the name ""."""

    name: Name | None = None
    id: RequestId | None = None


class DeviceClaim(Claim):
    #: Bring along all that belongs to the person who this device is now.
    merge: StrictBool = False


class DeviceToken(TypedDict):
    token: str


class LinkedPerson(TypedDict):
    name: str


class NamedRules(Model):
    game: str
    name: Name
    rules: dict[str, Any]
    id: RequestId | None = None


class HeldByToken(Model):
    id: str
    token: str


class Adoption(Model):
    """What a browser holds by itself. `names` are others that meant its person."""

    tables: Annotated[tuple[HeldByToken, ...], Field(max_length=_AT_ONCE, fail_fast=True)] = ()
    planillas: Annotated[tuple[HeldByToken, ...], Field(max_length=_AT_ONCE, fail_fast=True)] = ()
    rules: Annotated[tuple[NamedRules, ...], Field(max_length=200, fail_fast=True)] = ()
    names: Annotated[tuple[str, ...], Field(max_length=200, fail_fast=True)] = ()
    id: RequestId | None = None


class SavedRulesView(TypedDict):
    game: str
    name: str
    rules: dict[str, Any]


class DeviceView(TypedDict):
    id: str
    label: str
    created: float
    seen: float
    current: bool


class Profile(TypedDict):
    id: str
    name: str
    face: Face | None
    devices: list[DeviceView]
    rules: list[SavedRulesView]
    clubs: list[MyClub]


class Me(Profile):
    #: The unfinished first, and then the latest first.
    tables: list[Summary]
    planillas: list[PlanillaSummary]


class ExportedTable(Summary):
    record: Record


class ExportedLine(TypedDict):
    table: str
    text: str


class Export(Profile):
    tables: list[ExportedTable]
    planillas: list[PlanillaView]
    chat: list[ExportedLine]
    puzzles: ExportedPuzzles
    collections: list[ExportedCollection]
