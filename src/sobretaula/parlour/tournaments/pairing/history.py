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
    byes: Counter[int] = field(default_factory=Counter)
    #: How often each has moved first, above a fair share. At tables of two: firsts less seconds.
    starts: Counter[int] = field(default_factory=Counter)
    #: Who started their latest game.
    started_last: set[int] = field(default_factory=set)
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
            self.started_last.difference_update(group)
            self.started_last.add(group[0])

    def seated(self, group: Sequence[int]) -> Group:
        """The group in order of play: whoever has started least comes first."""
        return tuple(sorted(group, key=lambda e: (self.starts[e], e in self.started_last)))
