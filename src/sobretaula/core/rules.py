"""House rules as frozen dataclasses whose annotations say which values are allowed."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, Self, TypeAlias, get_args, get_origin, get_type_hints

from sobretaula.core.checks import check_range
from sobretaula.core.errors import SetupError, quoted
from sobretaula.locales import Message

Choices: TypeAlias = tuple[bool | int | str, ...] | range


@dataclass(frozen=True)
class HouseRules:
    """Each field is a ``bool``, a ``Literal[…]`` or an ``Annotated[int, range(…)]``."""

    def __post_init__(self) -> None:
        for name, allowed in self.choices().items():
            value = getattr(self, name)
            if isinstance(allowed, range):
                check_range(name, value, allowed)
            elif not any(type(value) is type(choice) and value == choice for choice in allowed):
                listed = ", ".join(json.dumps(choice) for choice in allowed)
                raise SetupError(
                    Message("core.unknown_value", name=name, value=quoted(value), choices=listed)
                )

    @classmethod
    @cache
    def choices(cls) -> Mapping[str, Choices]:
        """Every option with the values that it can take."""
        hints = get_type_hints(cls, include_extras=True)
        return {field.name: _allowed(hints[field.name]) for field in fields(cls)}

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> Self:
        """Rules from a mapping, such as JSON. An unknown option is refused by name."""
        known = cls.choices()
        for name in options:
            if name not in known:
                raise SetupError(
                    Message("core.unknown_option", name=quoted(name), choices=", ".join(known))
                )
        return cls(**options)

    def options(self) -> dict[str, Any]:
        """Every option with its value: the inverse of `from_options`."""
        return {name: getattr(self, name) for name in self.choices()}


def _allowed(hint: Any) -> Choices:
    if get_origin(hint) is Annotated:
        span: range = get_args(hint)[1]
        return span
    return (True, False) if hint is bool else get_args(hint)


def with_preset(
    options: Mapping[str, Any], presets: Mapping[str, HouseRules], usual: str
) -> dict[str, Any]:
    """The options of the preset that the option ``preset`` names, changed by the others."""
    changes = dict(options)
    name = changes.pop("preset", usual)
    if not isinstance(name, str) or name not in presets:
        known = ", ".join(presets)
        raise SetupError(
            Message("core.unknown_value", name="preset", value=quoted(name), choices=known)
        )
    return presets[name].options() | changes
