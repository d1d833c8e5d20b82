"""One player's column of the planilla."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from sobretaula.core.errors import IllegalMoveError, InvalidMoveError, quoted
from sobretaula.generala import scoring
from sobretaula.generala.rules import BOXES, Rules
from sobretaula.locales import Message

_GENERALA = BOXES.index("generala")


@dataclass(frozen=True, slots=True)
class Sheet:
    """The points in each box, from the top: None while it is open, and 0 once crossed out.

    >>> sheet = Sheet.blank(Rules()).with_entry("full", 30)
    >>> sheet.total, sheet["full"], sheet["poker"]
    (30, 30, None)
    """

    rules: Rules
    entries: tuple[int | None, ...]
    #: Points that the player was given before the first throw.
    head_start: int = 0

    @classmethod
    def blank(cls, rules: Rules) -> Self:
        return cls(rules, (None,) * len(rules.boxes))

    def __getitem__(self, box: str) -> int | None:
        return self.entries[self._row(box)]

    @property
    def total(self) -> int:
        return sum(filter(None, self.entries), self.head_start)

    @property
    def is_full(self) -> bool:
        return None not in self.entries

    @property
    def has_generala(self) -> bool:
        return bool(self.entries[_GENERALA])

    @property
    def open_boxes(self) -> tuple[str, ...]:
        return tuple(BOXES[row] for row, entry in enumerate(self.entries) if entry is None)

    @property
    def fillable(self) -> tuple[str, ...]:
        """The boxes that this turn may fill."""
        return self.open_boxes[:1] if self.rules.in_order else self.open_boxes

    def can_score(self, box: str) -> bool:
        """A double scores only with points already in the generala box."""
        return box != "double" or self.has_generala

    def can_cross_out(self, box: str) -> bool:
        """At some tables the generala cannot take 0 while the double is open."""
        is_guarded = box == "generala" and self.rules.double_guards_generala
        return not is_guarded or self["double"] is not None

    def takes(self, box: str, dice: Sequence[int]) -> bool:
        """Whether these dice may be written in a fillable box."""
        return self.can_cross_out(box) or scoring.fits(box, dice, self.rules)

    def offer(self, box: str, dice: Sequence[int], served: bool) -> int:
        """What the dice would score in a box of this sheet."""
        return scoring.points(box, dice, served, self.rules) if self.can_score(box) else 0

    def why_not_fill(self, box: str) -> Message | None:
        """The rule that keeps a box from being filled now, whatever the dice."""
        if self[box] is not None:
            return Message("generala.box_filled", box=box_name(box))
        if self.rules.in_order and box != self.fillable[0]:
            return Message("generala.in_order", box=box_name(self.fillable[0]))
        return None

    def why_not_hold(self, box: str, points: int) -> Message | None:
        """The rule by which the other boxes keep these points out of a box."""
        if points and not self.can_score(box):
            return Message("planilla.refused.double_needs")
        if not points and not self.can_cross_out(box):
            return Message("generala.double_first")
        return None

    def check_can_fill(self, box: str) -> None:
        if reason := self.why_not_fill(box):
            raise IllegalMoveError(reason)

    def with_entry(self, box: str, points: int | None) -> Self:
        """The sheet with one box rewritten, whatever it held."""
        row = self._row(box)
        entries = (*self.entries[:row], points, *self.entries[row + 1 :])
        return type(self)(self.rules, entries, self.head_start)

    def _row(self, box: str) -> int:
        if box not in BOXES:
            raise InvalidMoveError(Message("generala.no_such_box", box=quoted(box)))
        if box not in self.rules.boxes:
            raise IllegalMoveError(Message("generala.no_double"))
        return BOXES.index(box)


def box_name(box: str) -> Message:
    return Message(f"generala.box.{box}")


def leaders(sheets: Sequence[Sheet], seats: Sequence[int]) -> tuple[int, ...]:
    """Those of `seats` with the highest total."""
    best = max(sheets[seat].total for seat in seats)
    return tuple(seat for seat in seats if sheets[seat].total == best)
