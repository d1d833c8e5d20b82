"""The position that a game starts from. A FEN tag is looser than `State.from_fen`."""

import re

from sobretaula.dames.pdn.parser import Written
from sobretaula.dames.rules import Rules
from sobretaula.dames.state import State

_FIRST_ROW, _LAST_ROW = "0?[1-4]", "29|3[0-2]"


def first_state(game: Written, rules: Rules) -> State:
    fen = _fen_tag(game)
    if not fen:
        return State.start(rules)
    # Books of problems leave the K off a piece on its crowning row, where it can only be a queen.
    for side, square in _uncrowned(fen, rules):
        fen = re.sub(rf"(:{side}(?:[^:]*,)?){square}(?![0-9-])", rf"\1K{square}", fen)
    if not fen.startswith("?"):
        return State.from_fen(fen, rules)
    # The standard lets a position leave open who moves: the first move shows it.
    either = sorted((State.from_fen(side + fen[1:], rules) for side in "BW"), key=lambda s: s.turn)
    origins = [ply.squares[:1] for ply in game.main.plies[:1]]
    return next((s for s in either if any([m.origin] in origins for m in s.moves())), either[0])


def as_written(start: State, game: Written) -> str:
    """The first position in our form, without the crowns that the file leaves out."""
    fen = start.fen()
    for _, square in _uncrowned(_fen_tag(game), start.rules):
        fen = re.sub(rf"K({int(square)})\b", r"\1", fen)
    return fen


def _fen_tag(game: Written) -> str:
    return "".join(game.tags.text("FEN").upper().split())


def _uncrowned(fen: str, rules: Rules) -> set[tuple[str, str]]:
    first, second = "WB" if rules.board == "spanish" else "BW"
    rows = {first: _LAST_ROW, second: _FIRST_ROW}
    return {
        (side, piece)
        for side, pieces in re.findall(":([BW])([^:.]*)", fen)
        for piece in pieces.split(",")
        if re.fullmatch(rows[side], piece)
    }
