"""Generala puzzles, from games played alone, where every move's value is exact."""

import random
from collections import Counter
from collections.abc import Iterator

from sobretaula.generala.game import GAME
from sobretaula.generala.notation import Keep, Move
from sobretaula.generala.rules import NUMBERS
from sobretaula.generala.state import State
from training.puzzles import dice
from training.puzzles.found import Found, grade_by

#: The points by which the best move beats every other: a review would call them all faults.
CLEARLY = 2.0

#: Where each grade after the first begins, in the share of tries that miss it.
_GRADES = (0.2, 0.35, 0.5, 0.6)
#: What hardly any level misses is no puzzle.
_OBVIOUS = 0.1


class Miner(dice.Miner):
    def candidates(self, chance: random.Random) -> Iterator[Found]:
        coach = GAME.coach()
        for state, steps in dice.choices(GAME, State.start(players=1), chance):
            best, second, *_ = coach.analyse(state)
            if best.value - second.value < CLEARLY:
                continue
            if (missed := dice.missed(GAME, state, best.move)) >= _OBVIOUS:
                theme = _theme(state, best.move)
                # Anyone thinks first of keeping the largest group, which the levels do not know.
                grade = grade_by(missed / 3 if theme == "which_dice" else missed, _GRADES)
                yield Found(theme, grade, 1, {}, steps, [str(best.move)])


def _theme(state: State, best: Move) -> str:
    offers = state.offers()
    if isinstance(best, Keep):
        if any(points for box, points in offers.items() if box not in NUMBERS):
            return "aim_higher"
        most_alike = max(Counter(state.dice).values())
        keeps_them = most_alike in Counter(best.faces).values()
        return "which_dice" if keeps_them else "let_go"
    if any(isinstance(move, Keep) for move in state.moves()):
        return "stop"
    return "which_box" if offers[best.box] else "cross_out"
