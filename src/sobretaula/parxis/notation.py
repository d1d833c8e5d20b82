"""Moves and positions as text: ``66-c3``, and ``nest,nest,12,c3/39,39,goal,nest``."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sobretaula.core.errors import InvalidMoveError, SetupError, quoted
from sobretaula.locales import Message, Seat
from sobretaula.parxis.board import GOAL, NO_SQUARE, PLACES, SAFE, SQUARE

_KNOWN_PLACES = frozenset().union(*PLACES)
_SEPARATOR = re.compile(r"\s*[-–]\s*|\s+")
_LONGEST_TEXT = 200


@dataclass(frozen=True, slots=True)
class Move:
    """From one place to another. A place is "nest", "1" to "68", "c1" to "c7" or "goal".

    >>> str(Move("nest", "5"))
    'nest-5'
    """

    origin: str
    target: str

    def __str__(self) -> str:
        return f"{self.origin}-{self.target}"


def read_move(move: object) -> Move:
    """A move, legal or not, from its text. Case and spaces do not matter."""
    text = str(move)
    places = _SEPARATOR.split(text.strip().lower()) if len(text) <= _LONGEST_TEXT else []
    if len(places) != 2 or not _KNOWN_PLACES.issuperset(places):
        raise InvalidMoveError(Message("parxis.refusal.unreadable", text=quoted(text)))
    return Move(*places)


def read_position(text: str, colours: Sequence[int], pieces: int) -> dict[int, list[int]]:
    """The steps of each colour's pieces, if a game could stand like that."""
    seats = text.lower().split("/") if isinstance(text, str) and len(text) <= _LONGEST_TEXT else []
    places = [[place.strip() for place in seat.split(",")] for seat in seats]
    if [len(own) for own in places] != [pieces] * len(colours):
        raise SetupError(Message("parxis.setup.bad_shape", players=len(colours), pieces=pieces))
    steps = {}
    for seat, (colour, own) in enumerate(zip(colours, places, strict=True)):
        for place in own:
            if place not in PLACES[colour]:
                raise SetupError(
                    Message("parxis.setup.off_route", place=quoted(place), player=Seat(seat))
                )
        steps[colour] = [PLACES[colour].index(place) for place in own]
        if min(steps[colour]) == GOAL:
            raise SetupError(Message("parxis.setup.already_won", player=Seat(seat)))
    _check_room(steps)
    return steps


def _check_room(steps: dict[int, list[int]]) -> None:
    standing = defaultdict(list)
    for colour, own in steps.items():
        for step in own:
            if (square := SQUARE[colour, step]) == NO_SQUARE:
                continue
            standing[square].append(colour)
            if len(standing[square]) > 2:
                raise SetupError(Message("parxis.setup.crowded", place=PLACES[colour][step]))
            if standing[square][0] != colour and not SAFE[square]:
                raise SetupError(Message("parxis.setup.shared", place=PLACES[colour][step]))
