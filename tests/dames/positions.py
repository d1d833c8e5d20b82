"""Ways to get Dames positions for tests."""

import random

from hypothesis import strategies as st

from sobretaula.dames import Rules, State


def at(fen, preset="traditional", **options):
    return State.from_fen(fen, Rules.preset(preset, **options))


def legal(state):
    return sorted(map(str, state.moves()))


def played(state, moves):
    for move in moves.split():
        state = state.play(move)
    return state


def scattered(rules, pieces, chance, queens=0.5):
    """So many pieces anywhere, at least one on each side."""
    letters = "BW" if rules.board == "english" else "WB"
    sides = [[], []]
    for number, square in enumerate(chance.sample(range(1, 33), pieces)):
        seat = number if number < 2 else chance.randrange(2)
        crowned = chance.random() < queens or (square <= 4 if seat else square >= 29)
        sides[seat].append(f"{'K' * crowned}{square}")
    lists = (letter + ",".join(side) for letter, side in zip(letters, sides, strict=True))
    return State.from_fen(":".join([chance.choice(letters), *lists]), rules)


def random_game(rules, seed):
    """Every state of a game of random moves, but the last."""
    state, chance = State.start(rules), random.Random(seed)
    while state.outcome is None:
        yield state
        state = state.play(chance.choice(state.moves()))


any_rules = st.builds(
    Rules, **{name: st.sampled_from(allowed) for name, allowed in Rules.choices().items()}
)
any_state = st.builds(scattered, any_rules, st.integers(2, 20), st.integers().map(random.Random))
