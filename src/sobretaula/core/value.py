"""Copying an immutable value with a few changes."""

from typing import Any, Self


class Value:
    """A base for frozen dataclasses without slots.

    `dataclasses.replace` does the same five times slower, and every action makes several copies.
    """

    def but(self, **changes: Any) -> Self:
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", self.__dict__ | changes)
        return copy
