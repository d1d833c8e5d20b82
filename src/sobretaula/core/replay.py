"""Replaying a record. Resuming, exporting, verifying and reviewing are all this."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

from sobretaula.core.checks import check_can_play, check_not_over, check_range, checked_dice
from sobretaula.core.errors import IllegalMoveError, SetupError, SobretaulaError, quoted
from sobretaula.core.fair_dice import Checker
from sobretaula.core.game import Game, Setup
from sobretaula.core.protocols import Outcome
from sobretaula.core.record import (
    AgreedDraw,
    Event,
    Move,
    Record,
    Resignation,
    TakeBack,
    Throw,
    Timeout,
    TooLong,
)
from sobretaula.core.rules import HouseRules
from sobretaula.core.toss import Toss
from sobretaula.locales import Message, Seat


@dataclass(frozen=True, eq=False)
class Replay:
    """A game after some events: its state, and what only the events know.

    Ask it, not `state`, for the turn, the dice and the outcome: the players may still be throwing
    for who starts, or may have agreed a draw, or run out of time.
    """

    game: Game[Any]
    rules: HouseRules
    setup: Setup
    state: Any
    toss: Toss | None = None
    events: int = 0
    throws: int = 0
    #: The seats that have left the game, by resigning or on time. A team leaves together.
    resigned: tuple[int, ...] = ()
    #: The last seat that resigned or ran out of time itself, and not as someone's partner.
    last_to_leave: int | None = None
    #: How the game ended, if it was in a way that `state` does not know.
    ruling: Outcome | None = None
    #: For each seat, the moves made for it, and how many of them the computer chose.
    moves_made: tuple[tuple[int, int], ...] = ()
    #: The game before its last move, unless a throw or a resignation has made that move final.
    undo: "Replay | None" = field(default=None, repr=False)
    # These are derived from the rest, and cached because one action reads them some fifty times.
    players: int = field(init=False)
    turn: int = field(init=False)
    dice_due: int = field(init=False)
    outcome: Outcome | None = field(init=False)

    @classmethod
    def begin(cls, game: Game[Any], rules: HouseRules, players: int, setup: Setup) -> Self:
        check_range("players", players, game.seats)
        _check_handicap(game, players, setup)
        state = game.start(rules, players, setup)
        if setup.toss and (setup.position is not None or not game.has_dice):
            raise SetupError(Message("core.no_toss"))
        toss = Toss(tuple(range(players))) if setup.toss and players > 1 else None
        return cls(game, rules, setup, state, toss, moves_made=((0, 0),) * players)

    def __post_init__(self) -> None:
        state, toss = self.state, self.toss
        self.__dict__.update(
            players=int(state.players),
            turn=int((toss or state).turn),
            dice_due=1 if toss else state.dice_due,
            outcome=self.ruling or state.outcome,
        )

    @property
    def drawn(self) -> bool:
        """Whether it was called a draw, whatever the position."""
        return self.ruling is not None and not self.ruling.winners

    @property
    def computer_played(self) -> tuple[int, ...]:
        """The seats for which the computer chose a third or more of the moves, bots included."""
        counts = enumerate(self.moves_made)
        return tuple(seat for seat, (made, chosen) in counts if chosen and 3 * chosen >= made)

    def tell_outcome(self) -> Message:
        """Why the game ended, with the name of whoever resigned, ran out of time or is stuck."""
        assert self.outcome is not None
        seat = self.turn if self.last_to_leave is None else self.last_to_leave
        return self.game.tell_outcome(self.outcome, seat)

    def moves(self) -> list[str]:
        return [] if self.toss or self.ruling else [str(move) for move in self.state.moves()]

    def spell(self, text: str) -> str:
        """A move as records write it, however it was typed. Raises if it cannot be played."""
        check_can_play(self)
        moves = self.moves()
        if text in moves:
            return text
        reached = self.state.play(text)
        return next(move for move in moves if self.state.play(move) == reached)

    def before_move_of(self, seat: int) -> "Replay | None":
        """The game that the seat would go back to, if it has a move that can be taken back."""
        earlier = self.undo if self.outcome is None else None
        while earlier and earlier.turn != seat:
            earlier = earlier.undo
        return earlier

    def after(self, event: Event) -> Self:
        """The game after one more event, or the error that refuses it."""
        check_not_over(self)
        if event.seat != self.turn and isinstance(event, Throw | Move):
            raise IllegalMoveError(Message("core.not_your_turn", player=Seat(self.turn)))
        return replace(self, events=self.events + 1, **self._changes(event))

    def _changes(self, event: Event) -> dict[str, Any]:
        match event:
            case Throw():
                return self._thrown(event) | {"throws": self.throws + 1, "undo": None}
            case Move():
                check_can_play(self)
                state = self.state.play(event.move)
                return {"state": state, "undo": self, "moves_made": self._counting(event)}
            case TakeBack():
                earlier = self.before_move_of(event.seat)
                if earlier is None:
                    raise IllegalMoveError(Message("core.nothing_to_take_back"))
                return {"state": earlier.state, "undo": earlier.undo}
            case Resignation() | Timeout():
                state = self.state.resign(event.seat)
                teams = self.game.teams(self.rules, self.players)
                resigned = self.resigned + next(team for team in teams if event.seat in team)
                left = {"state": state, "resigned": resigned, "last_to_leave": event.seat}
                left |= {"toss": None, "undo": None}
                if isinstance(event, Timeout) and state.outcome:
                    left["ruling"] = replace(state.outcome, reason="time")
                return left
            case AgreedDraw():
                if not self.game.can_agree_draw or event.seat >= self.players:
                    raise IllegalMoveError(Message("core.no_agreed_draw"))
                return {"ruling": Outcome((), "agreed_draw")}
            case TooLong():
                return {"ruling": Outcome((), "too_long")}

    def _counting(self, move: Move) -> tuple[tuple[int, int], ...]:
        counts = list(self.moves_made)
        made, chosen = counts[move.seat]
        counts[move.seat] = made + 1, chosen + (move.by != "person")
        return tuple(counts)

    def _thrown(self, throw: Throw) -> dict[str, Any]:
        if self.toss is None:
            return {"state": self.state.throw(throw.dice)}
        toss = self.toss.throw(*checked_dice(self, throw.dice))
        if toss.winner is None:
            return {"toss": toss}
        setup = replace(self.setup, first=toss.winner)
        state = self.game.start(self.rules, self.players, setup)
        return {"toss": None, "setup": setup, "state": state}


@dataclass(frozen=True, slots=True)
class Step:
    """One event, with the game on either side of it."""

    before: Replay
    event: Event
    after: Replay

    def tell(self) -> list[Message]:
        """What happened, in sentences for the log."""
        before, after, player = self.before, self.after, Seat(self.event.seat)
        match self.event:
            case Throw(dice=dice) if before.toss:
                told = [Message("core.log.toss", player=player, face=dice[0])]
                if after.toss is None:
                    told.append(Message("core.log.starts", player=Seat(after.turn)))
                elif not after.toss.faces:
                    told.append(Message("core.log.toss_tied"))
                return told
            case Throw(dice=dice):
                return before.game.tell_throw(before.state, dice, after.state)
            case Move(move=move):
                return before.game.tell_move(before.state, move, after.state)
            case Timeout():
                return [Message("clock.log.timeout", player=player)]
            case TooLong():
                return [Message("clock.outcome.too_long")]
        return [Message(f"core.log.{self.event.type}", player=player)]


class EventError(SobretaulaError, ValueError):
    """An event of a record is illegal. `reached` is the game before it; `cause` says why."""

    def __init__(self, reached: Replay, cause: SobretaulaError) -> None:
        super().__init__(
            Message("core.record.bad_event", event=reached.events + 1, why=cause.reason)
        )
        self.reached = reached
        self.cause = cause


def _check_handicap(game: Game[Any], players: int, setup: Setup) -> None:
    if setup.handicap is None:
        return
    if players == 1 or setup.position is not None:
        raise SetupError(Message("core.no_handicap"))
    check_range("handicap.seat", setup.handicap.seat, range(players))
    if setup.handicap.size not in game.handicaps:
        size, choices = quoted(setup.handicap.size), ", ".join(map(str, game.handicaps))
        raise SetupError(
            Message("core.unknown_value", name="handicap.size", value=size, choices=choices)
        )


def opening(game: Game[Any], record: Record) -> Replay:
    """The game before any event."""
    rules = game.rules.from_options(record.rules)
    return Replay.begin(game, rules, len(record.players), record.start)


def steps(game: Game[Any], record: Record, *, check_dice: bool = False) -> Iterator[Step]:
    """Every step of a record, raising `EventError` at the first illegal one."""
    before, checker = opening(game, record), Checker(record.anchor, record.new_seals or ())
    for event in record.events:
        try:
            if check_dice and isinstance(event, Throw):
                checker.check(event)
            after = before.after(event)
        except SobretaulaError as error:
            raise EventError(before, error) from error
        yield Step(before, event, after)
        before = after


def replay(game: Game[Any], record: Record, *, check_dice: bool = False) -> Replay:
    """The game after all its events."""
    reached = opening(game, record)
    for step in steps(game, record, check_dice=check_dice):
        reached = step.after
    return reached


def without_take_backs(taken: Iterable[Step]) -> list[Step]:
    """The steps without the take-backs, and without the moves that those undid."""
    kept: list[Step] = []
    for step in taken:
        if not isinstance(step.event, TakeBack):
            kept.append(step)
            continue
        while kept.pop().event.seat != step.event.seat:
            pass
    return kept
