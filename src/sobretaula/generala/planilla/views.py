"""A planilla, and the coach's advice, as JSON for a page that knows no rules."""

from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from sobretaula.core.planilla import (
    Advice,
    AdvisedMove,
    LoggedEntry,
    LoggedName,
    LoggedWin,
    LogKeys,
    PlanillaBox,
    PlanillaEnding,
    PlanillaNote,
    PlanillaOutcome,
    SheetView,
)
from sobretaula.core.protocols import Outcome
from sobretaula.generala.notation import Keep
from sobretaula.generala.planilla import bars
from sobretaula.generala.planilla.entries import Change, Planilla, Renaming
from sobretaula.generala.rules import NUMBERS, Rules
from sobretaula.generala.sheet import box_name
from sobretaula.generala.state import State
from sobretaula.locales import Message, Seat

if TYPE_CHECKING:
    from sobretaula.generala.engine.plan import Analysis

_ADVISED_MOVES = 3
_LOG_KEYS: LogKeys = {
    "scores": "generala.log.scores",
    "crosses_out": "generala.log.crosses_out",
    "wins_outright": "generala.log.served_generala",
}
_STRAY_DOUBLE = "planilla.stray_double"
#: What a pattern's possible scores are for, from the lowest.
_KINDS: tuple[Literal["crossed_out", "made", "served"], ...] = ("crossed_out", "made", "served")


def view(planilla: Planilla) -> SheetView:
    boxes, outcome, turn = planilla.rules.boxes, planilla.outcome, planilla.turn
    last = planilla.history[-1] if planilla.history else None
    return {
        "game": "generala",
        "rules": planilla.rules.options(),
        "names": list(planilla.names),
        "boxes": _boxes(planilla.rules),
        "sheets": [list(sheet.entries) for sheet in planilla.sheets],
        "choices": [
            [list(planilla.choices(seat, box)) for box in boxes] for seat in planilla.seats
        ],
        "totals": list(planilla.totals),
        "turn": None if outcome else turn,
        "round": min(len(boxes), len(boxes) + 1 - len(planilla.sheets[turn].open_boxes)),
        "outright": planilla.outright,
        "rethrows_serve": planilla.rules.rethrow_all_is_served,
        "outcome": _outcome(outcome) if outcome else None,
        "flags": [
            {
                "seat": seat,
                "box": "double",
                "says": Message(_STRAY_DOUBLE, player=Seat(seat)).to_json(),
            }
            for seat in planilla.stray_doubles
        ],
        "changes": len(planilla.history),
        "last": _note(last) if last else None,
        "log": [_logged(change) for change in planilla.history],
        "log_keys": _LOG_KEYS,
        "endings": {"outright": _ending("served_generala"), "on_totals": _ending("highest_total")},
    }


def _ending(reason: str) -> PlanillaEnding:
    return {"reason": reason, "says": Message(f"generala.outcome.{reason}").to_json()}


def _outcome(outcome: Outcome) -> PlanillaOutcome:
    return {"winners": list(outcome.winners), **_ending(outcome.reason)}


@lru_cache(maxsize=64)
def _boxes(rules: Rules) -> list[PlanillaBox]:
    blank = Planilla.blank(rules.options(), [""])
    return [_box(blank, box) for box in rules.boxes]


def _box(planilla: Planilla, box: str) -> PlanillaBox:
    face = NUMBERS.index(box) + 1 if box in NUMBERS else None
    return {
        "box": box,
        "name": box_name(box).to_json(),
        "face": face,
        "scores": [
            {
                "points": points,
                "kind": "dice" if face and points else _KINDS[place],
                "bars": bars.to_holding(planilla.rules, box, points),
            }
            for place, points in enumerate(planilla.scores(box))
        ],
        "ends_when_served": planilla.ends_when_served(box),
        "bars": bars.to_filling(planilla.rules, box),
        "flag": _STRAY_DOUBLE if box == "double" else None,
    }


def _logged(change: Change | Renaming) -> LoggedEntry | LoggedWin | LoggedName:
    if isinstance(change, Renaming):
        seat, old, new = change
        return {"action": "rename", "seat": seat, "before": old, "after": new}
    seat, box, before, after = change
    if box is None:
        return {"action": "win_outright", "seat": seat, "before": before, "after": after}
    return {"action": "write", "seat": seat, "box": box, "before": before, "after": after}


def _note(change: Change | Renaming) -> PlanillaNote:
    if isinstance(change, Renaming):
        says = Message("planilla.log.renamed", old=change.before, new=change.after)
        return {"seat": change.seat, "box": None, "says": says.to_json()}
    return {"seat": change.seat, "box": change.box, "says": _tell(change).to_json()}


def _tell(change: Change) -> Message:
    player = Seat(change.seat)
    if change.box is None and change.after is None:
        return Message("planilla.log.no_outright", player=player)
    if change.box is None:
        return Message(_LOG_KEYS["wins_outright"], player=player)
    box = box_name(change.box)
    if change.after is None:
        return Message("planilla.log.erased", player=player, box=box)
    if change.before is not None:
        return Message(
            "planilla.log.corrected", player=player, box=box, old=change.before, new=change.after
        )
    if change.after == 0:
        return Message(_LOG_KEYS["crosses_out"], player=player, box=box)
    return Message(_LOG_KEYS["scores"], player=player, box=box, count=change.after)


def advice(state: State) -> Advice:
    """The best moves with these dice, why the first is best, and the odds of each pattern."""
    from sobretaula.generala.coach import Coach
    from sobretaula.generala.engine import goals, plan

    if state.outcome:
        reason = Message("generala.log.served_generala", player=Seat(state.turn))
        return {"moves": [], "reason": reason.to_json(), "odds": []}
    best = plan.analyse(state)[:_ADVISED_MOVES]
    return {
        "moves": [_move(state, one) for one in best],
        "reason": Coach().explain(state, best[0].move).to_json(),
        "odds": [
            {"name": box_name(box).to_json(), "chance": chance}
            for box, chance in goals.odds(state).items()
            if chance and box not in NUMBERS
        ],
    }


def _move(state: State, analysis: "Analysis") -> AdvisedMove:
    move = analysis.move
    if isinstance(move, Keep):
        says = Message("planilla.advice.keep", dice=move.faces)
        if not move.faces:
            says = Message("planilla.advice.keep_none")
    else:
        points, name = state.offers()[move.box], box_name(move.box)
        says = Message("planilla.advice.score", points=points, box=name)
        if not points:
            says = Message("planilla.advice.cross_out", box=name)
    advised: AdvisedMove = {
        "move": str(move),
        "says": says.to_json(),
        "expected_points": analysis.expected_points,
        "win_chance": analysis.win_chance if state.players > 1 else None,
    }
    if isinstance(move, Keep):
        advised["keep"] = list(move.faces)
    else:
        advised["box"], advised["points"] = move.box, points
    return advised
