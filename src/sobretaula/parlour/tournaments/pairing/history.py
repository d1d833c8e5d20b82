"""What the earlier rounds mean for the next one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple, TypeAlias

#: The entrants of one game. The first of them starts.
Group: TypeAlias = tuple[int, ...]


class Pairing(NamedTuple):
    groups: list[Group]
    byes: list[int]


@dataclass
class History:
    #: How often two entrants have met, under both (a, b) and (b, a).
    meetings: Counter[Group] = field(default_factory=Counter)
    #: The rounds that each has sat out. In a Swiss, a walkover won is one of them.
    byes: Counter[int] = field(default_factory=Counter)
    #: How often each has moved first, above a fair share. At tables of two: firsts less seconds.
    starts: Counter[int] = field(default_factory=Counter)
    #: How many games running each has started, or, below zero, has not started.
    run: Counter[int] = field(default_factory=Counter)
    #: Who started the latest game of each pair.
    starter: dict[Group, int] = field(default_factory=dict)

    def add(self, groups: Iterable[Group], byes: Iterable[int] = ()) -> None:
        self.byes.update(byes)
        for group in groups:
            for pair in permutations(group, 2):
                self.meetings[pair] += 1
                self.starter[pair] = group[0]
            self.starts[group[0]] += len(group)
            self.starts.subtract(group)
            self.run[group[0]] = max(self.run[group[0]], 0) + 1
            for entrant in group[1:]:
                self.run[entrant] = min(self.run[entrant], 0) - 1

    def started_last(self, entrant: int) -> bool:
        return self.run[entrant] > 0

    def overdue(self, entrant: int) -> int:
        """At tables of two: 1 if it must not start now, -1 if it must, and otherwise 0.

        Nobody should start, or not start, three times running or three times more than the other.
        """
        lead = self.run[entrant] if abs(self.run[entrant]) > 1 else self.starts[entrant]
        return (lead > 1) - (lead < -1)

    def seated(self, group: Sequence[int]) -> Group:
        """The group in order of play: whoever has started least comes first."""

        def turn(entrant: int) -> tuple[int, int, bool]:
            overdue = self.overdue(entrant) if len(group) == 2 else 0
            return overdue, self.starts[entrant], self.started_last(entrant)

        return tuple(sorted(group, key=turn))
