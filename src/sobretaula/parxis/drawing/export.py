"""The geometry as JSON, for the page. After changing it, run:

python -m sobretaula.parxis.drawing.export > web/src/games/parxis/boards.json
"""

import json
from dataclasses import asdict
from typing import Any

from sobretaula.parxis.board import ARM, BOARDS, Board
from sobretaula.parxis.drawing.geometry import cell_of, sector


def exported() -> dict[str, Any]:
    """Yellow's sector of each board. A ring square is named by how far it is from the arm's end."""
    return {str(arms): _rounded(_sector(board)) for arms, board in BOARDS.items()}


def _sector(board: Board) -> dict[str, Any]:
    yellow = board.colours[0]
    shape = asdict(sector(board.arms))
    by_cell = shape.pop("squares")
    names = {str(n % board.ring or board.ring): str(n) for n in range(-(ARM // 2), ARM // 2 + 1)}
    names |= {place: place for place in board.route(yellow) if place.startswith("c")}
    squares = {
        name: by_cell[cell_of(board, place, yellow)[1:]]
        | {"safe": place in map(str, board.safe_squares)}
        for place, name in names.items()
    }
    return shape | {"start": board.start_square(yellow), "squares": squares}


def _rounded(value: Any) -> Any:
    match value:
        case dict():
            return {key: _rounded(item) for key, item in value.items()}
        case list():
            return [_rounded(item) for item in value]
        case complex():
            return [_rounded(value.real), _rounded(value.imag)]
        case float():
            return round(value, 2) + 0.0
    return value


if __name__ == "__main__":
    print(json.dumps(exported(), separators=(",", ":")))
