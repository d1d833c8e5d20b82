"""Rounds in which nobody meets again, found by trying them in turn."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import TypeAlias

from sobretaula.parlour.tournaments.pairing.history import Group

#: For each entrant, those whom it may still meet.
NotYetMet: TypeAlias = Mapping[int, frozenset[int]]


class GaveUpError(Exception):
    """The search took all its steps without an answer."""


class Search:
    """Counts its steps, so that a hard case takes a bounded time and is repeatable."""

    def __init__(self, steps: int) -> None:
        self._steps = steps

    def rounds(
        self, entrants: Sequence[int], sizes: Sequence[int], unmet: NotYetMet
    ) -> Iterator[list[Group]]:
        """Every way to fill tables of these sizes, those that keep neighbours together first."""
        if not entrants:
            yield []
            return
        for size in dict.fromkeys(sizes):
            other_sizes = list(sizes)
            other_sizes.remove(size)
            for group in self._groups((entrants[0],), entrants[1:], size, unmet):
                others = [entrant for entrant in entrants if entrant not in group]
                for rest in self.rounds(others, other_sizes, unmet):
                    yield [group, *rest]

    def can_go_on(self, groups: Sequence[Group], unmet: NotYetMet, rounds: int) -> bool:
        """Whether that many more rounds like this one can follow it."""
        if rounds == 0:
            return True
        left = {e: unmet[e].difference(group) for group in groups for e in group}
        following = self.rounds(list(left), [len(group) for group in groups], left)
        return any(self.can_go_on(each, left, rounds - 1) for each in following)

    def _groups(
        self, group: Group, others: Sequence[int], size: int, unmet: NotYetMet
    ) -> Iterator[Group]:
        self._steps -= 1
        if self._steps < 0:
            raise GaveUpError
        if len(group) == size:
            yield group
            return
        fitting = [other for other in others if other in unmet[group[-1]]]
        for place, other in enumerate(fitting):
            yield from self._groups((*group, other), fitting[place + 1 :], size, unmet)


def not_yet_met(entrants: Sequence[int], repeats: Mapping[Group, int]) -> NotYetMet:
    found: dict[int, set[int]] = {entrant: set() for entrant in entrants}
    for a, b in combinations(entrants, 2):
        if not repeats[a, b]:
            found[a].add(b)
            found[b].add(a)
    return {entrant: frozenset(others) for entrant, others in found.items()}
