"""A table as a pure value: its terms, and its game so far."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.errors import IllegalMoveError
from sobretaula.core.fair_dice import Dealer, new_secret
from sobretaula.core.record import Actor, Event, Move, Player, Record, Resignation, Timeout, TooLong
from sobretaula.core.replay import Replay, Step, opening
from sobretaula.locales import Message
from sobretaula.parlour.tables.clocks import FIRST_TURN_GRACE, Clocks, free_seconds
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.terms import Terms

#: How many steps stay in memory, for pages that missed a few.
RECENT_STEPS = 12
#: Several times the longest game of Parxís, and a record that can still be opened.
MAX_EVENTS = 20_000
_CLOSING = (Resignation, Timeout, TooLong)

Status = Literal["waiting", "playing", "over"]


class SeatNonce(NamedTuple):
    value: str
    seat: int


class ChatLine(NamedTuple):
    id: int
    author: str
    text: str


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    id: str
    dealer: Dealer
    terms: Terms
    replay: Replay
    clocks: Clocks | None
    seq: int = 0
    recent: tuple[Step, ...] = ()
    #: When the wait for the next throw or move began, in the parlour's time.
    since: float = 0.0
    #: Whether a person has played here, or the game has ended. If not, the table expires.
    played: bool = False
    #: The latest nonce from a person, and the latest lines of chat.
    nonce: SeatNonce | None = None
    chat: tuple[ChatLine, ...] = ()
    #: Whether the coach has helped anyone here.
    hinted: bool = False
    #: Counts the changes to those three that come without a new `seq`.
    chat_version: int = 0

    @classmethod
    def opening(cls, table_id: str, dealer: Dealer, terms: Terms) -> Self:
        """The table before any event. Raises `SetupError` if its game cannot start."""
        replay = opening(catalog.game(terms.game), record_of(terms, [Player()] * len(terms.seats)))
        clocks = Clocks.set(terms.clock, len(terms.seats)) if terms.clock else None
        return cls(table_id, dealer, terms, replay, clocks)

    @classmethod
    def lay(cls, terms: Terms, now: float, table_id: str | None = None) -> Self:
        """A new table with its own dice."""
        table = cls.opening(table_id or tokens.new_id(), Dealer(new_secret()), terms)
        anchor = table.dealer.anchor() if table.replay.game.has_dice else None
        rules, run = table.replay.rules.options(), terms.run or table.id
        terms = replace(
            terms, rules=rules, anchor=anchor, new_seals=(), clock_waits_for=(), run=run
        )
        return replace(table, terms=terms, since=now)

    @property
    def status(self) -> Status:
        if self.replay.outcome:
            return "over"
        # Seats are open only before the first event.
        return "waiting" if not self.recent and self.terms.waiting else "playing"

    @property
    def people(self) -> frozenset[str]:
        return self.terms.people

    @property
    def club(self) -> str | None:
        return self.terms.club

    @property
    def is_practice(self) -> bool:
        return is_practice(self.terms, self.hinted)

    @property
    def timed_out(self) -> list[int]:
        """Of those who have left the game, those whose clock ran out."""
        return [n for n in self.replay.resigned if self.clocks and not self.clocks.left[n]]

    @property
    def computer_played(self) -> list[int]:
        """The people for whom the computer played much of the game."""
        return [n for n in self.replay.computer_played if self.terms.seats[n].bot is None]

    def clock_starts_at(self, pause: float) -> float | None:
        """When the clock of the player to act starts to fall, if it does. A bot's never does."""
        turn = self.replay.turn
        if not self.clocks or self.replay.outcome or self.terms.seats[turn].bot is not None:
            return None
        if turn in self.terms.clock_waits_for:
            return None
        if turn in self.clocks.started:
            return self.since + free_seconds(self.recent, pause)
        # A first turn is free, except where others wait for the game to end.
        return self.since + FIRST_TURN_GRACE if self.terms.fixture else None

    def runs_out_at(self, pause: float) -> float | None:
        if self.clocks and (start := self.clock_starts_at(pause)) is not None:
            return start + self.clocks.left[self.replay.turn]
        return None

    def on(self, terms: Terms) -> Self:
        return self if terms == self.terms else replace(self, terms=terms)

    def after(self, event: Event) -> Self:
        """The table after one more event of its record."""
        return self._after(Step(self.replay, event, self.replay.after(event)))

    def with_event(self, event: Event, situation: Situation) -> Self:
        """As `after`, for an event that happens now. It ends any offer that it overtakes."""
        if self.replay.events >= MAX_EVENTS and not isinstance(event, _CLOSING):
            raise IllegalMoveError(Message("table.too_long", limit=MAX_EVENTS))
        step = Step(self.replay, event, self.replay.after(event))
        if self.clocks and event.seat == self.replay.turn:
            start = self.clock_starts_at(situation.pause)
            step = self.clocks.timed(step, None if start is None else situation.now - start)
        table, offer = self._after(step).with_clock_going(event.seat), self.terms.offer
        if offer is None:
            return table
        # As over the board, one offers a draw and then moves.
        own_move = isinstance(event, Move) and event.seat == offer.seat
        if offer.kind == "draw" and own_move and table.replay.outcome is None:
            return table
        return table.on(replace(table.terms, offer=None))

    def with_throw(self, by: Actor, situation: Situation) -> Self:
        replay = self.replay
        nonce, giver = self.nonce or (None, None)
        throw = self.dealer.throw(
            replay.throws, replay.dice_due, seat=replay.turn, by=by, nonce=nonce, nonce_from=giver
        )
        return self.with_event(throw, situation)

    def with_move(self, text: str, by: Actor, situation: Situation) -> Self:
        move = Move(seat=self.replay.turn, by=by, move=self.replay.spell(text))
        return self.with_event(move, situation)

    def with_clocks_waiting(self, connected: Collection[int]) -> Self:
        """Stop the clock of each person who is not here."""
        away = (n for n, seat in enumerate(self.terms.seats) if seat.person and n not in connected)
        return self.on(replace(self.terms, clock_waits_for=tuple(away)))

    def with_clock_going(self, seat: int) -> Self:
        if seat not in (waiting := self.terms.clock_waits_for):
            return self
        return self.on(replace(self.terms, clock_waits_for=tuple(n for n in waiting if n != seat)))

    def with_nonce(self, nonce: str | None, seats: Sequence[int]) -> Self:
        """Remember a nonce from whoever holds these seats."""
        if not nonce or not seats:
            return self
        seat = self.replay.turn if self.replay.turn in seats else seats[0]
        return replace(self, nonce=SeatNonce(nonce, seat))

    def following(self, before: Self, now: float) -> Self:
        """This table as the next version of `before`.

        The wait starts again with play itself, and with what the player to act does or has undone,
        and when they come back after being cut off. Nothing else gives them more time.
        """
        turn = before.replay.turn
        acted = self.replay.events > before.replay.events and (
            self.recent[-1].event.seat == turn or self.replay.turn != turn
        )
        is_back = turn in before.terms.clock_waits_for and turn not in self.terms.clock_waits_for
        since = now if acted or is_back or before.status == "waiting" else before.since
        return replace(self, seq=before.seq + 1, since=since)

    def _after(self, step: Step) -> Self:
        return replace(
            self,
            replay=step.after,
            recent=(*self.recent[1 - RECENT_STEPS :], step),
            played=self.played or step.event.by == "person" or step.after.outcome is not None,
            clocks=self.clocks and self.clocks.after(step),
        )


def is_practice(terms: Terms, hinted: bool) -> bool:
    """Whether its result says nothing of anyone's play, and so counts nowhere."""
    return not terms.start.is_level or (hinted and terms.against_computers)


def record_of(terms: Terms, players: Sequence[Player], events: Sequence[Event] = ()) -> Record:
    needs_version_2 = terms.clock or (events and isinstance(events[-1], TooLong))
    needs_version_3 = terms.new_seals or terms.start.handicap
    return Record(
        version=3 if needs_version_3 else 2 if needs_version_2 else 1,
        game=terms.game,
        rules=terms.rules,
        players=tuple(players),
        start=terms.start,
        anchor=terms.anchor,
        new_seals=terms.new_seals or None,
        clock=terms.clock,
        events=tuple(events),
    )
