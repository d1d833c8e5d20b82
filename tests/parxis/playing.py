"""Short ways to set a scene. Seat 0 is yellow, which starts on 5; with two, seat 1 is red (39)."""

import random

import pytest

from sobretaula import IllegalMoveError
from sobretaula.parxis import Rules, State


def scene(position, *dice, first=0, **options):
    """A position after some throws. Pieces that the text leaves out are in the nest."""
    rules = Rules(**options)
    seats = [[place for place in seat.split(",") if place] for seat in position.split("/")]
    text = "/".join(",".join(own + ["nest"] * (rules.pieces - len(own))) for own in seats)
    return then(State.start(rules, len(seats), first=first, position=text), *dice)


def then(state, *actions):
    """The state after throws, given as numbers, and moves, given as text."""
    for action in actions:
        state = state.throw([action]) if isinstance(action, int) else state.play(action)
    return state


def moves(state):
    return {str(move) for move in state.moves()}


def refusal(state, move):
    with pytest.raises(IllegalMoveError) as refused:
        state.play(move)
    return str(refused.value)


def random_game(seed):
    """Every state of a random game, at a random table with random house rules."""
    chance = random.Random(seed)
    options = {name: chance.choice(values) for name, values in Rules.choices().items()}
    options |= {"pieces": chance.choice((2, 3, 4, 4))}
    state = State.start(Rules(**options), chance.randint(2, 4))
    while state.outcome is None:
        yield state
        state = then(
            state, chance.randint(1, 6) if state.dice_due else chance.choice(state.moves())
        )
    yield state
