"""A planilla, and the coach's advice, as JSON for a page that knows no rules."""

from typing import Any

from sobretaula.generala.game import GAME
from sobretaula.generala.notation import Keep, Move
from sobretaula.generala.planilla.entries import Change, Planilla
from sobretaula.generala.rules import NUMBERS
from sobretaula.generala.sheet import box_name
from sobretaula.generala.state import State
from sobretaula.locales import Message, Seat

_ADVISED_MOVES = 3


def view(planilla: Planilla) -> dict[str, Any]:
    boxes, outcome, turn = planilla.rules.boxes, planilla.outcome, planilla.turn
    last = planilla.history[-1] if planilla.history else None
    return {
        "game": GAME.name,
        "rules": planilla.rules.options(),
        "names": planilla.names,
        "boxes": [_box(planilla, box) for box in boxes],
        "sheets": [sheet.entries for sheet in planilla.sheets],
        "choices": [[planilla.choices(seat, box) for box in boxes] for seat in planilla.seats],
        "totals": planilla.totals,
        "turn": None if outcome else turn,
        "round": min(len(boxes), len(boxes) + 1 - len(planilla.sheets[turn].open_boxes)),
        "outright": planilla.outright,
        "rethrows_serve": planilla.rules.rethrow_all_is_served,
        "outcome": outcome
        and {
            "winners": outcome.winners,
            "reason": outcome.reason,
            "says": GAME.tell_outcome(outcome).to_json(),
        },
        "flags": [
            {
                "seat": seat,
                "box": "double",
                "says": Message("planilla.stray_double", player=Seat(seat)).to_json(),
            }
            for seat in planilla.stray_doubles
        ],
        "changes": len(planilla.history),
        "last": last and {"seat": last.seat, "box": last.box, "says": _tell(last).to_json()},
    }


def _box(planilla: Planilla, box: str) -> dict[str, Any]:
    face = NUMBERS.index(box) + 1 if box in NUMBERS else None
    kinds = ("crossed_out", "made", "served")
    return {
        "box": box,
        "name": box_name(box).to_json(),
        "face": face,
        "scores": [
            {"points": points, "kind": "dice" if face and points else kinds[place]}
            for place, points in enumerate(planilla.scores(box))
        ],
        "ends_when_served": planilla.ends_when_served(box),
    }


def _tell(change: Change) -> Message:
    player = Seat(change.seat)
    if change.box is None and change.after is None:
        return Message("planilla.log.no_outright", player=player)
    if change.box is None:
        return Message("generala.log.served_generala", player=player)
    box = box_name(change.box)
    if change.after is None:
        return Message("planilla.log.erased", player=player, box=box)
    if change.before is not None:
        return Message(
            "planilla.log.corrected", player=player, box=box, old=change.before, new=change.after
        )
    if change.after == 0:
        return Message("generala.log.crosses_out", player=player, box=box)
    return Message("generala.log.scores", player=player, box=box, count=change.after)


def advice(state: State) -> dict[str, Any]:
    """The best moves with these dice, why the first is best, and the odds of each pattern."""
    from sobretaula.generala.solver import goals, plan

    if state.outcome:
        reason = Message("generala.log.served_generala", player=Seat(state.turn))
        return {"moves": [], "reason": reason.to_json(), "odds": []}
    best = plan.analyse(state)[:_ADVISED_MOVES]
    return {
        "moves": [
            _move(state, one.move)
            | {
                "expected_points": one.expected_points,
                "win_chance": one.win_chance if state.players > 1 else None,
            }
            for one in best
        ],
        "reason": GAME.coach().explain(state, best[0].move).to_json(),
        "odds": [
            {"name": box_name(box).to_json(), "chance": chance}
            for box, chance in goals.odds(state).items()
            if chance and box not in NUMBERS
        ],
    }


def _move(state: State, move: Move) -> dict[str, Any]:
    if isinstance(move, Keep):
        says = Message("planilla.advice.keep", dice=move.faces)
        if not move.faces:
            says = Message("planilla.advice.keep_none")
        return {"move": str(move), "says": says.to_json(), "keep": move.faces}
    points, name = state.offers()[move.box], box_name(move.box)
    says = Message("planilla.advice.score", points=points, box=name)
    if not points:
        says = Message("planilla.advice.cross_out", box=name)
    return {"move": str(move), "says": says.to_json(), "box": move.box, "points": points}
