"""Replaying a file of `cases/`. It needs no pytest, so the pocket edition's Python runs it too."""

import json

from sobretaula import catalog
from sobretaula.core.game import Setup


def replay_file(path):
    """Gives how many lines it agreed with, which is all of them."""
    game = state = None
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        try:
            game, state = follow(game, state, line)
        except (AssertionError, ValueError) as error:
            error.add_note(f"{path.name}:{number}: {line}")
            raise
    assert state is not None
    return number


def follow(game, state, line):
    match line.split():
        case []:
            pass
        case ["game", name, players, *options]:
            game = catalog.game(name)
            rules = game.rules.from_options(json.loads(" ".join(options)))
            state = game.start(rules, int(players), Setup())
        case ["start", fen]:
            state = game.start(state.rules, state.players, Setup(position=fen))
        case [seat, "throws", *dice]:
            assert (state.outcome, state.turn, state.dice_due) == (None, int(seat), len(dice))
            state = state.throw(map(int, dice))
        case [seat, "plays", *rest]:
            assert (state.outcome, state.turn, state.dice_due) == (None, int(seat), 0)
            move, _, listed = " ".join(rest).partition(" from ")
            assert_same_moves(state, listed.split(", "))
            state = state.play(move)
        case ["totals", *totals]:
            assert state.totals == tuple(map(int, totals))
        case ["fen", fen]:
            assert state.fen() == fen
        case ["winners", *seats]:
            assert state.outcome.winners == tuple(map(int, seats))
        case _:
            raise ValueError("a line of no known kind")
    return game, state


def assert_same_moves(state, listed):
    """One capture can have two paths, so moves that read differently may still be the same."""
    ours = [str(move) for move in state.moves()]
    if sorted(ours) != sorted(listed):
        assert len(ours) == len(listed)
        assert set(map(state.play, ours)) == set(map(state.play, listed))
