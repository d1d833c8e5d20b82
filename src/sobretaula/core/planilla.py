"""An optional part of a `Game`: a score sheet for playing it with real dice.

The views are all that a page needs, so that it knows no rules. They even let it work out what an
edit will do, while the server cannot be reached.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NotRequired, Protocol, Self

from typing_extensions import TypedDict

from sobretaula.core.protocols import Outcome
from sobretaula.core.rules import HouseRules
from sobretaula.locales import MessageJson


class Bar(TypedDict):
    """A refusal that stands while another `box` of the column is open (None) or crossed out (0)."""

    box: str
    holding: int | None
    says: MessageJson


class BoxScore(TypedDict):
    points: int
    kind: Literal["dice", "crossed_out", "made", "served"]
    #: What keeps these points out of the box, even as a correction.
    bars: list[Bar]


class PlanillaBox(TypedDict):
    box: str
    name: MessageJson
    #: The face that the box adds up, or None if it is for a pattern.
    face: int | None
    #: All that the box can ever hold.
    scores: list[BoxScore]
    ends_when_served: bool
    #: What keeps it from being filled while it is open.
    bars: list[Bar]
    #: The key of the warning for a `player` whose score here has since been barred.
    flag: str | None


class PlanillaEnding(TypedDict):
    reason: str
    says: MessageJson


class PlanillaEndings(TypedDict):
    outright: PlanillaEnding
    on_totals: PlanillaEnding


class PlanillaOutcome(PlanillaEnding):
    winners: list[int]


class LoggedEntry(TypedDict):
    action: Literal["write"]
    seat: int
    box: str
    before: int | None
    after: int | None


class LoggedWin(TypedDict):
    """`before` and `after` are the seat that had won outright."""

    action: Literal["win_outright"]
    seat: int
    before: int | None
    after: int | None


class LoggedName(TypedDict):
    action: Literal["rename"]
    seat: int
    before: str
    after: str


class LogKeys(TypedDict):
    """The keys of the game's own sentences about a `player`, a `box` and a `count` of points."""

    scores: str
    crosses_out: str
    wins_outright: str


class PlanillaNote(TypedDict):
    """Something to say about a seat's box, or with no box about the seat."""

    seat: int
    box: str | None
    says: MessageJson


class SheetView(TypedDict):
    """`sheets` and `choices` are by seat, and then in the order of `boxes`."""

    game: str
    rules: dict[str, Any]
    names: list[str]
    boxes: list[PlanillaBox]
    sheets: list[list[int | None]]
    #: The points that can be written now.
    choices: list[list[list[int]]]
    totals: list[int]
    turn: int | None
    round: int
    #: The seat that won with one throw.
    outright: int | None
    #: Whether a later throw of all the dice counts as served.
    rethrows_serve: bool
    outcome: PlanillaOutcome | None
    #: Entries that a later correction has made wrong.
    flags: list[PlanillaNote]
    #: How many changes can be undone, and the last of them.
    changes: int
    last: PlanillaNote | None
    #: Those changes, the earliest first.
    log: list[LoggedEntry | LoggedWin | LoggedName]
    log_keys: LogKeys
    endings: PlanillaEndings


class AdvisedMove(TypedDict):
    """It has either the faces to `keep`, or a `box` and its `points`."""

    move: str
    says: MessageJson
    keep: NotRequired[list[int]]
    box: NotRequired[str]
    points: NotRequired[int]
    expected_points: float
    win_chance: float | None


class PatternOdds(TypedDict):
    name: MessageJson
    chance: float


class Advice(TypedDict):
    """The best moves, why the first is best, and the odds of each pattern."""

    moves: list[AdvisedMove]
    reason: MessageJson
    odds: list[PatternOdds]


class Planilla(Protocol):
    """An immutable value. A change gives a new one, or an equal one if it changes nothing."""

    @property
    def rules(self) -> HouseRules: ...

    @property
    def names(self) -> tuple[str, ...]: ...

    @property
    def totals(self) -> tuple[int, ...]: ...

    @property
    def outcome(self) -> Outcome | None: ...

    def write(self, seat: int, box: str, points: int | None) -> Self:
        """Fill or correct a box, or with None erase it."""

    def win_outright(self, seat: int | None) -> Self:
        """End the game with that seat's winning throw, or with None take it back."""

    def rename(self, seat: int, name: str) -> Self: ...

    def with_names(self, name_of: Callable[[str], str]) -> Self:
        """With another in place of every name that it has or has had. It is not a change."""

    def undo(self) -> Self: ...

    def to_document(self) -> dict[str, Any]:
        """All of it, as JSON for storing."""


class Planillas(Protocol):
    """Makes planillas, and shows those that it made."""

    @property
    def game(self) -> str:
        """The name of the game that they score."""

    def blank(self, options: Mapping[str, Any], names: Sequence[str]) -> Planilla:
        """For these house rules and players, in their order of play."""

    def from_document(self, stored: Mapping[str, Any]) -> Planilla: ...

    def view(self, planilla: Planilla) -> SheetView: ...

    def to_csv(self, planilla: Planilla, language: str) -> bytes:
        """A spreadsheet with a row for each player."""

    def advice(
        self, planilla: Planilla, seat: int, dice: Sequence[int], throws: int, all_five: bool
    ) -> Advice:
        """What the coach would do with these dice. `all_five`: the last throw kept none.

        This is thinking, which may take a second.
        """
