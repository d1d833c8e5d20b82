"""The catalogue of everything that a player reads, shared with the page.

``ca/parxis.json`` holds the Catalan for the keys that begin with ``parxis.``. An entry is a
template, or ``{"one": …, "other": …}`` chosen by the parameter ``count``. A template has
``{name}`` fields, and ``{chance|percent}`` writes 0.35 as 35%. ``docs/words.md`` has the glossary.

>>> Message("core.not_your_turn", player=Seat(0)).translate("es", names=["Anna"])
'Es el turno de Anna.'
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from numbers import Real
from typing import Any, TypeAlias

from typing_extensions import TypedDict

from sobretaula.locales import cldr

LANGUAGES = ("ca", "es", "en")

_FIELD = re.compile(r"\{(\w+)(?:\|(\w+))?\}")


@dataclass(frozen=True, slots=True)
class Seat:
    """Stands for a player's name, which a game does not know."""

    seat: int


Param: TypeAlias = "str | float | Seat | Message | tuple[Param, ...]"


class MessageJson(TypedDict):
    """A key of the catalogue, and the values for its fields."""

    key: str
    params: dict[str, Any]


@dataclass(frozen=True, init=False, slots=True)
class Message:
    """A sentence that is not yet in any language. A tuple parameter reads "a, b and c"."""

    key: str
    params: Mapping[str, Param]

    def __init__(self, key: str, /, **params: Param) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "params", params)

    def __hash__(self) -> int:
        return hash((self.key, frozenset(self.params.items())))

    def __str__(self) -> str:
        return self.translate("en")

    def translate(self, language: str, names: Sequence[str] = ()) -> str:
        """The sentence in "ca", "es" or "en", with `names` for the seats that it mentions."""
        if language not in LANGUAGES:
            raise ValueError(f"language must be one of {', '.join(LANGUAGES)}")
        section, _, name = self.key.partition(".")
        entry = _section(language, section)[name]
        if not isinstance(entry, str):
            count = self.params["count"]
            is_one = isinstance(count, Real) and cldr.is_singular(float(count), language)
            entry = entry["one" if is_one else "other"]
        return _FIELD.sub(lambda f: _field(self.params[f[1]], f[2], language, names), entry)

    def to_json(self) -> MessageJson:
        """The form in which the page receives it."""
        return {"key": self.key, "params": {k: _to_json(v) for k, v in self.params.items()}}


@cache
def _section(language: str, section: str) -> dict[str, str | dict[str, str]]:
    text = files(__name__).joinpath(language, f"{section}.json").read_text(encoding="utf-8")
    return dict(json.loads(text))


def _field(value: Param, style: str | None, language: str, names: Sequence[str]) -> str:
    if style == "percent" and isinstance(value, int | float):
        return cldr.percent(value, language)
    return _text(value, language, names)


def _text(value: Param, language: str, names: Sequence[str]) -> str:
    match value:
        case Message():
            return value.translate(language, names)
        case Seat(seat) if seat < len(names):
            return names[seat]
        case Seat(seat):
            return Message("core.player", number=seat + 1).translate(language)
        case float():
            return cldr.number(value, language)
        case tuple():
            return cldr.listed([_text(item, language, names) for item in value], language)
    return str(value)


def _to_json(value: Param) -> Any:
    match value:
        case Message():
            return value.to_json()
        case Seat(seat):
            return {"seat": seat}
        case tuple():
            return [_to_json(item) for item in value]
    return value
