"""The errors that a person can cause. Each carries a reason that can be translated."""

from sobretaula.locales import Message

_QUOTE_LENGTH = 40


class SobretaulaError(Exception):
    """Something went wrong that `reason` explains. ``str(error)`` is the reason in English."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


class InvalidMoveError(SobretaulaError, ValueError):
    """The text is not a move of this game, or the dice are not dice."""


class IllegalMoveError(SobretaulaError, ValueError):
    """A rule forbids the move."""


class AmbiguousMoveError(SobretaulaError, ValueError):
    """The text fits more than one legal move."""


class SetupError(SobretaulaError, ValueError):
    """No game can start with these rules, players or pieces."""


class RecordError(SobretaulaError, ValueError):
    """A file cannot be read as a game."""


class NotFoundError(SobretaulaError):
    """There is no such thing, or no longer."""


class UnidentifiedError(SobretaulaError):
    """A token is needed, and none was given."""


class NotAllowedError(SobretaulaError):
    """The token does not give this right."""


class ConflictError(SobretaulaError):
    """The request does not fit the current state: it is stale, or has come too soon."""


class LimitError(SobretaulaError):
    """A client has gone over a rate limit."""


class UnavailableError(SobretaulaError):
    """The server cannot do it now. Trying again is safe."""


def quoted(value: object) -> str:
    """Someone's input, made short and printable enough to be repeated in a reason."""
    text = str(value)
    shown = "".join(c if c.isprintable() else "\ufffd" for c in text[:_QUOTE_LENGTH])
    return shown + "…" * (len(text) > _QUOTE_LENGTH)


def status_of(error: SobretaulaError) -> str:
    """The status that ``verify`` reports for a game that this error stopped."""
    if isinstance(error, AmbiguousMoveError):
        return "ambiguous"
    return "illegal" if isinstance(error, IllegalMoveError) else "invalid"
