"""Ways to reach a position of Generala in a test."""

import random
from collections.abc import Iterator

from sobretaula.generala import Rules, Sheet, State

VARIANTS = [
    Rules(),
    Rules(served_generala_wins=False),
    Rules(rethrow_all_is_served=True, five_alike_as_poker=True, generala_points=60),
    Rules(rethrow_all_is_served=True, served_generala_wins=False, ace_straight=False),
    Rules(double=False, in_order=True),
    Rules(ace_as_two=True, double_crossed_first=True, served_generala_wins=False),
]


def faces(text: str) -> list[int]:
    return [int(face) for face in text]


def after(*steps: str, players: int = 2, **options) -> State:
    """A new game after some steps: "14412" is a throw, and anything else a move."""
    return onward(State.start(Rules(**options), players), *steps)


def onward(state: State, *steps: str) -> State:
    for step in steps:
        state = state.throw(faces(step)) if step.isdigit() else state.play(step)
    return state


def sheet(rules: Rules, open_boxes: str, **points: int) -> Sheet:
    """A sheet with these boxes open, these points, and the rest crossed out."""
    left = open_boxes.split()
    return Sheet(rules, tuple(None if b in left else points.get(b, 0) for b in rules.boxes))


def game(state: State, choose, seed: int) -> Iterator[State]:
    """Every state of a game with seeded dice, the last one included."""
    dice = random.Random(seed)
    yield state
    while state.outcome is None:
        if state.dice_due:
            state = state.throw([dice.randint(1, 6) for _ in range(state.dice_due)])
        else:
            state = state.play(choose(state))
        yield state


def at_random(seed: int):
    chance = random.Random(seed)
    return lambda state: chance.choice(state.moves())
