"""What a bad move in Generala gives up, and how its turn would go on with middling dice."""

from collections import Counter
from itertools import accumulate, product

from sobretaula.core.checks import FACES
from sobretaula.core.critic import Consequence, Critic, Line, Rating, tell_fall
from sobretaula.generala.coach import Coach
from sobretaula.generala.engine import goals, plan
from sobretaula.generala.notation import Keep, Move, parse
from sobretaula.generala.rules import NUMBERS
from sobretaula.generala.sheet import box_name
from sobretaula.generala.state import State
from sobretaula.locales import Message

#: The least fall in the chance of a pattern that gets a sentence.
_TELLING = 0.05


class GeneralaCritic(Critic[State]):
    def __init__(self) -> None:
        super().__init__(Coach())

    def consequence(self, state: State, played: Rating, best: Rating) -> Consequence:
        move, better = parse(played.move), parse(best.move)
        if state.players > 1:
            fall = tell_fall(best.value, played.value)
        else:
            fall = Message("coach.allows.points", before=best.value, after=played.value)
        fact = _given_up(state, move, better)
        reason = Message("coach.both", first=fact, second=fall) if fact else fall
        return Consequence(
            reason, _rest_of_turn(state.play(move)) if isinstance(move, Keep) else ()
        )


def _given_up(state: State, move: Move, better: Move) -> Message | None:
    offers = state.offers()
    if isinstance(move, Keep):
        if isinstance(better, Keep):
            return _worse_keep(state, move, better)
        if points := offers[better.box]:
            box = box_name(better.box)
            return Message("coach.allows.generala.in_hand", count=points, box=box)
        return None
    box, points = box_name(move.box), offers[move.box]
    if isinstance(better, Keep):
        return Message("coach.allows.generala.stops", count=points, box=box)
    if points:
        return Message("coach.allows.generala.spends", count=points, box=box)
    return Message("coach.allows.generala.crosses_out", box=box)


def _worse_keep(state: State, keep: Keep, better: Keep) -> Message | None:
    """The open box that it costs most: a pattern by its chance, or else a number by its points."""
    boxes = state.sheets[state.turn].fillable
    chances = [
        (goals.chance_after(state, better, box), goals.chance_after(state, keep, box), box)
        for box in boxes
        if box not in NUMBERS
    ]
    before, after, box = max(chances, key=_drop, default=(0.0, 0.0, ""))
    if before - after >= _TELLING:
        goal = Message(f"generala.goal.{box}")
        if after < 0.01:
            return Message("coach.allows.generala.drops_goal", goal=goal, before=before)
        return Message("coach.allows.generala.goal", goal=goal, before=before, after=after)
    points = [
        (goals.points_after(state, better, box), goals.points_after(state, keep, box), box)
        for box in boxes
        if box in NUMBERS
    ]
    before, after, box = max(points, key=_drop, default=(0.0, 0.0, ""))
    if before - after >= 1:
        name = box_name(box)
        return Message("coach.allows.generala.number", box=name, before=before, after=after)
    return None


def _drop(change: tuple[float, float, str]) -> float:
    return change[0] - change[1]


def _rest_of_turn(state: State) -> Line:
    """Best play to the end of the turn, if each throw is better than half of all throws."""
    line: list[str | tuple[int, ...]] = []
    while True:
        line.append(faces := _median_throw(state))
        state = state.throw(faces)
        if state.outcome:
            return tuple(line)
        move = plan.analyse(state)[0].move
        line.append(str(move))
        if not isinstance(move, Keep):
            return tuple(line)
        state = state.play(move)


def _median_throw(state: State) -> tuple[int, ...]:
    ways = Counter(tuple(sorted(faces)) for faces in product(FACES, repeat=state.dice_due))
    turn_plan = plan.for_points(state)

    def worth(faces: tuple[int, ...]) -> float:
        thrown = state.throw(faces)
        return max(
            (turn_plan.after_move(thrown, move) for move in thrown.moves()), default=float("inf")
        )

    ranked = sorted(ways, key=worth)
    below = accumulate(ways[faces] for faces in ranked)
    return next(faces for faces, n in zip(ranked, below, strict=True) if 2 * n >= ways.total())
