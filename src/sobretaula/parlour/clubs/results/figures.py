"""The figures of a club, read from its entries."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, and_, func, select, true

from sobretaula.parlour.clubs.results import rows
from sobretaula.parlour.clubs.results.luck import Reviewed
from sobretaula.parlour.clubs.results.ratings import Rating
from sobretaula.parlour.clubs.results.result import NUMBERS, Result
from sobretaula.parlour.storage.club_schema import entries, results

CHART_POINTS = 200


@dataclass(frozen=True)
class Scope:
    """Which of a club's results are meant."""

    club: str
    game: str | None = None
    since: float | None = None
    until: float | None = None

    def so_far(self, table: Table) -> ColumnElement[bool]:
        """Those of the game up to the end of the period."""
        return and_(
            table.c.club == self.club,
            true() if self.game is None else table.c.game == self.game,
            true() if self.until is None else table.c.at < self.until,
        )

    def covers(self, table: Table) -> ColumnElement[bool]:
        return self.so_far(table) & (true() if self.since is None else table.c.at >= self.since)

    @property
    def rating(self) -> tuple[ColumnElement[float], ColumnElement[float]]:
        column = entries.c
        return (column.mu, column.sigma) if self.game else (column.overall_mu, column.overall_sigma)


class Tally(NamedTuple):
    member: str
    played: int = 0
    won: int = 0
    rating: Rating = Rating()


class Rivalry(NamedTuple):
    member: str
    won: int
    drawn: int
    lost: int


class Sheet(NamedTuple):
    member: str
    game: str
    score: int
    at: float
    result: str


def tallies(connection: Connection, scope: Scope, member: str | None = None) -> list[Tally]:
    """The highest rating first. One pass counts the period and finds each last rated game."""
    counted = true() if scope.since is None else entries.c.at >= scope.since
    sums = (
        select(
            entries.c.member,
            func.count().filter(counted).label("played"),
            func.sum(entries.c.won).filter(counted).label("won"),
            func.max(entries.c.played_order).filter(entries.c.mu.is_not(None)).label("last"),
        )
        .where(scope.so_far(entries), _only(member))
        .group_by(entries.c.member)
        .subquery()
    )
    at_last = and_(
        entries.c.club == scope.club,
        entries.c.member == sums.c.member,
        entries.c.number == sums.c.last % NUMBERS,
    )
    query = select(sums.c.member, sums.c.played, sums.c.won, *scope.rating)
    found = [
        Tally(whose, played, won or 0, Rating() if mu is None else Rating(mu, sigma))
        for whose, played, won, mu, sigma in connection.execute(
            query.select_from(sums.outerjoin(entries, at_last))
        )
    ]
    return sorted(found, key=lambda each: (-each.rating.points, -each.won, each.played))


def chart(connection: Connection, scope: Scope, member: str) -> list[tuple[float, int]]:
    """The time and the rating after each rated game, thinned evenly and ending with the last."""
    query = select(entries.c.at, *scope.rating).where(
        scope.covers(entries), _only(member), entries.c.mu.is_not(None)
    )
    points = connection.execute(query.order_by(entries.c.played_order)).all()
    step = -(-len(points) // CHART_POINTS) or 1
    return [(at, Rating(mu, sigma).points) for at, mu, sigma in points[::-step][::-1]]


def rivalries(connection: Connection, scope: Scope, member: str) -> list[Rivalry]:
    """The most met first."""
    # SQLite plans a join of the entries with themselves badly, so they are matched here.
    theirs = select(entries.c.number).where(scope.covers(entries), _only(member))
    query = select(*entries.c["number", "member", "side", "place"]).where(
        entries.c.club == scope.club, entries.c.number.in_(theirs)
    )
    everyone = connection.execute(query).all()
    own = {row.number: row for row in everyone if row.member == member}
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for rival in everyone:
        if (mine := own[rival.number]).side != rival.side:
            counts[rival.member][(mine.place >= rival.place) + (mine.place > rival.place)] += 1
    found = [Rivalry(rival, *each) for rival, each in counts.items()]
    return sorted(found, key=lambda each: (-each.won - each.drawn - each.lost, each.member))


def best_sheets(
    connection: Connection, scope: Scope, most: int, member: str | None = None
) -> list[Sheet]:
    best = (
        select(*entries.c["member", "game", "score", "at", "number"])
        .where(scope.covers(entries), _only(member), entries.c.score.is_not(None))
        .order_by(entries.c.score.desc(), entries.c.at)
        .limit(most)
        .subquery()
    )
    its_result = (results.c.club == scope.club) & (results.c.number == best.c.number)
    query = select(*best.c["member", "game", "score", "at"], results.c.id).join(results, its_result)
    return [*map(Sheet._make, connection.execute(query.order_by(best.c.score.desc(), best.c.at)))]


def reviewed(connection: Connection, scope: Scope) -> dict[str, list[Reviewed]]:
    """By game."""
    query = select(*entries.c["game", "member", "luck", "error"]).where(
        scope.covers(entries), entries.c.error.is_not(None)
    )
    found: dict[str, list[Reviewed]] = {}
    for game, *figures in connection.execute(query):
        found.setdefault(game, []).append(Reviewed(*figures))
    return found


def listed(
    connection: Connection,
    scope: Scope,
    most: int | None,
    before: int | None = None,
    member: str | None = None,
) -> list[Result]:
    """The latest first. A void result is in the club's list, and in no member's."""
    conditions: list[Any] = [scope.covers(results)]
    if before is not None:
        conditions.append(results.c.number < before)
    if member is not None:
        theirs = select(entries.c.number).where(entries.c.club == scope.club, _only(member))
        conditions.append(results.c.number.in_(theirs))
    return rows.latest(connection, scope.club, and_(*conditions), most)


def with_tables(connection: Connection, scope: Scope, most: int) -> list[Result]:
    """The latest results that came from a table."""
    from_table = results.c.result.like('%"played_at":%')
    return rows.latest(connection, scope.club, scope.covers(results) & from_table, most)


def as_stored(connection: Connection, scope: Scope) -> list[str]:
    """Every result as JSON, oldest first, for a worker to read."""
    query = select(results.c.result).where(scope.covers(results)).order_by(results.c.number)
    return list(connection.scalars(query))


def _only(member: str | None) -> ColumnElement[bool]:
    return true() if member is None else entries.c.member == member
