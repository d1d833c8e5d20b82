"""The refusals that are the same in every game."""

from collections.abc import Container, Iterable
from numbers import Integral

from sobretaula.core.errors import IllegalMoveError, InvalidMoveError, SetupError, quoted
from sobretaula.core.protocols import Moment
from sobretaula.locales import Message, Seat

FACES = range(1, 7)
LEVELS = range(1, 6)


def is_among(value: object, allowed: range) -> bool:
    """Whether it is a whole number in the range. NumPy's count; True and 2.0 do not."""
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) in allowed


def check_range(name: str, value: object, allowed: range) -> None:
    """Refuse an argument, such as `players` or `first`, that is not a whole number in range."""
    if not is_among(value, allowed):
        low, high = allowed[0], allowed[-1]
        raise SetupError(
            Message("core.out_of_range", name=name, value=quoted(value), low=low, high=high)
        )


def check_bot(level: int, seconds: float | None) -> None:
    check_range("level", level, LEVELS)
    if seconds is not None and not seconds > 0:
        raise SetupError(Message("core.bad_seconds"))


def check_not_over(state: Moment) -> None:
    if state.outcome is not None:
        raise IllegalMoveError(Message("core.game_over"))


def check_can_play(state: Moment) -> None:
    check_not_over(state)
    if state.dice_due:
        raise IllegalMoveError(Message("core.throw_first"))


def check_can_resign(state: Moment, seat: int, out: Container[int] = ()) -> None:
    """`out` are the seats that have already left the game."""
    check_not_over(state)
    if not is_among(seat, range(state.players)):
        raise InvalidMoveError(Message("core.no_such_seat", seat=quoted(seat)))
    if seat in out:
        raise IllegalMoveError(Message("core.already_out", player=Seat(seat)))


def checked_dice(state: Moment, dice: Iterable[int]) -> tuple[int, ...]:
    """The faces as plain integers, if they are the throw that is due."""
    check_not_over(state)
    if not state.dice_due:
        raise IllegalMoveError(Message("core.no_throw_due"))
    faces = tuple(dice)
    if len(faces) != state.dice_due:
        raise IllegalMoveError(Message("core.dice_count", count=state.dice_due, given=len(faces)))
    for face in faces:
        if not is_among(face, FACES):
            raise InvalidMoveError(Message("core.bad_face", face=quoted(face)))
    return tuple(map(int, faces))
