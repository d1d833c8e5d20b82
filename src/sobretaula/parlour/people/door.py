"""Everyone who asks to be let in: to a seat, a place in a club or a tournament, or a profile."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message
from sobretaula.parlour.people.person import Swap, stored

#: There is one door, and this is its id.
DOOR = "requests-at-door"
#: A request that nobody has answered lapses after so long.
WAIT_SECONDS = 14 * 24 * 3600

#: The oldest request for one table, one club or any profile makes way for one more.
_KEPT = {"seat": 8, "member": 200, "profile": 20, "entry": 800}
_KEPT_IN_ALL = 1000


@dataclass(frozen=True, kw_only=True)
class Request:
    #: Four digits, shown to the asker and to those who answer, so that they can compare.
    id: str = ""
    kind: Literal["seat", "member", "profile", "entry"]
    asker: str
    at: float
    #: The table and its seat, or the club and its member.
    subject: str | None = None
    seat: int | None = None
    member: str | None = None
    #: For a profile: the name that the asker typed, and the people who had it then.
    name: str | None = None
    candidates: tuple[str, ...] = ()
    #: For an entry to a tournament, which is its subject: who would play. `name` is their team's.
    names: tuple[str, ...] = ()

    def asks_the_same(self, other: Self) -> bool:
        return replace(self, id=other.id, at=other.at) == other


@dataclass(frozen=True, kw_only=True)
class Waiting:
    requests: tuple[Request, ...] = ()


@dataclass(frozen=True, eq=False)
class Door:
    id: str = DOOR
    waiting: Waiting = field(default_factory=Waiting)
    seq: int = 0

    @property
    def requests(self) -> tuple[Request, ...]:
        return self.waiting.requests

    @cached_property
    def people(self) -> frozenset[str]:
        return stored(person for r in self.requests for person in (r.asker, *r.candidates))

    @cached_property
    def by_subject(self) -> dict[str | None, list[Request]]:
        found: dict[str | None, list[Request]] = {}
        for request in self.requests:
            found.setdefault(request.subject, []).append(request)
        return found

    def at(self, subject: str | None) -> list[Request]:
        return self.by_subject.get(subject, [])

    def request_of(self, asker: str | None, subject: str | None) -> Request | None:
        return next((r for r in self.at(subject) if r.asker == asker), None)

    def find(self, request_id: str) -> Request:
        for request in self.requests:
            if request.id == request_id:
                return request
        raise ConflictError(Message("people.no_request"))

    def with_request(self, request: Request) -> Self:
        """It takes the place of the asker's last one there."""
        last = self.request_of(request.asker, request.subject)
        if last and last.asks_the_same(request):
            return self
        rivals = [other for other in self.at(request.subject) if other is not last]
        gone = {last, *rivals[: 1 - _KEPT[request.kind]]}
        used = {other.id for other in self.requests}
        while (digits := f"{secrets.randbelow(10_000):04}") in used:
            pass
        kept = (other for other in self.requests if other not in gone)
        return self._with((*kept, replace(request, id=digits))[-_KEPT_IN_ALL:])

    def with_changed(self, request: Request) -> Self:
        return self._with(tuple(request if r.id == request.id else r for r in self.requests))

    def without(self, is_gone: Callable[[Request], bool]) -> Self:
        return self._with(tuple(request for request in self.requests if not is_gone(request)))

    def swapped(self, swap: Swap) -> Self:
        """A request dies with its asker, and with anyone whose name it has."""
        if swap.old.id == swap.new.id:
            return self
        return self.without(lambda r: swap.old.id in (r.asker, *r.candidates))

    def _with(self, requests: tuple[Request, ...]) -> Self:
        if requests == self.requests:
            return self
        return replace(self, waiting=Waiting(requests=requests))
