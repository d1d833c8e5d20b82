"""The opponent that Generala bots are measured against."""

from sobretaula.generala import Move, State
from sobretaula.generala.solver import plan


class ForPoints:
    """The solitaire optimum: it gets the most points, and never looks at another sheet."""

    def choose(self, state: State) -> Move:
        aim = plan.for_points(state)
        return max(state.moves(), key=lambda move: aim.after_move(state, move))
