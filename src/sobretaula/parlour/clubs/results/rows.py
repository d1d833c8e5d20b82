"""Results to rows and back."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, func, select, text

from sobretaula.parlour.clubs.places import is_win
from sobretaula.parlour.clubs.results.ratings import OVERALL, Ladders, Rating, RatingUpdate
from sobretaula.parlour.clubs.results.result import NUMBERS, Result
from sobretaula.parlour.storage import documents
from sobretaula.parlour.storage.club_schema import entries, results
from sobretaula.parlour.storage.database import Statement

_RATINGS = ("mu", "sigma", "overall_mu", "overall_sigma")


def _numbered(table: Any) -> Any:
    return (table.c.club == bindparam("of")) & (table.c.number == bindparam("this"))


_INSERT, _UPDATE = results.insert(), results.update().where(_numbered(results))
_ENTER, _ERASE = entries.insert(), entries.delete().where(_numbered(entries))
_UPDATE_ENTRY = entries.update().where(_numbered(entries), entries.c.member == bindparam("whose"))
_SET_RATINGS, _SET_REVIEW = _UPDATE_ENTRY.values(), _UPDATE_ENTRY.values()
_MOVE = entries.update().where(
    entries.c.club == bindparam("of"), entries.c.member == bindparam("whose")
)


def inserted(club: str, new: Sequence[Result], steps: Iterable[RatingUpdate]) -> list[Statement]:
    """Statements of one kind are kept together, so that they are sent in one batch."""
    rated = {(step.number, step.member): step for step in steps}
    return [
        *((_INSERT, {"club": club, "number": r.number, "id": r.id} | _columns(r)) for r in new),
        *(entry for result in new for entry in _entries(club, result, rated)),
    ]


def corrected(club: str, result: Result) -> list[Statement]:
    """Its ratings are left to be worked out again."""
    key = {"of": club, "this": result.number}
    return [(_UPDATE, key | _columns(result)), (_ERASE, key), *_entries(club, result, {})]


def reviewed(club: str, result: Result) -> list[Statement]:
    key = {"of": club, "this": result.number}
    figures = [
        key | {"whose": player.member, "luck": player.luck, "error": player.error}
        for _, player in result.facts.players()
        if player.member
    ]
    return [(_UPDATE, key | _columns(result)), *((_SET_REVIEW, row) for row in figures)]


def rerated(club: str, steps: Iterable[RatingUpdate]) -> list[Statement]:
    return [
        (_SET_RATINGS, {"of": club, "this": step.number, "whose": step.member} | _ratings(step))
        for step in steps
    ]


def moved(club: str, duplicate: str, kept: str) -> Statement:
    return _MOVE, {"of": club, "whose": duplicate, "member": kept}


def by_id(connection: Connection, club: str, ids: Collection[str]) -> dict[str, Result]:
    query = select(results.c.club, results.c.result).where(results.c.id.in_(ids))
    found = (documents.load(Result, r.result) for r in connection.execute(query) if r.club == club)
    return {result.id: result for result in found}


def in_order_of_play(connection: Connection, club: str, skipped: int, most: int) -> list[Result]:
    order = results.c.played_order
    first = select(order).where(results.c.club == club).order_by(order).offset(skipped).limit(1)
    return _listed(connection, club, order >= first.scalar_subquery().correlate(None), order, most)


def last_played(connection: Connection, club: str) -> int:
    query = select(func.max(results.c.played_order)).where(results.c.club == club)
    return connection.scalar(query) or 0


def count_before(connection: Connection, club: str, played_order: int) -> int:
    earlier = (results.c.club == club) & (results.c.played_order < played_order)
    return connection.scalar(select(func.count()).where(earlier)) or 0


def review_due(connection: Connection, club: str) -> Result | None:
    """The latest result that waits for its review."""
    due = _listed(connection, club, text("review_due"), results.c.number.desc(), 1)
    return next(iter(due), None)


def latest(
    connection: Connection, club: str, condition: ColumnElement[bool], most: int | None
) -> list[Result]:
    return _listed(connection, club, condition, results.c.number.desc(), most)


def played_by(connection: Connection, club: str, member: str) -> set[int]:
    """The `played_order` of each of a member's results."""
    return set(
        connection.scalars(select(entries.c.played_order).filter_by(club=club, member=member))
    )


def ladders(
    connection: Connection,
    club: str,
    before: int | None = None,
    members: Collection[str] | None = None,
) -> Ladders:
    """The ratings of these members, or of all: the latest, or those before a `played_order`."""
    number = func.max(entries.c.played_order) % NUMBERS
    last = select(entries.c.member, number.label("number")).where(
        entries.c.club == club, entries.c.mu.is_not(None)
    )
    if before is not None:
        last = last.where(entries.c.played_order < before)
    if members is not None:
        last = last.where(entries.c.member.in_(members))
    each = last.group_by(entries.c.member, entries.c.game).subquery()
    same = (entries.c.member == each.c.member) & (entries.c.number == each.c.number)
    query = select(entries).join(each, same).where(entries.c.club == club)
    found: Ladders = {OVERALL: {}}
    for row in sorted(connection.execute(query), key=lambda row: row.played_order):
        found.setdefault(row.game, {})[row.member] = Rating(row.mu, row.sigma)
        found[OVERALL][row.member] = Rating(row.overall_mu, row.overall_sigma)
    return found


def _listed(
    connection: Connection, club: str, condition: Any, order: Any, most: int | None
) -> list[Result]:
    query = select(results.c.result).where(results.c.club == club, condition)
    stored = connection.scalars(query.order_by(order).limit(most))
    return [documents.load(Result, each) for each in stored]


def _columns(result: Result) -> dict[str, Any]:
    return {
        "game": result.facts.game,
        "at": result.facts.at,
        "played_order": result.played_order,
        "review_due": result.review_due,
        "result": documents.dump(result),
    }


def _entries(
    club: str, result: Result, rated: Mapping[tuple[int, str], RatingUpdate]
) -> list[Statement]:
    facts = result.facts
    rows = {
        player.member: {
            "club": club,
            "member": player.member,
            "number": result.number,
            "game": facts.game,
            "at": facts.at,
            "played_order": result.played_order,
            "side": side,
            "place": facts.places[side],
            "won": int(is_win(facts.places[side], facts.places)),
            "score": facts.scores[side] if facts.scores else None,
            "luck": player.luck,
            "error": player.error,
            **_ratings(rated.get((result.number, player.member))),
        }
        for side, player in facts.players()
        if player.member and facts.counts
    }
    return [(_ENTER, row) for row in rows.values()]


def _ratings(step: RatingUpdate | None) -> dict[str, Any]:
    if step is None:
        return dict.fromkeys(_RATINGS)
    return dict(zip(_RATINGS, (*step.in_game, *step.overall), strict=True))
