"""What the page sends and is sent about collections."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import AfterValidator, Field, StrictInt, StringConstraints, model_validator
from typing_extensions import TypedDict

from sobretaula.core.move_tree import GameTree
from sobretaula.core.record import Model, plain
from sobretaula.core.text import LONGEST
from sobretaula.locales import MessageJson
from sobretaula.parlour.api.fields import Id, Language, Resendable, Title
from sobretaula.parlour.studies.entries import Result
from sobretaula.parlour.studies.positions import Position
from sobretaula.parlour.studies.rows import Collection

Sought = Annotated[str, StringConstraints(max_length=LONGEST["search"]), AfterValidator(plain)]


class NewCollection(Resendable):
    name: Title | None = None
    #: In place of a name: "played", or the id of a club.
    source: Id | None = None

    @model_validator(mode="after")
    def _has_a_name_or_a_source(self) -> Self:
        if (self.name is None) == (self.source is None):
            raise ValueError("a collection has a name or else a source")
        return self


class CollectionName(Resendable):
    name: Title


class Destination(Resendable):
    collection: Id


class GameSearch(Model):
    """Each word of `player` and of `event` must be there, in any case and with any accents."""

    player: Sought = ""
    event: Sought = ""
    #: Each is a year, a month or a day, and is included.
    since: Sought = ""
    until: Sought = ""
    result: Result | None = None
    #: One that the main line reaches, by any order of moves.
    position: Position | None = None
    skip: Annotated[StrictInt, Field(ge=0, lt=2**31)] = 0
    language: Language = "en"


class CollectionId(TypedDict):
    id: str


class GameCollection(CollectionId):
    name: str | None
    source: str | None


class SizedCollection(GameCollection):
    games: int


class MyCollections(TypedDict):
    collections: list[SizedCollection]


class ExportedCollection(GameCollection):
    pdn: str


class AddedGames(TypedDict):
    #: The id of the first.
    first: str | None
    added: int
    #: For each game that could not begin, why.
    left_out: list[MessageJson]


class Refreshed(TypedDict):
    #: How many games are still to be brought in, by asking again.
    left: int


class FoundGame(TypedDict):
    id: str
    #: By seat: "" for one who is not known.
    players: Sequence[str]
    event: str
    #: Eight digits, with 00 for a month or a day that is not known; or "".
    date: str
    result: Result
    #: How many moves lead to the position that was sought.
    ply: int


class Branch(TypedDict):
    """A move of the opening tree, and how many of its games had each result."""

    move: str
    games: int
    first: int
    draw: int
    second: int


class FoundGames(TypedDict):
    count: int
    games: list[FoundGame]
    #: What all of them played in the position that was sought, the commonest first.
    moves: list[Branch]


class SavedGame(TypedDict):
    collection: GameCollection
    #: To be given with the next change.
    version: str
    #: As in `FoundGame`.
    date: str
    #: Whether its main line is still the one that it came with, and so has its result.
    has_first_line: bool


class OpenedGame(SavedGame):
    tree: GameTree
    #: Why the main line does not replay to its end.
    message: MessageJson | None
    players: Sequence[str]
    #: Where it was played, if here. Its tree then names nobody.
    table: str | None


def collection_view(collection: Collection) -> GameCollection:
    return {"id": collection.id, "name": collection.name, "source": collection.source}
