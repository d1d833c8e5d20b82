"""Results that an organiser types in, or corrects."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter

from sobretaula import catalog
from sobretaula.core.errors import SetupError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.clubs.places import check_places
from sobretaula.parlour.clubs.results.result import Facts, Player, Result

_FACTS = TypeAdapter(Facts)
#: A device's clock may be this far ahead.
_AHEAD_SECONDS = 24 * 3600


def new(club: Club, result_id: str, now: float, **given: Any) -> Result:
    """`given` are fields of `Facts`, with members' ids in the sides."""
    facts = _FACTS.validate_python(
        {"at": now, **given, "sides": _sides(club, given["sides"], None)}
    )
    return Result(id=result_id, facts=_checked(facts, now + _AHEAD_SECONDS), source="hand")


def corrected(club: Club, result: Result, now: float, by: str, note: str, **given: Any) -> Result:
    if "sides" in given:
        given["sides"] = _sides(club, given["sides"], result.facts)
        if len(given["sides"]) != len(result.facts.sides):
            given.setdefault("scores", None)
    facts = _FACTS.validate_python(vars(result.facts) | given)
    if not facts.void:
        club.check_members(facts.members, former=facts.members)
    latest = max(now + _AHEAD_SECONDS, result.facts.at)  # The clock may have been wrong then.
    return result.corrected(now, by, note, **vars(_checked(facts, latest)))


def _sides(
    club: Club, sides: Sequence[Sequence[str]], before: Facts | None
) -> tuple[tuple[Player, ...], ...]:
    """Those who were already in the result keep what its review found."""
    known = {p.member: p for _, p in before.players() if p.member} if before else {}
    club.check_members((member for side in sides for member in side), former=known)
    return tuple(tuple(known.get(m) or Player(member=m) for m in side) for side in sides)


def _checked(facts: Facts, latest: float) -> Facts:
    most = catalog.game(facts.game).seats[-1]
    if len(facts.sides) > most:
        raise SetupError(Message("clubs.too_many_sides", limit=most))
    check_places(facts.places, len(facts.sides))
    if facts.scores is not None and len(facts.scores) != len(facts.sides):
        raise SetupError(Message("clubs.bad_scores", count=len(facts.sides)))
    if facts.at > latest:
        raise SetupError(Message("clubs.in_future"))
    return facts
