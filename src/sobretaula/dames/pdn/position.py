"""The position that a game starts from. A FEN in a file is looser than `State.from_fen`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from sobretaula.core.errors import SobretaulaError
from sobretaula.dames.notation import numbered
from sobretaula.dames.pdn.tree import Ply
from sobretaula.dames.rules import Rules
from sobretaula.dames.state import State

_FIRST_ROW, _LAST_ROW = "0?[1-4]", "29|3[0-2]"
_SWAPPED = str.maketrans("BW", "WB")
_LETTERED_SQUARE = re.compile("(?<=[BWK,])[A-H][1-8](?![0-9])")


@lru_cache(maxsize=64)
def opening_state(rules: Rules) -> State:
    return State.start(rules)


def set_up(fen: str, rules: Rules, first: Ply | None, *, white_leads: bool = False) -> State:
    """The position of a FEN, before the move `first`.

    With `white_leads`, it may come from a site that calls the first player White in every game.
    """
    fen = _upper_without_spaces(fen)
    states, errors = [], []
    for reading in _readings(fen, rules, white_leads or _is_lettered(fen)):
        try:
            states.append(State.from_fen(_crowned(reading, rules), rules))
        except SobretaulaError as error:
            errors.append(error)
    if not states:
        raise errors[0]
    if first and len(states) > 1:
        for state in states:
            with suppress(SobretaulaError):
                state.parse(numbered(first.text, rules.board))
                return state
    return states[0]


def is_standard(fen: str) -> bool:
    """Whether any program would read it: it has no lettered squares, and no counters."""
    return re.fullmatch(
        "[BWK0-9:,.?-]*", _upper_without_spaces(fen)
    ) is not None and not _is_lettered(fen)


def as_written(start: State, fen: str) -> str:
    """The first position in our form, without the crowns that the file leaves out."""
    ours = start.fen()
    for _, square in _uncrowned(_upper_without_spaces(fen), start.rules) if fen else ():
        ours = re.sub(rf"K({int(square)})\b", r"\1", ours)
    return ours


def _readings(fen: str, rules: Rules, white_leads: bool) -> Iterator[str]:
    """What the text may mean, the likeliest first. The first move shows which it does."""
    is_lettered = _is_lettered(fen)
    if is_lettered:
        fen = re.sub("(:[HF][0-9]+)+$", "", fen)
        fen = _LETTERED_SQUARE.sub(lambda square: numbered(square[0].lower(), rules.board), fen)
    if fen.startswith("?"):  # The standard lets a position leave open who moves.
        yield from (side + fen[1:] for side in ("WB" if rules.board == "spanish" else "BW"))
    elif not white_leads or rules.board == "spanish":
        yield fen
    elif is_lettered:
        yield from (fen.translate(_SWAPPED), fen)
    else:
        yield from (fen, _turned(fen).translate(_SWAPPED))


def _turned(fen: str) -> str:
    """With the squares numbered from the other side of the board."""

    def mirrored(squares: re.Match[str]) -> str:
        return "-".join(str(33 - int(square)) for square in reversed(squares[0].split("-")))

    return re.sub(r"(?<![HF0-9])[0-9]{1,2}(?:-[0-9]{1,2})?", mirrored, fen)


def _upper_without_spaces(fen: str) -> str:
    return "".join(fen.upper().split())


def _is_lettered(fen: str) -> bool:
    return _LETTERED_SQUARE.search(fen) is not None


def _crowned(fen: str, rules: Rules) -> str:
    """Books of problems leave the K off a piece on its crowning row, which can only be a queen."""
    for side, square in _uncrowned(fen, rules):
        fen = re.sub(rf"(:{side}(?:[^:]*,)?){square}(?![0-9-])", rf"\1K{square}", fen)
    return fen


def _uncrowned(fen: str, rules: Rules) -> set[tuple[str, str]]:
    first, second = "WB" if rules.board == "spanish" else "BW"
    rows = {first: _LAST_ROW, second: _FIRST_ROW}
    return {
        (side, piece)
        for side, pieces in re.findall(":([BW])([^:.]*)", fen)
        for piece in pieces.split(",")
        if re.fullmatch(rows[side], piece)
    }
