"""The coach: chances, luck, and reasons that are facts of the position."""

from collections.abc import Sequence
from itertools import islice, product
from statistics import fmean

from sobretaula.core.checks import FACES, checked_dice
from sobretaula.locales import Message
from sobretaula.parxis import hints
from sobretaula.parxis.engine import judging
from sobretaula.parxis.engine.judging import Analysis
from sobretaula.parxis.notation import Move
from sobretaula.parxis.state import State
from sobretaula.parxis.threats import throws


class Coach:
    """It judges as level 5 does."""

    def analyse(self, state: State) -> list[Analysis]:
        return judging.analyse(state, judging.depth_for(state))

    def evaluate(self, state: State) -> tuple[float, ...]:
        return judging.evaluate(state, judging.depth_for(state))

    def luck(self, state: State, dice: Sequence[int]) -> float:
        """This throw is the first of those that it looks ahead, so the mean is `evaluate`'s."""
        faces, depth = checked_dice(state, dice), max(judging.depth_for(state) - 1, 0)
        values = {
            throw: judging.evaluate(state.throw(throw), depth)[state.turn]
            for throw in throws(len(faces))
        }
        mean = fmean(values[tuple(sorted(throw))] for throw in product(FACES, repeat=len(faces)))
        return values[tuple(sorted(faces))] - mean

    def explain(self, state: State, move: Move | str) -> Message:
        """The two weightiest facts in the move's favour, or failing any, how far it gets."""
        match list(islice(hints.facts(state, move), 2)):
            case [first, second]:
                return Message("parxis.hint.both", first=first, second=second)
            case [only]:
                return only
        return hints.progress(state, move)
