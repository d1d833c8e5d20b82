"""What the page is told of a state. It goes out with every action, so it is small.

A place is "nest", a ring square ("12"), a corridor square ("c3") or "goal". The fields that only
other tables need are left out of the usual game's view.
"""

from typing import NotRequired

from typing_extensions import TypedDict

from sobretaula.parxis.rules import Rules
from sobretaula.parxis.state import State
from sobretaula.parxis.walks import Walk

_USUAL = Rules()

#: With two dice, `dice` are the faces that the move spends, and `then` is the move by which the
#: same piece could at once play the other die.
ParxisMove = TypedDict(
    "ParxisMove",
    {
        "move": str,
        "from": str,
        "to": str,
        "path": list[str],
        "captures": bool,
        "dice": NotRequired[list[int]],
        "then": NotRequired["ParxisMove"],
    },
)


class ParxisBoard(TypedDict):
    """The pieces of each seat, and what the seat in turn can do."""

    colours: list[str]
    pieces: list[list[str]]
    die: int | None
    bonus: int | None
    sixes: int
    barriers: list[int]
    moves: list[ParxisMove]
    #: For each place with a piece that cannot move, a move whose refusal says why.
    tries: dict[str, str]
    resigned: list[int]
    finished: list[int]
    #: On a board for six or eight.
    arms: NotRequired[int]
    #: With two dice: the throw being played, the faces of it that are left, the doubles in a row.
    thrown: NotRequired[list[int]]
    dice: NotRequired[list[int]]
    doubles: NotRequired[int]
    #: In teams: the seats of each, and the seat whose pieces are being moved.
    teams: NotRequired[list[list[int]]]
    moving: NotRequired[int]


def board_view(state: State) -> ParxisBoard:
    rules = state.rules
    view: ParxisBoard = {
        "colours": list(state.colours),
        "pieces": [list(own) for own in state.pieces],
        "die": state.die,
        "bonus": state.bonus,
        "sixes": state.sixes,
        "barriers": list(state.barriers),
        "moves": [_move_of_two(state, w) if rules.dice == 2 else _move(w) for w in state.walks()],
        "tries": {place: str(move) for place, move in state.attempts().items()},
        "resigned": list(state.resigned),
        "finished": list(state.finished),
    }
    if rules.board != _USUAL.board:
        view["arms"] = rules.board
    if rules.dice == 2:
        view.update({"thrown": [*state.thrown], "dice": [*state.dice], "doubles": state.doubles})
    if rules.team_size > 1:
        view.update({"teams": [list(team) for team in state.teams], "moving": state.moving})
    return view


def _move(walk: Walk) -> ParxisMove:
    move = walk.move
    return {
        "move": walk.text,
        "from": move.origin,
        "to": move.destination,
        "path": list(walk.path),
        "captures": walk.captures,
    }


def _move_of_two(state: State, walk: Walk) -> ParxisMove:
    view = _move(walk)
    view["dice"] = list(walk.dice)
    if len(state.dice) == 2 and len(walk.dice) == 1:
        after = state.play(walk.move)
        # A bonus comes between the dice, and a lost die leaves none.
        for onward in after.walks() if len(after.dice) == 1 and not after.bonus else ():
            if onward.move.origin == walk.move.destination:
                view["then"] = _move_of_two(after, onward)
    return view
