"""Which rules a game's tags name, and the tags that name some rules.

``GameType`` has numbers for the English and Spanish games only. Anything else goes in a tag of
our own: a preset, then the options that differ from it.

>>> tags_for(Rules(quiet_moves=25))
{'SobretaulaRules': 'traditional quiet_moves=25'}
"""

import json
import re
from functools import lru_cache
from typing import Any

from sobretaula.core.errors import SobretaulaError, quoted
from sobretaula.dames.pdn.tree import ParsedGame, Ply, Tags
from sobretaula.dames.position import SQUARES
from sobretaula.dames.rules import PRESETS, Rules
from sobretaula.locales import Message

RULES_TAG = "SobretaulaRules"
#: On each board, the tag that names each seat's player.
PLAYER_TAGS = {"english": ("Black", "White"), "spanish": ("White", "Black")}

_GAME_TYPES = {"english": "21,B,8,8,N1,0", "spanish": "24,W,8,8,N1,1"}
_PRESET_OF = {game_type[:2]: preset for preset, game_type in _GAME_TYPES.items()}
#: The options that decide which moves are legal, which is all that GameType need be true to.
_MOVE_OPTIONS = ("board", "queen", "precedence", "optional_when_threatened", "capture")
#: The other games that PDN numbers, with the width and height of their boards.
_OTHER_GAMES = dict.fromkeys(("22", "23", "25", "26", "28", "29", "30", "31"), (8, 8)) | {
    "20": (10, 10),
    "27": (12, 12),
    "40": (10, 10),
    "41": (10, 8),
}
#: The ``GameType`` for each word by which sites name a game, in the tag ``Variant``.
_VARIANTS = {
    "pool": "23", "english": "21", "american": "21", "spanish": "24", "international": "20",
    "italian": "22", "russian": "25", "brazilian": "26", "canadian": "27", "portuguese": "28",
    "czech": "29", "turkish": "30", "thai": "31", "frisian": "40", "frysk": "40",
    "antidraughts": "20", "breakthrough": "20",
}  # fmt: skip
#: The first moves on a 10 × 10 board that name no square over 32.
_BIG_OPENINGS = ([31, 26], [31, 27], [32, 27], [32, 28])
#: The rows, counted from 0, of squares 9 to 12 and 21 to 24.
_FIRST_FRONT_ROW, _SECOND_FRONT_ROW = 2, 5


class UnsupportedError(SobretaulaError):
    """The game is of a kind of draughts that we do not play."""


def names_rules(tags: Tags, *, by_variant: bool = True) -> bool:
    if tags.text(RULES_TAG).strip("?") or tags.text("GameType").strip("?"):
        return True
    return by_variant and bool(_variant(tags))


def _variant(tags: Tags) -> str:
    """The number of the game that the tag ``Variant`` names, or ""."""
    name = tags.text("Variant").lower()
    return next((number for word, number in _VARIANTS.items() if word in name), "") if name else ""


def stated_rules(tags: Tags) -> Rules:
    """The rules of a game whose tags name some."""
    if tags.text(RULES_TAG).strip("?"):
        return _read_own(tags.text(RULES_TAG))
    game_type = tags.text("GameType").strip("?") or _variant(tags)
    number, *details = "".join(game_type.split()).split(",")
    size = "×".join(details[1:3]) or "×".join(map(str, _OTHER_GAMES.get(number, (8, 8))))
    board = Message("pdn.board", size=quoted(size).replace("×", " × "))
    if number in _OTHER_GAMES:
        name = Message(f"pdn.game_type.{number}")
        raise UnsupportedError(Message("pdn.other_game", name=name, board=board))
    if size != "8×8":
        raise UnsupportedError(Message("pdn.other_board", board=board))
    if number not in _PRESET_OF:
        raise UnsupportedError(Message("pdn.unknown_game_type", number=quoted(number)))
    return PRESETS[_PRESET_OF[number]]


def check_supported(game: ParsedGame) -> None:
    """Refuse a game that names no rules, if its moves show it to be of a kind that we lack."""
    if names_rules(game.tags):
        return
    if why := bigger_board(game):
        raise UnsupportedError(why)
    origins = [ply.squares[:1] for ply in game.main.plies[:2]] if not game.tags.text("FEN") else []
    rows = [(origin[0] - 1) // 4 if origin else None for origin in origins]
    if rows in ([_SECOND_FRONT_ROW], [_SECOND_FRONT_ROW, _FIRST_FRONT_ROW]):
        raise UnsupportedError(Message("pdn.italian"))


def bigger_board(game: ParsedGame) -> Message | None:
    """The board that a game's squares give away. One stray number is only a slip."""
    fen, plies = game.tags.text("FEN"), game.main.plies
    placed = [int(square) for square in re.findall(r"(?<![HF0-9])[0-9]{1,9}", fen)]
    highest = placed + [max(ply.squares) for ply in plies if _is_beyond(ply.text)]
    beyond = [square for square in highest if square > SQUARES[-1]]
    first = plies[0].squares if plies and not fen else []
    opens_big = first in _BIG_OPENINGS or (first and 33 <= first[0] <= 35)
    is_lettered_big = any(
        ply.is_lettered and re.search("[i-l]|9|1[0-2]", ply.text) for ply in plies[:10]
    )
    if not (opens_big or is_lettered_big or len(beyond) > 1 or "31-50" in fen):
        return None
    side = 10 if max(beyond, default=0) <= 50 else 12
    return Message("pdn.other_board", board=Message("pdn.board", size=f"{side} × {side}"))


@lru_cache(maxsize=4096)
def _is_beyond(move: str) -> bool:
    return max(Ply(move).squares, default=0) > SQUARES[-1]


def tags_for(rules: Rules) -> dict[str, str]:
    """GameType, if another program could follow the moves by it, and our own tag."""
    options = rules.options()
    changes = {
        name: {key: value for key, value in options.items() if getattr(preset, key) != value}
        for name, preset in PRESETS.items()
    }
    tags = {}
    for name, game_type in _GAME_TYPES.items():
        if changes[name].keys().isdisjoint(_MOVE_OPTIONS):
            tags["GameType"] = game_type
    nearest = min(changes, key=lambda name: len(changes[name]))
    listed = [f"{key}={str(value).lower()}" for key, value in changes[nearest].items()]
    return tags | {RULES_TAG: " ".join([nearest, *listed])}


@lru_cache(maxsize=64)
def _read_own(text: str) -> Rules:
    options: dict[str, Any] = {}
    for word in text.lower().split():
        name, equals, value = word.partition("=")
        if not equals:
            name, value = "preset", word
        is_json = re.fullmatch("true|false|[1-9][0-9]{0,8}", value)
        options[name] = json.loads(value) if is_json else value
    return Rules.from_options(options)
