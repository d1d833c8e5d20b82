"""What the page is told of a state. It goes out with every action, so it is small."""

from typing_extensions import TypedDict

from sobretaula.parxis.state import State

#: A place is "nest", a ring square ("12"), a corridor square ("c3") or "goal".
ParxisMove = TypedDict(
    "ParxisMove", {"move": str, "from": str, "to": str, "path": list[str], "captures": bool}
)


class ParxisBoard(TypedDict):
    """The pieces of each seat, and what the seat in turn can do with them."""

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


def board_view(state: State) -> ParxisBoard:
    return {
        "colours": list(state.colours),
        "pieces": [list(own) for own in state.pieces],
        "die": state.die,
        "bonus": state.bonus,
        "sixes": state.sixes,
        "barriers": list(state.barriers),
        "moves": [
            {
                "move": str(walk.move),
                "from": walk.move.origin,
                "to": walk.move.target,
                "path": list(walk.path),
                "captures": walk.captures,
            }
            for walk in state.walks()
        ],
        "tries": {place: str(move) for place, move in state.attempts().items()},
        "resigned": list(state.resigned),
        "finished": list(state.finished),
    }
