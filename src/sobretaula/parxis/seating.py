"""Who sits at a game: their colours and teams, who has finished or left, and so who has won."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from sobretaula.core.checks import check_range
from sobretaula.core.errors import SetupError, quoted
from sobretaula.core.protocols import Outcome
from sobretaula.locales import Message
from sobretaula.parxis.board import BOARDS, COLOURS, SEATS
from sobretaula.parxis.position import PIECES
from sobretaula.parxis.rules import Rules

Team = tuple[int, ...]


def teams_of(rules: Rules, players: int) -> tuple[Team, ...]:
    """Partners sit apart.

    >>> teams_of(Rules(board=6, team_size=2), 6)
    ((0, 3), (1, 4), (2, 5))
    """
    count = max(players // rules.team_size, 1)
    return tuple(tuple(range(first, players, count)) for first in range(count))


@dataclass(frozen=True)
class Seating:
    rules: Rules
    #: Each seat's colour.
    colours: tuple[str, ...]
    #: The seats that have brought every piece home, and those that have left, in that order.
    finished: tuple[int, ...] = ()
    resigned: tuple[int, ...] = ()

    @classmethod
    def checked(cls, rules: Rules, players: int, colours: Sequence[str] | None = None) -> Self:
        """The seating of a new game, if the board has room and the players make whole teams."""
        check_range("players", players, SEATS)
        board, size = BOARDS[rules.board], rules.team_size
        if players > board.arms:
            needed = min(arms for arms in BOARDS if arms >= players)
            raise SetupError(Message("parxis.setup.small_board", players=players, board=needed))
        if players % size or players == size:
            raise SetupError(Message("parxis.setup.bad_teams", players=players, size=size))
        if colours is None:
            return cls(rules, board.default_colours(players))
        if len(colours) != players or not _go_round(colours, board.colours):
            given, order = quoted(", ".join(map(str, colours))), ", ".join(board.colours)
            raise SetupError(Message("parxis.setup.bad_colours", given=given, order=order))
        return cls(rules, tuple(colours))

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        """Each seat's colour as compiled code knows it."""
        return tuple(map(COLOURS.index, self.colours))

    @cached_property
    def seats(self) -> dict[int, int]:
        """The seat of each of those numbers."""
        return {number: seat for seat, number in enumerate(self.numbers)}

    @cached_property
    def routes(self) -> tuple[tuple[str, ...], ...]:
        return tuple(map(BOARDS[self.rules.board].route, self.colours))

    @cached_property
    def pieces(self) -> tuple[slice, ...]:
        """The numbers of each seat's pieces, unless they have been taken away."""
        return tuple(
            slice(
                PIECES * number, PIECES * number + self.rules.pieces * (seat not in self.off_board)
            )
            for seat, number in enumerate(self.numbers)
        )

    @cached_property
    def teams(self) -> tuple[Team, ...]:
        return teams_of(self.rules, len(self.colours))

    def team_of(self, seat: int) -> Team:
        return self.teams[seat % len(self.teams)]

    @cached_property
    def placed(self) -> tuple[Team, ...]:
        """The teams that have earned a place, best first."""
        needed = 1 if self.rules.team_wins == "first_home" else self.rules.team_size
        arrivals = [self.team_of(seat) for seat in self.finished]
        return tuple(t for n, t in enumerate(arrivals, 1) if arrivals[:n].count(t) == needed)

    @cached_property
    def out(self) -> frozenset[int]:
        """The seats whose team has a place or has resigned."""
        return frozenset(self.resigned).union(*self.placed)

    @cached_property
    def off_board(self) -> frozenset[int]:
        """The seats whose pieces have been taken away."""
        left = self.out.difference(self.finished) if self.rules.play_on else ()
        return frozenset(self.resigned).union(left)

    @cached_property
    def outcome(self) -> Outcome | None:
        if self.placed and not self.rules.play_on:
            return Outcome(self.placed[0], "goal")
        left = [team for team in self.teams if team[0] not in self.out]
        if len(left) > 1:
            return None
        gone = dict.fromkeys(map(self.team_of, reversed(self.resigned)))
        ranking = (*self.placed, *left, *gone)
        seats = tuple(seat for team in ranking for seat in team) if self.rules.play_on else ()
        return Outcome(ranking[0], "goal" if self.placed else "resignation", seats)


def _go_round(colours: Sequence[str], order: Sequence[str]) -> bool:
    """Whether they go once round the board, beginning anywhere."""
    if not all(colour in order for colour in colours):
        return False
    numbers = [order.index(colour) for colour in colours]
    lowest = numbers.index(min(numbers))
    return numbers[lowest:] + numbers[:lowest] == sorted(set(numbers))
