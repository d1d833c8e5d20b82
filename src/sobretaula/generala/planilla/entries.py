"""What has been written on a planilla, and what may be."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from sobretaula.core.checks import check_range
from sobretaula.core.errors import IllegalMoveError, RecordError, quoted
from sobretaula.core.protocols import Outcome
from sobretaula.generala import scoring
from sobretaula.generala.rules import THROWS, Rules
from sobretaula.generala.sheet import Sheet, box_name, leaders
from sobretaula.generala.state import SEATS, State
from sobretaula.locales import Message, Seat

#: Version 2 keeps changes of name in the history.
VERSION = 2
#: How many changes can be undone: over twice the entries of the largest game.
MAX_HISTORY = 1000


class Change(NamedTuple):
    """What one box held before and after. With no box, it is the seat of a served generala."""

    seat: int
    box: str | None
    before: int | None
    after: int | None


class Renaming(NamedTuple):
    seat: int
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Planilla:
    """Like a `State`, an immutable value: each change gives a new one.

    >>> planilla = Planilla.blank({}, ["Anna", "Pere"]).write(0, "full", 35)
    >>> planilla.totals, planilla.turn
    ((35, 0), 1)
    >>> planilla.write(0, "full", 30).undo().totals
    (35, 0)
    """

    rules: Rules
    names: tuple[str, ...]
    sheets: tuple[Sheet, ...]
    #: The seat whose served generala ended the game.
    outright: int | None = None
    history: tuple[Change | Renaming, ...] = ()

    @classmethod
    def blank(cls, options: Mapping[str, Any], names: Sequence[str]) -> Self:
        """For these house rules and players, in their order of play."""
        check_range("players", len(names), SEATS)
        rules = Rules.from_options(options)
        return cls(rules, tuple(names), (Sheet.blank(rules),) * len(names))

    @property
    def seats(self) -> range:
        return range(len(self.sheets))

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sheet.total for sheet in self.sheets)

    @property
    def turn(self) -> int:
        """The first of those with the most open boxes, so a skipped or erased turn comes back."""
        return max(self.seats, key=lambda seat: len(self.sheets[seat].open_boxes))

    @property
    def outcome(self) -> Outcome | None:
        if self.outright is not None:
            return Outcome((self.outright,), "served_generala")
        if self.sheets[self.turn].is_full:
            return Outcome(leaders(self.sheets, self.seats), "highest_total")
        return None

    @property
    def stray_doubles(self) -> tuple[int, ...]:
        """The seats with points in the double, whose generala has since been taken away."""
        if not self.rules.double:
            return ()
        return tuple(n for n, s in enumerate(self.sheets) if s["double"] and not s.has_generala)

    def scores(self, box: str) -> tuple[int, ...]:
        """All that a box can ever hold at this table."""
        scores = scoring.possible_points(box, self.rules)
        return scores[:-1] if self.ends_when_served(box) else scores

    def ends_when_served(self, box: str) -> bool:
        """Whether this box's pattern, served, wins the game instead of scoring."""
        return self.rules.served_generala_wins and box in ("generala", "double")

    def choices(self, seat: int, box: str) -> tuple[int, ...]:
        """The points that can be written in a box now, as an entry or as a correction."""
        sheet = self.sheets[seat]
        if sheet[box] is None and (self.outcome or box not in sheet.fillable):
            return ()
        return tuple(points for points in self.scores(box) if not sheet.why_not_hold(box, points))

    def write(self, seat: int, box: str, points: int | None) -> Self:
        """Fill or correct a box, or with None erase it. The scorer may write out of turn."""
        check_range("seat", seat, self.seats)
        before = self.sheets[seat][box]
        if points == before:
            return self
        if points is not None and points not in self.choices(seat, box):
            self._refuse(seat, box, points)
        return self._changed(Change(seat, box, before, points))

    def win_outright(self, seat: int | None) -> Self:
        """End the game with that seat's served generala, or with None take it back."""
        if seat == self.outright:
            return self
        if seat is not None:
            check_range("seat", seat, self.seats)
            if not self.rules.served_generala_wins:
                raise IllegalMoveError(Message("planilla.refused.served_is_scored"))
            if self.sheets[seat].is_full:
                raise IllegalMoveError(Message("planilla.refused.no_turn_left", player=Seat(seat)))
        whose = seat if seat is not None else self.outright
        return self._changed(Change(whose or 0, None, self.outright, seat))

    def undo(self) -> Self:
        if not self.history:
            raise IllegalMoveError(Message("planilla.refused.nothing_to_undo"))
        *earlier, last = self.history
        return replace(self._with(last, undone=True), history=tuple(earlier))

    def rename(self, seat: int, name: str) -> Self:
        check_range("seat", seat, self.seats)
        before = self.names[seat]
        return self if name == before else self._changed(Renaming(seat, before, name))

    def with_names(self, name_of: Callable[[str], str]) -> Self:
        """With another in place of every name that it has or has had. It is not a change."""
        history = (
            Renaming(c.seat, name_of(c.before), name_of(c.after)) if isinstance(c, Renaming) else c
            for c in self.history
        )
        return replace(self, names=tuple(map(name_of, self.names)), history=tuple(history))

    def state(self, seat: int, dice: Sequence[int], throws: int, all_five: bool = False) -> State:
        """The game with these dice before a player. `all_five`: the last throw kept none."""
        check_range("seat", seat, self.seats)
        check_range("throws", throws, range(1, THROWS + 1))
        if self.sheets[seat].is_full:
            raise IllegalMoveError(Message("planilla.refused.no_turn_left", player=Seat(seat)))
        state = State(self.rules, self.sheets, seat, outcome=self.outcome)
        # Of the dice kept, the rules only ask whether there were any.
        return replace(state, throws=throws - 1, kept=int(throws > 1 and not all_five)).throw(dice)

    def to_document(self) -> dict[str, Any]:
        """All of it, as JSON for storing."""
        return {
            "version": VERSION,
            "rules": self.rules.options(),
            "names": self.names,
            "sheets": [sheet.entries for sheet in self.sheets],
            "outright": self.outright,
            "history": [tuple(change) for change in self.history],
        }

    @classmethod
    def from_document(cls, stored: Mapping[str, Any]) -> Self:
        if stored["version"] > VERSION:
            raise RecordError(Message("core.record.newer", version=stored["version"], ours=VERSION))
        rules = Rules.from_options(stored["rules"])
        sheets = tuple(Sheet(rules, tuple(entries)) for entries in stored["sheets"])
        history = tuple(
            (Change if len(change) == len(Change._fields) else Renaming)(*change)
            for change in stored["history"]
        )
        return cls(rules, tuple(stored["names"]), sheets, stored["outright"], history)

    def _refuse(self, seat: int, box: str, points: int) -> None:
        sheet = self.sheets[seat]
        if sheet[box] is None:
            if self.outcome:
                raise IllegalMoveError(Message("core.game_over"))
            sheet.check_can_fill(box)
        if points in self.scores(box) and (reason := sheet.why_not_hold(box, points)):
            raise IllegalMoveError(reason)
        raise IllegalMoveError(
            Message(
                "planilla.refused.impossible",
                box=box_name(box),
                points=quoted(points),
                choices=", ".join(map(str, self.choices(seat, box))),
            )
        )

    def _changed(self, change: Change | Renaming) -> Self:
        return replace(self._with(change), history=(*self.history, change)[-MAX_HISTORY:])

    def _with(self, change: Change | Renaming, undone: bool = False) -> Self:
        if isinstance(change, Renaming):
            names = list(self.names)
            names[change.seat] = change.before if undone else change.after
            return replace(self, names=tuple(names))
        value = change.before if undone else change.after
        if change.box is None:
            return replace(self, outright=value)
        sheets = list(self.sheets)
        sheets[change.seat] = sheets[change.seat].with_entry(change.box, value)
        return replace(self, sheets=tuple(sheets))
