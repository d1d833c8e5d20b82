"""The opening books, one for each preset, which `training/dames/book.py` grows.

A line of a book's file is a position, and then each move with its score and its value::

    B:W21,22,23,…:B1,2,3,…;11-15 2 0.507;9-14 0 0.5;…
"""

import random
from functools import cache
from importlib.resources import files

from sobretaula.core.book import BookMove
from sobretaula.dames.fen import write_fen
from sobretaula.dames.flags import PLAY
from sobretaula.dames.notation import Move, describe
from sobretaula.dames.rules import PRESETS, Rules
from sobretaula.dames.state import State

#: A move is sound up to the first of these below the best, and a mistake from the second.
SOUND, MISTAKE = 4, 15
#: The weight of a sound move to which no reply is a mistake. If all were, it would be 1 more.
_LEAST_WEIGHT = 0.2


def moves(state: State) -> tuple[BookMove, ...]:
    """Every legal move, best first, or none outside the book."""
    preset = preset_for(state.rules)
    if preset is None or state.outcome:
        return ()
    rules = PRESETS[preset]
    line = _lines(preset).get(write_fen(state.position, rules.board))
    if line is None:
        return ()
    # On the other board, the same moves have other numbers.
    names = {str(describe(move.code, state.position, rules)): str(move) for move in state.moves()}
    listed = (entry.split() for entry in line.split(";"))
    return tuple(BookMove(names[move], int(score), float(value)) for move, score, value in listed)


def choose(state: State, chance: random.Random) -> Move | None:
    """A sound move: the more of the opponent's replies are mistakes, the likelier."""
    known = moves(state)
    sound = [state.parse(one.move) for one in known if one.score >= known[0].score - SOUND]
    weights = [_LEAST_WEIGHT + _share_of_mistakes(state.play(move)) for move in sound]
    return chance.choices(sound, weights)[0] if sound else None


def preset_for(rules: Rules) -> str | None:
    """The preset that has the same moves as these rules. The draws do not touch an opening."""
    alike = (name for name, preset in PRESETS.items() if preset.flags & PLAY == rules.flags & PLAY)
    return next(alike, None)


def _share_of_mistakes(state: State) -> float:
    known = moves(state)
    return sum(one.score <= known[0].score - MISTAKE for one in known) / max(len(known), 1)


@cache
def _lines(preset: str) -> dict[str, str]:
    text = files(__package__).joinpath(f"{preset}.txt").read_text(encoding="ascii")
    return dict(line.split(";", 1) for line in text.splitlines())
