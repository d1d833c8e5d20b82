"""Who plays best and who is luckiest, from the reviews of their games, and how sure that is."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean, variance
from typing import Literal, NamedTuple, TypeAlias

Sureness: TypeAlias = Literal["too_few", "too_close", "likely", "sure"]

#: With fewer games than this, someone is listed but cannot be named the best or the luckiest.
ENOUGH_GAMES = 3


class Reviewed(NamedTuple):
    """One member's game. Luck and error are in chances of winning."""

    member: str
    luck: float
    error: float


class Mean(NamedTuple):
    value: float
    #: Its standard error, which one game does not have.
    error: float | None
    games: int


class Row(NamedTuple):
    member: str
    #: By the game: the chances thrown away by moves, and those given by the dice.
    error: Mean
    luck: Mean


class Leader(NamedTuple):
    member: str | None
    sureness: Sureness


def rows(games: Iterable[Reviewed]) -> list[Row]:
    """The best player first, and those with too few games last."""
    by_member: dict[str, list[Reviewed]] = defaultdict(list)
    for game in games:
        by_member[game.member].append(game)
    found = [
        Row(member, _mean([game.error for game in own]), _mean([game.luck for game in own]))
        for member, own in by_member.items()
    ]
    return sorted(found, key=lambda row: (row.error.games < ENOUGH_GAMES, row.error.value))


def best(table: Sequence[Row]) -> Leader:
    return _leader({row.member: row.error._replace(value=-row.error.value) for row in table})


def luckiest(table: Sequence[Row]) -> Leader:

    return _leader({row.member: row.luck for row in table})


def _mean(values: Sequence[float]) -> Mean:
    spread = math.sqrt(variance(values) / len(values)) if len(values) > 1 else None
    return Mean(fmean(values), spread, len(values))


def _leader(means: dict[str, Mean]) -> Leader:
    """The highest mean. It is as sure as its lead over the nearest of the rest, by Welch's test."""
    known = {member: mean for member, mean in means.items() if mean.games >= ENOUGH_GAMES}
    if len(known) < 2:
        return Leader(None, "too_few")
    first = max(known, key=lambda member: known[member].value)
    lead = min(_lead(known[first], mean) for member, mean in known.items() if member != first)
    return Leader(first, "sure" if lead >= 2.6 else "likely" if lead >= 1.3 else "too_close")


def _lead(ahead: Mean, behind: Mean) -> float:
    """The gap between two means as a z-score, reduced when there are few games."""
    gap, spread = ahead.value - behind.value, math.hypot(ahead.error or 0, behind.error or 0)
    if not spread:
        return math.inf if gap else 0
    freedom = min(ahead.games, behind.games) - 1
    # Wallace's approximation, from Student's t.
    return math.sqrt(freedom * math.log1p((gap / spread) ** 2 / freedom)) * (
        (8 * freedom + 1) / (8 * freedom + 3)
    )
