"""Tables and games as the JSON that pages receive. `web/src/api/types.ts` has the types."""

from collections.abc import Collection, Iterable
from typing import Any

from sobretaula.core.replay import Replay, Step
from sobretaula.table.table import RECENT_STEPS, Table
from sobretaula.table.terms import Seat, Terms


def frame(replay: Replay) -> dict[str, Any]:
    """One moment of a game, as a board draws it."""
    game, outcome = replay.game, replay.outcome
    return {
        "turn": replay.turn,
        "dice_due": 0 if outcome else replay.dice_due,
        "moves": replay.moves(),
        "outcome": outcome
        and {
            "winners": outcome.winners,
            "reason": outcome.reason,
            "ranking": outcome.ranking,
            "says": game.tell_outcome(outcome).to_json(),
        },
        "board": game.board(replay.state),
        "toss": replay.toss and {"contenders": replay.toss.contenders, "faces": replay.toss.faces},
    }


def told(step: Step) -> dict[str, Any]:
    return {
        "index": step.before.events,
        "event": step.event.model_dump(exclude_none=True),
        "says": [sentence.to_json() for sentence in step.tell()],
    }


def log(steps: Iterable[Step], since: int, events: int) -> list[dict[str, Any]]:
    """The steps from `since` on, of a game of so many events. The last few have their frames."""
    return [
        told(step) | ({"frame": frame(step.after)} if events - index <= RECENT_STEPS else {})
        for step in steps
        if (index := step.before.events) >= since
    ]


def view(table: Table, connected: Collection[int]) -> dict[str, Any]:
    """What everyone sees of a table."""
    terms, replay = table.terms, table.replay
    seats = range(len(terms.seats))
    return frame(replay) | {
        "id": table.id,
        "seq": table.seq,
        "game": terms.game,
        "rules": terms.rules,
        "start": terms.start,
        "status": table.status,
        "seats": [
            _occupant(seat)
            | {
                "stand_in": seat.stand_in,
                "resigned": n in replay.resigned,
                "connected": n in connected,
                "wins": table.wins(n),
            }
            for n, seat in enumerate(terms.seats)
        ],
        "events": replay.events,
        "throws": replay.throws,
        "last": told(table.recent[-1]) if table.recent else None,
        "anchor": terms.anchor,
        "nonce": table.nonce and table.nonce._asdict(),
        "offer": terms.offer,
        "can_take_back": [n for n in seats if terms.seats[n].name and replay.before_move_of(n)],
        "hints": terms.hints_allowed,
        "timer": terms.timer,
        "rematch": terms.rematch,
    }


def you(terms: Terms, bearer: str | None) -> dict[str, Any]:
    return {"seats": terms.held_by(bearer), "host": terms.hosted_by(bearer)}


def standing(table: Table) -> dict[str, Any]:
    """What the lobby needs of the game. It is stored, so that listing tables replays none."""
    replay = table.replay
    return {
        "status": table.status,
        "turn": replay.turn,
        "winners": replay.outcome and replay.outcome.winners,
        "scores": replay.game.scores(replay.state),
    }


def summary(terms: Terms, stood: dict[str, Any], bearer: str | None) -> dict[str, Any]:
    """A table's line in someone's lobby, given its `standing`."""
    awaited = {stood["turn"], *(terms.offer.waiting_for if terms.offer else ())}
    mine = awaited.intersection(terms.held_by(bearer))
    return stood | {
        "game": terms.game,
        "seats": [_occupant(seat) for seat in terms.seats],
        "you": you(terms, bearer),
        "waiting_for_you": stood["status"] == "playing" and bool(mine),
    }


def _occupant(seat: Seat) -> dict[str, Any]:
    return {"name": seat.name, "bot": seat.bot, "open": seat.open}
