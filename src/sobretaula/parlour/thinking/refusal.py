"""How a job's refusal comes back from another process."""

from typing import NamedTuple

from sobretaula.core.errors import SobretaulaError
from sobretaula.locales import Message


class Refusal(NamedTuple):
    """A `SobretaulaError` without its other attributes, which can hold a whole game."""

    kind: type[SobretaulaError]
    reason: Message

    def error(self) -> SobretaulaError:
        error = self.kind.__new__(self.kind)
        SobretaulaError.__init__(error, self.reason)
        return error
