"""A table as a pure value: its terms, and its game so far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.errors import IllegalMoveError
from sobretaula.core.fair_dice import Dealer, new_secret
from sobretaula.core.record import Actor, Event, Move, Record, Resignation
from sobretaula.core.replay import Replay, Step, opening
from sobretaula.locales import Message
from sobretaula.table.terms import Terms

#: How many steps stay in memory, for pages that missed a few.
RECENT_STEPS = 12
#: Ten times a long game of Parxís, and a record that can still be opened.
MAX_EVENTS = 20_000


class GivenNonce(NamedTuple):
    value: str
    seat: int


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Table:
    id: str
    dealer: Dealer
    terms: Terms
    replay: Replay
    seq: int = 0
    recent: tuple[Step, ...] = ()
    #: The latest nonce from a person.
    nonce: GivenNonce | None = None
    #: When the wait for the next throw or move began.
    since: float = 0.0
    #: Whether a person has played here, or the game has ended. If not, the table expires.
    played: bool = False

    @classmethod
    def lay(cls, terms: Terms, now: float, table_id: str | None = None) -> Self:
        """A new table with its own dice. Raises `SetupError` if its game cannot start."""
        dealer, replay = Dealer(new_secret()), first_moment(terms)
        anchor = dealer.anchor() if replay.game.has_dice else None
        terms = terms.but(rules=replay.rules.options(), anchor=anchor)
        return cls(table_id or tokens.new_id(), dealer, terms, replay, since=now)

    @property
    def status(self) -> Literal["waiting", "playing", "over"]:
        if self.replay.outcome:
            return "over"
        return "waiting" if self.terms.waiting else "playing"

    def wins(self, seat: int) -> int:
        """The seat's tally, this game included."""
        outcome = self.replay.outcome
        return self.terms.seats[seat].wins + (outcome is not None and seat in outcome.winners)

    def on(self, terms: Terms) -> Self:
        return replace(self, terms=terms)

    def after(self, event: Event) -> Self:
        """The table after one more event of its game."""
        step = Step(self.replay, event, self.replay.after(event))
        played = self.played or event.by == "person" or step.after.outcome is not None
        recent = (*self.recent[1 - RECENT_STEPS :], step)
        return replace(self, replay=step.after, recent=recent, played=played)

    def with_event(self, event: Event) -> Self:
        """As `after`, for an event that happens now. It ends any offer that it overtakes."""
        if self.replay.events >= MAX_EVENTS and not isinstance(event, Resignation):
            raise IllegalMoveError(Message("table.too_long", limit=MAX_EVENTS))
        table, offer = self.after(event), self.terms.offer
        if offer is None:
            return table
        # As over the board, one offers a draw and then moves.
        own_move = isinstance(event, Move) and event.seat == offer.seat
        if offer.kind == "draw" and own_move and table.replay.outcome is None:
            return table
        return table.on(self.terms.but(offer=None))

    def with_throw(self, by: Actor) -> Self:
        replay = self.replay
        nonce, giver = self.nonce or (None, None)
        throw = self.dealer.throw(
            replay.throws, replay.dice_due, seat=replay.turn, by=by, nonce=nonce, nonce_from=giver
        )
        return self.with_event(throw)

    def with_move(self, text: str, by: Actor) -> Self:
        return self.with_event(Move(seat=self.replay.turn, by=by, move=self.replay.spell(text)))

    def with_nonce(self, nonce: str | None, bearer: str) -> Self:
        """Remember a nonce, if it comes from someone seated."""
        seats = self.terms.held_by(bearer) if nonce else []
        if not nonce or not seats:
            return self
        seat = self.replay.turn if self.replay.turn in seats else seats[0]
        return replace(self, nonce=GivenNonce(nonce, seat))


def record_of(terms: Terms, events: Sequence[Event] = ()) -> Record:
    return Record(
        game=terms.game,
        rules=terms.rules,
        players=terms.players,
        start=terms.start,
        anchor=terms.anchor,
        events=tuple(events),
    )


def first_moment(terms: Terms) -> Replay:
    return opening(catalog.game(terms.game), record_of(terms))
