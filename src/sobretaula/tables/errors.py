"""Why a request about a table is refused, apart from the rules of its game."""

from sobretaula.core.errors import SobretaulaError


class NotFoundError(SobretaulaError):
    """There is no such thing, or no longer."""


class UnidentifiedError(SobretaulaError):
    """A token is needed, and none was given."""


class NotAllowedError(SobretaulaError):
    """The token does not give this right."""


class ConflictError(SobretaulaError):
    """Things are no longer, or not yet, as the request supposes."""


class LimitError(SobretaulaError):
    """One client asks too much."""


class UnavailableError(SobretaulaError):
    """The server cannot do it now. Trying again is safe."""
