"""The opponent that Generala bots are measured against."""

from sobretaula.generala import Move, State
from sobretaula.generala.engine import plan


class ForPoints:
    """The solitaire optimum: it gets the most points, and never looks at another sheet."""

    def choose(self, state: State) -> Move:
        turn_plan = plan.for_points(state)
        return max(state.moves(), key=lambda move: turn_plan.after_move(state, move))
