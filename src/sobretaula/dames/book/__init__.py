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
from sobretaula.dames.position import START
from sobretaula.dames.rules import PRESETS, Rules
from sobretaula.dames.state import State

#: How far below the best a move may be and still be played: usually, and as the game's first.
SOUND, SOUND_FIRST = 10, 35
#: From so far below the best, a reply is a mistake.
_MISTAKE = 15
#: A move's weight is halved for each so many points that it is below the best.
_HALVING = 15
#: The weight of a best move to which no reply is a mistake. If all were, it would be 1 more.
_LEAST_WEIGHT = 0.3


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
    """A sound move: the better it is, and the more of its replies are mistakes, the likelier.

    At the book's edge, where the best move was judged by one short search, there is none.
    """
    known, weights = moves(state), dict[Move, float]()
    for one in known:
        loss, replies = known[0].score - one.score, moves(state.play(one.move))
        if replies and loss <= (SOUND_FIRST if state.position == START else SOUND):
            room = sum(reply.score <= replies[0].score - _MISTAKE for reply in replies)
            weight = (_LEAST_WEIGHT + room / len(replies)) / 2 ** (loss / _HALVING)
            weights[state.parse(one.move)] = weight
        elif not weights:
            break
    return chance.choices(list(weights), list(weights.values()))[0] if weights else None


def preset_for(rules: Rules) -> str | None:
    """The preset that has the same moves as these rules. The draws do not touch an opening."""
    alike = (name for name, preset in PRESETS.items() if preset.flags & PLAY == rules.flags & PLAY)
    return next(alike, None)


@cache
def _lines(preset: str) -> dict[str, str]:
    text = files(__package__).joinpath(f"{preset}.txt").read_text(encoding="ascii")
    return dict(line.split(";", 1) for line in text.splitlines())
