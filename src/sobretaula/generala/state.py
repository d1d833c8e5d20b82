"""A game of Generala at one moment."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Self

from sobretaula.core.checks import check_can_play, check_can_resign, check_range, checked_dice
from sobretaula.core.errors import IllegalMoveError
from sobretaula.core.protocols import Outcome
from sobretaula.generala import scoring
from sobretaula.generala.drawing.svg import svg
from sobretaula.generala.drawing.terminal import text
from sobretaula.generala.notation import Keep, Move, Score, parse
from sobretaula.generala.rules import BOXES, DICE, THROWS, Rules
from sobretaula.generala.sheet import Sheet, leaders
from sobretaula.locales import Message

PLAYERS = range(1, 1001)
#: How many can sit at a table, or be on a planilla.
SEATS = range(1, 41)

_SCORES = {box: Score(box) for box in BOXES}


@dataclass(frozen=True, slots=True)
class State:
    """Every sheet, and the dice of the turn in play.

    >>> state = State.start(players=2).throw([1, 4, 4, 1, 2]).play("keep 44")
    >>> state.dice_due
    3
    >>> state.throw([4, 6, 6]).play("score full").totals
    (30, 0)
    """

    rules: Rules
    sheets: tuple[Sheet, ...]
    turn: int = 0
    #: The faces on the table: first the kept ones, then the last ones thrown.
    dice: tuple[int, ...] = ()
    #: How many of `dice` were kept.
    kept: int = 0
    #: How many throws this turn has had.
    throws: int = 0
    resigned: frozenset[int] = frozenset()
    outcome: Outcome | None = None

    @classmethod
    def start(cls, rules: Rules | None = None, players: int = 2, first: int = 0) -> Self:
        """Blank sheets for 1 to 1,000 players, with seat `first` to throw."""
        check_range("players", players, PLAYERS)
        check_range("first", first, range(players))
        rules = rules or Rules()
        return cls(rules, (Sheet.blank(rules),) * players, int(first))

    @property
    def players(self) -> int:
        return len(self.sheets)

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that have not resigned."""
        return tuple(seat for seat in range(self.players) if seat not in self.resigned)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sheet.total for sheet in self.sheets)

    @property
    def dice_due(self) -> int:
        return 0 if self.outcome else DICE - len(self.dice)

    @property
    def served(self) -> bool:
        """Whether five dice lie on the table and count as served."""
        return len(self.dice) == DICE and scoring.is_served(self.throws, self.kept, self.rules)

    def offers(self) -> dict[str, int]:
        """What the dice would score in each box that may be filled now."""
        if self.outcome or self.dice_due:
            return {}
        sheet, served = self.sheets[self.turn], self.served
        return {box: sheet.offer(box, self.dice, served) for box in self._boxes_on_offer()}

    def moves(self) -> tuple[Move, ...]:
        """The boxes to fill and, before the third throw, the dice to keep."""
        if self.outcome or self.dice_due:
            return ()
        scores = tuple(_SCORES[box] for box in self._boxes_on_offer())
        return scores if self.throws == THROWS else scores + _keeps(tuple(sorted(self.dice)))

    def throw(self, dice: Iterable[int]) -> Self:
        """The state after the dice that were due show these faces."""
        faces = self.dice + checked_dice(self, dice)
        state = replace(self, dice=faces, throws=self.throws + 1)
        if scoring.wins_outright(faces, state.served, self.rules):
            return replace(state, outcome=Outcome((self.turn,), "served_generala"))
        return state

    def play(self, move: Move | str) -> Self:
        """The state after a move, given as one of `moves` or as its text."""
        move = move if isinstance(move, Keep | Score) else parse(move)
        check_can_play(self)
        return self._keep(move.faces) if isinstance(move, Keep) else self._score(move.box)

    def resign(self, seat: int) -> Self:
        """The state after a player leaves. They are skipped from now on, and cannot win."""
        check_can_resign(self, seat, self.resigned)
        state = replace(self, resigned=self.resigned | {int(seat)})
        if len(state.playing) <= 1:
            outcome = Outcome(state.playing, "resignation")
            return replace(state, dice=(), kept=0, throws=0, outcome=outcome)
        return state._next_turn(self.sheets) if seat == self.turn else state

    def _boxes_on_offer(self) -> list[str]:
        sheet = self.sheets[self.turn]
        return [box for box in sheet.fillable if sheet.takes(box, self.dice)]

    def _keep(self, faces: tuple[int, ...]) -> Self:
        if self.throws == THROWS:
            raise IllegalMoveError(Message("generala.no_throws_left"))
        if len(faces) >= DICE:
            raise IllegalMoveError(Message("generala.keep_too_many"))
        if any(faces.count(face) > self.dice.count(face) for face in faces):
            raise IllegalMoveError(Message("generala.not_on_table", dice=self.dice))
        return replace(self, dice=faces, kept=len(faces))

    def _score(self, box: str) -> Self:
        sheets, sheet = list(self.sheets), self.sheets[self.turn]
        sheet.check_can_fill(box)
        points = sheet.offer(box, self.dice, self.served)
        if reason := sheet.why_not_hold(box, points):
            raise IllegalMoveError(reason)
        sheets[self.turn] = sheet.with_entry(box, points)
        return self._next_turn(tuple(sheets))

    def _next_turn(self, sheets: tuple[Sheet, ...]) -> Self:
        for step in range(1, self.players + 1):
            seat = (self.turn + step) % self.players
            if seat not in self.resigned and not sheets[seat].is_full:
                return type(self)(self.rules, sheets, seat, resigned=self.resigned)
        outcome = Outcome(leaders(sheets, self.playing), "highest_total")
        return type(self)(self.rules, sheets, self.turn, resigned=self.resigned, outcome=outcome)

    def __str__(self) -> str:
        return text(self)

    def _repr_svg_(self) -> str:
        return svg(self)


@cache
def _keeps(dice: tuple[int, ...]) -> tuple[Keep, ...]:
    """Each distinct set of up to four of these dice, which are in rising order."""
    sets = {faces for size in range(DICE) for faces in combinations(dice, size)}
    return tuple(Keep(faces) for faces in sorted(sets))
