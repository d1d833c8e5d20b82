"""A table as pages receive it."""

from collections.abc import Collection, Sequence
from typing import Any, Literal

from typing_extensions import TypedDict

from sobretaula import catalog
from sobretaula.core.game import Setup
from sobretaula.core.protocols import Outcome
from sobretaula.core.record import NewSeal
from sobretaula.locales import MessageJson
from sobretaula.parlour.api.fields import FeedView
from sobretaula.parlour.frames import Frame, ToldStep, frame, told
from sobretaula.parlour.people.door import Request
from sobretaula.parlour.people.person import FORGOTTEN, Face, People
from sobretaula.parlour.tables import duties
from sobretaula.parlour.tables.cast import Cast
from sobretaula.parlour.tables.rights import Visitor
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import ChatLine, Status, Table


class Occupant(TypedDict):
    #: Null for an open seat, and for a computer that has not been given one.
    name: str | None
    bot: int | None
    open: bool


class SeatView(Occupant):
    #: The drawing that its person has chosen.
    face: Face | None
    #: A user's own bot.
    program: bool
    #: The computer is playing for this person.
    stand_in: bool
    #: Has left the game; and whether that was because their clock ran out.
    resigned: bool
    timed_out: bool
    connected: bool
    #: Games won in this run of rematches.
    wins: int
    host: bool
    #: A person's seat that nobody holds any more.
    vacant: bool


class NonceView(TypedDict):
    value: str
    seat: int


class OfferView(TypedDict):
    id: int
    kind: Literal["draw", "take_back"]
    seat: int
    waiting_for: Sequence[int]


class SeatRequestView(TypedDict):
    id: str
    seat: int
    name: str | None


class ChatLineView(TypedDict):
    id: int
    #: Null for a watcher.
    seat: int | None
    name: str
    text: str


class ClockView(TypedDict):
    """As of this view. The clock of the `running` seat starts to fall after `delay` seconds."""

    seconds: float
    increment: float
    per_move: bool
    left: list[float]
    running: int | None
    delay: float


class Holding(TypedDict):
    seats: list[int]
    host: bool
    #: The seat where I play. My others are people at my screen.
    me: int | None


class You(Holding):
    #: I may start the game, seat a computer, and have one stand in for someone absent.
    manages: bool
    removed: bool
    #: My request to come back to a seat, and those of others that I can answer.
    asking: str | None
    can_answer: list[str]


class Seating(TypedDict):
    id: str
    game: str
    rules: dict[str, Any]
    start: Setup
    status: Status
    seats: list[SeatView]
    teams: Sequence[Sequence[int]]
    anchor: str | None
    #: Each restore of a backup gives the dice another.
    new_seals: Sequence[NewSeal]
    offer: OfferView | None
    hints: bool
    timer: int | None
    #: The next table, once someone asks for a rematch. The same tokens work there.
    rematch: str | None
    club: str | None
    tournament: str | None
    watchers: int
    watchers_chat: bool


class Talk(TypedDict):
    requests: list[SeatRequestView]
    #: Only for those who may write in it.
    chat: list[ChatLineView]


class Play(Frame):
    seq: int
    #: How many events and throws there have been. The next throw's number is `throws`.
    events: int
    throws: int
    #: The last event. Its frame is this view.
    last: ToldStep | None
    #: The latest nonce from a person, which a bot or the timer will throw with.
    nonce: NonceView | None
    can_take_back: list[int]
    #: The people for whom the computer has played much of the game.
    computer_played: list[int]


class Timing(TypedDict):
    #: Seconds until the timer acts, as of this view.
    time_left: float | None
    clock: ClockView | None
    #: A stand-in or the timer waits, because no player is here.
    paused: bool


class TableView(FeedView, Seating, Talk, Play, Timing):
    you: You


class Log(TypedDict):
    steps: list[ToldStep]


class HintView(TypedDict):
    move: str
    reason: MessageJson


def seating(
    table_id: str,
    cast: Cast,
    status: Status,
    outcome: Outcome | None,
    resigned: tuple[int, ...],
    timed_out: tuple[int, ...],
    connected: Collection[int],
    watchers: int,
) -> Seating:
    """It is given only what a move seldom changes, so that it is seldom made again."""
    terms, offer, hosts = cast.terms, cast.terms.offer, cast.host_seats
    game = catalog.game(terms.game)
    return {
        "id": table_id,
        "game": terms.game,
        "rules": terms.rules,
        "start": terms.start,
        "status": status,
        "seats": [
            {
                "name": cast.names[n],
                "bot": seat.bot,
                "open": seat.open,
                "face": cast.faces[n],
                "program": seat.program,
                "stand_in": seat.stand_in,
                "resigned": n in resigned,
                "timed_out": n in timed_out,
                "connected": n in connected,
                "wins": terms.wins(n, outcome),
                "host": n in hosts,
                "vacant": seat.vacant,
            }
            for n, seat in enumerate(terms.seats)
        ],
        "teams": game.teams(game.rules.from_options(terms.rules), len(terms.seats)),
        "anchor": terms.anchor,
        "new_seals": terms.new_seals,
        "offer": None
        if offer is None
        else {
            "id": offer.id,
            "kind": offer.kind,
            "seat": offer.seat,
            "waiting_for": offer.waiting_for,
        },
        "hints": terms.hints_allowed,
        "timer": terms.timer,
        "rematch": terms.rematch,
        "club": terms.club,
        "tournament": terms.tournament,
        "watchers": watchers,
        "watchers_chat": terms.watchers_chat,
    }


def talk(
    visitor: Visitor, chat: Sequence[ChatLine], requests: Sequence[Request], people: People
) -> Talk:
    return {
        "requests": [
            {"id": r.id, "seat": r.seat or 0, "name": people[r.asker].name or None}
            for r in requests
        ],
        "chat": [_line(line, visitor.cast, people) for line in chat],
    }


def play(table: Table) -> Play:
    replay, nonce = table.replay, table.nonce
    seats = enumerate(table.terms.seats) if replay.undo else ()
    return {
        "seq": table.seq,
        **frame(replay),
        "events": replay.events,
        "throws": replay.throws,
        "last": told(table.recent[-1]) if table.recent else None,
        "nonce": {"value": nonce.value, "seat": nonce.seat} if nonce else None,
        "can_take_back": [n for n, seat in seats if seat.person and replay.before_move_of(n)],
        "computer_played": table.computer_played,
    }


def timing(table: Table, situation: Situation) -> Timing:
    deadline = duties.timer_deadline(table, situation)
    return {
        "time_left": deadline and round(max(deadline - situation.now, 0), 1),
        "clock": _clock(table, situation),
        "paused": duties.is_paused(table, situation),
    }


def holding(cast: Cast, key: str | None) -> Holding:
    return {"seats": cast.held_by(key), "host": key in cast.hosts, "me": cast.own_seat(key)}


def you(visitor: Visitor, requests: Sequence[Request]) -> You:
    key = visitor.key
    return {
        **holding(visitor.cast, key),
        "manages": visitor.manages,
        "removed": key in visitor.cast.terms.removed and not visitor.seats,
        "asking": next((r.id for r in requests if r.asker == key), None),
        "can_answer": [
            r.id for r in requests if r.asker != key and visitor.may_let_in(r.seat or 0)
        ],
    }


def _line(line: ChatLine, cast: Cast, people: People) -> ChatLineView:
    """Under its author's name today, by whichever seat they have at this table."""
    seat = next((n for n, each in enumerate(cast.terms.seats) if line.author in each.players), None)
    name = people[line.author].name if seat is None else cast.names[seat]
    return {"id": line.id, "seat": seat, "name": name or FORGOTTEN.name, "text": line.text}


def _clock(table: Table, situation: Situation) -> ClockView | None:
    if table.clocks is None:
        return None
    control, left, turn = table.clocks.control, list(table.clocks.left), table.replay.turn
    start = table.clock_starts_at(situation.pause)
    spent = 0 if start is None else situation.now - start
    left[turn] = round(max(left[turn] - max(spent, 0), 0), 2)
    return {
        "seconds": control.seconds,
        "increment": control.increment,
        "per_move": control.per_move,
        "left": left,
        "running": None if start is None else turn,
        "delay": round(max(-spent, 0), 2),
    }
