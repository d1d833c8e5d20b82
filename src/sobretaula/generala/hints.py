"""Why a move is good. Every figure in a reason is computed for the position at hand."""

import numpy as np

from sobretaula.generala.engine import goals, plan
from sobretaula.generala.engine.arrays import WIN, code_of
from sobretaula.generala.notation import Keep, Move
from sobretaula.generala.rules import NUMBERS
from sobretaula.generala.sheet import box_name
from sobretaula.generala.state import State
from sobretaula.locales import Message

# A smaller chance would be written as 0%.
_LEAST_CHANCE_TOLD = 0.005
# The least chance of a pattern that is mentioned beside a number box.
_LEAST_SIDE_CHANCE_TOLD = 0.1
# The fewest points given up that get a sentence.
_LEAST_COST_TOLD = 0.1


def explain(state: State, move: Move) -> Message:
    """A legal move's purpose, and what it trades if it is not the move for the most points."""
    state.play(move)
    purpose = _keeping(state, move) if isinstance(move, Keep) else _scoring(state, move.box)
    return _joined(purpose, _points_traded_for_wins(state, move) if state.players > 1 else None)


def _keeping(state: State, keep: Keep) -> Message:
    targets = _targets(state, keep)
    if not targets:
        return Message("generala.hint.nothing_scores")
    main = targets[0]
    least = _LEAST_SIDE_CHANCE_TOLD if main in NUMBERS else _LEAST_CHANCE_TOLD
    chances = {box: goals.chance_after(state, keep, box) for box in targets if box not in NUMBERS}
    told = tuple(
        Message("generala.hint.chance_of", chance=chance, goal=Message(f"generala.goal.{box}"))
        for box, chance in chances.items()
        if chance >= least
    )
    keeps = Message("generala.hint.keeps", chances=told[:2]) if told else None
    if main in NUMBERS:
        points = goals.points_after(state, keep, main)
        return _joined(Message("generala.hint.collects", box=box_name(main), points=points), keeps)
    return keeps or Message("generala.hint.long_shot", goal=Message(f"generala.goal.{main}"))


def _joined(first: Message, second: Message | None) -> Message:
    return Message("generala.hint.both", first=first, second=second) if second else first


def _targets(state: State, keep: Keep) -> list[str]:
    """The boxes that the turn can end in, by the points that each brings on average."""
    turn_plan = plan.for_points(state)
    gains = turn_plan.arrays.gain[code_of(state.sheets[state.turn])]
    brings = np.bincount(turn_plan.arrays.box, turn_plan.endings(state, keep)[:WIN] * gains)
    return [state.rules.boxes[row] for row in np.argsort(-brings, kind="stable") if brings[row]]


def _scoring(state: State, box: str) -> Message:
    sheet, offers, name = state.sheets[state.turn], state.offers(), box_name(box)
    turn_plan = plan.for_points(state)
    means = {
        move.box: turn_plan.after_move(state, move)
        for move in state.moves()
        if not isinstance(move, Keep)
    }
    if offers[box] and len(sheet.open_boxes) == 1:
        return Message("generala.hint.finishes", total=sheet.total + offers[box])
    if offers[box]:
        return Message("generala.hint.takes", count=offers[box], box=name, mean=round(means[box]))
    if len(offers) == 1:
        return Message("generala.hint.only_box", box=name)
    if box == "double" and sheet["generala"] == 0:
        return Message("generala.hint.dead_double")
    if means[box] == max(means.values()):
        return Message("generala.hint.cheapest", box=name, mean=round(means[box]))
    return Message("generala.hint.crosses_out", box=name, mean=round(means[box]))


def _points_traded_for_wins(state: State, move: Move) -> Message | None:
    analysed = plan.analyse(state)
    this = next(one for one in analysed if one.move == move)
    greedy = max(analysed, key=lambda one: one.expected_points)
    cost = greedy.expected_points - this.expected_points
    if this.win_chance == 1:
        return Message("generala.hint.wins")
    if cost < _LEAST_COST_TOLD or this.win_chance <= greedy.win_chance:
        return None
    if round(100 * this.win_chance) == round(100 * greedy.win_chance):
        return Message("generala.hint.trades_a_little", points=cost)
    return Message(
        "generala.hint.trades", points=cost, before=greedy.win_chance, after=this.win_chance
    )
