"""Moves and positions as text: ``66-c3``, and ``nest,nest,12,c3/39,39,goal,nest``."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from sobretaula.core.errors import InvalidMoveError, SetupError, quoted
from sobretaula.locales import Message, Seat
from sobretaula.parxis.board import BOARDS, NO_SQUARE, SAFE, Board
from sobretaula.parxis.seating import Seating

_SEPARATOR = re.compile(r"\s*[-–]\s*|\s+")
_LONGEST_TEXT = 400


@dataclass(frozen=True, slots=True)
class Move:
    """From one place to another. A place is "nest", a ring square, "c1" to "c7" or "goal".

    >>> str(Move("nest", "5"))
    'nest-5'
    """

    origin: str
    destination: str

    def __str__(self) -> str:
        return f"{self.origin}-{self.destination}"


def read_move(move: object, board: Board) -> Move:
    """A move, legal or not, from its text. Case and spaces do not matter."""
    text = str(move)
    places = _SEPARATOR.split(text.strip().lower()) if len(text) <= _LONGEST_TEXT else []
    if len(places) != 2 or not _places(board).issuperset(places):
        raise InvalidMoveError(Message("parxis.refusal.unreadable", text=quoted(text)))
    return Move(*places)


@cache
def _places(board: Board) -> frozenset[str]:
    return frozenset().union(*map(board.route, board.colours))


def read_position(text: str, seating: Seating) -> list[list[int]]:
    """The steps of each seat's pieces, if a game could stand like that."""
    rules, players = seating.rules, len(seating.colours)
    seats = text.lower().split("/") if isinstance(text, str) and len(text) <= _LONGEST_TEXT else []
    places = [[place.strip() for place in seat.split(",")] for seat in seats]
    if [len(own) for own in places] != [rules.pieces] * players:
        raise SetupError(Message("parxis.setup.bad_shape", players=players, pieces=rules.pieces))
    steps = []
    for seat, own in enumerate(places):
        route = BOARDS[rules.board].route(seating.colours[seat])
        for place in own:
            if place not in route:
                raise SetupError(
                    Message("parxis.setup.off_route", place=quoted(place), player=Seat(seat))
                )
        steps.append([route.index(place) for place in own])
    home = tuple(seat for seat, own in enumerate(places) if set(own) == {"goal"})
    for team in Seating(rules, seating.colours, finished=home).placed:
        winner = next(seat for seat in home if seat in team)
        raise SetupError(Message("parxis.setup.already_won", player=Seat(winner)))
    _check_room(steps, seating)
    return steps


def _check_room(steps: list[list[int]], seating: Seating) -> None:
    board, seats_on = BOARDS[seating.rules.board], defaultdict(list)
    for seat, colour in enumerate(seating.colours):
        spared = (seat,) if seating.rules.capture_partner else seating.team_of(seat)
        for step in steps[seat]:
            square, place = board.squares(colour)[step], board.route(colour)[step]
            if square == NO_SQUARE:
                continue
            seats_on[square].append(seat)
            if len(seats_on[square]) > 2:
                raise SetupError(Message("parxis.setup.crowded", place=place))
            if seats_on[square][0] not in spared and not SAFE[square]:
                raise SetupError(Message("parxis.setup.shared", place=place))
