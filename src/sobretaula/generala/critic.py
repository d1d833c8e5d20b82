"""What a bad move in Generala gives up, with dice that would show it."""

from collections import Counter
from functools import partial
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
_POOR_HAND = (1, 2, 2, 4, 6)
_HANDS = {
    "straight": (2, 3, 4, 6, 5),
    "full": (3, 3, 5, 5, 5),
    "poker": (2, 4, 4, 4, 4),
    "generala": (6, 6, 6, 6, 6),
    "double": (6, 6, 6, 6, 6),
}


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
        reached = state.play(move)
        if isinstance(move, Keep):
            return Consequence(reason, _rest_of_turn(reached))
        return Consequence(reason, _box_missed(reached, state.turn, move.box))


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
    if not points:
        return Message("coach.allows.generala.crosses_out", box=box)
    if isinstance(better, Keep):
        return Message("coach.allows.generala.stops", count=points, box=box)
    return Message("coach.allows.generala.spends", count=points, box=box)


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


def _box_missed(state: State, seat: int, box: str) -> Line:
    """The seat's next turn, if its dice are just those for the box that it has used up.

    The others get one poor throw each, which keeps the line short.
    """
    line: list[str | tuple[int, ...]] = []
    while not state.outcome:
        is_own = state.turn == seat
        for action in _second_throw_for(box) if is_own else [_POOR_HAND]:
            line.append(action)
            state = state.play(action) if isinstance(action, str) else state.throw(action)
        if state.outcome:
            break
        boxes = (move for move in state.moves() if not isinstance(move, Keep))
        move = max(boxes, key=partial(plan.for_points(state).after_move, state))
        line.append(str(move))
        if is_own:
            return tuple(line)
        state = state.play(move)
    return ()


def _second_throw_for(box: str) -> Line:
    """Dice that suit a box, completed by a second throw: served, they could win the game."""
    if box in NUMBERS:
        face = NUMBERS.index(box) + 1
        *kept, last = (7 - face, face, face, face, face)
    else:
        *kept, last = _HANDS[box]
    return (*kept, 1 if last != 1 else 2), str(Keep(tuple(kept))), (last,)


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
