"""Short ways to set a scene. Seat 0 is yellow, which starts on 5; with two, seat 1 is red (39)."""

import random

import pytest

from sobretaula import IllegalMoveError
from sobretaula.parxis import Rules, State


def scene(position, *actions, first=0, **options):
    """A position after some actions. Pieces that the text leaves out are in the nest."""
    rules = Rules(**options)
    seats = [[place for place in seat.split(",") if place] for seat in position.split("/")]
    text = "/".join(",".join(own + ["nest"] * (rules.pieces - len(own))) for own in seats)
    return then(State.start(rules, len(seats), first=first, position=text), *actions)


def then(state, *actions):
    """The state after throws, given as numbers or pairs of them, and moves, given as text."""
    for action in actions:
        dice = (action,) if isinstance(action, int) else action
        state = state.throw(dice) if isinstance(dice, tuple) else state.play(action)
    return state


def moves(state):
    return {str(move) for move in state.moves()}


def refusal(state, move):
    with pytest.raises(IllegalMoveError) as refused:
        state.play(move)
    return str(refused.value)


USUAL_TABLE = {"board": 4, "dice": 1, "team_size": 1}
OTHER_TABLES = [
    {"board": 4, "dice": 1, "team_size": 2},
    {"board": 4, "dice": 2, "team_size": 1},
    {"board": 6, "dice": 2, "team_size": 3},
    {"board": 8, "dice": 1, "team_size": 1, "pieces": 2},
    {"board": 8, "dice": 2, "team_size": 2, "pieces": 2},
]


def random_game(seed, table=USUAL_TABLE):
    """Every state of a random game at that table, with random players and house rules."""
    chance = random.Random(seed)
    options = {name: chance.choice(values) for name, values in Rules.choices().items()}
    rules = Rules(**options | {"pieces": chance.choice((2, 3, 4, 4))} | table)
    size = rules.team_size
    state = State.start(rules, size * chance.randint(2, rules.board // size))
    while state.outcome is None:
        yield state
        dice = tuple(chance.randint(1, 6) for _ in range(state.dice_due))
        state = then(state, dice or chance.choice(state.moves()))
    yield state
