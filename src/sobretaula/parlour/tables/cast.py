"""Who is who at a table: each seat's name, who may act for it, and who hosts.

None of this is stored. It is worked out here alone, from the people and the club as they now are.
A `key` says who is asking: it is a person's id, or the hash of a token that is nobody's.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sobretaula.core.record import MAX_NAME, Player
from sobretaula.parlour.people.person import FORGOTTEN, Face, People, told_apart
from sobretaula.parlour.people.roles import Roles
from sobretaula.parlour.tables.terms import Seat, Terms

if TYPE_CHECKING:
    from sobretaula.parlour.calls import Source


@dataclass(frozen=True, eq=False)
class Cast:
    terms: Terms
    roles: Roles
    #: By seat.
    names: tuple[str | None, ...]
    faces: tuple[Face | None, ...]
    actors: tuple[frozenset[str], ...]
    hosts: frozenset[str]

    @property
    def players(self) -> tuple[Player, ...]:
        """As a record has them."""
        named = zip(self.names, self.terms.seats, strict=True)
        return tuple(Player.model_construct(name=name, bot=seat.bot) for name, seat in named)

    @property
    def host_seats(self) -> list[int]:
        """The seats at the screen of the one host, if the table has its own."""
        return self.held_by(self.terms.host) if self.terms.host in self.hosts else []

    def held_by(self, key: str | None) -> list[int]:
        return [number for number, actors in enumerate(self.actors) if key in actors]

    def own_seat(self, key: str | None) -> int | None:
        """Of the seats that they hold, the one where they play themselves."""
        return next((n for n in self.held_by(key) if key in self.terms.seats[n].players), None)

    def knows(self, key: str | None) -> bool:
        return key in self.hosts or any(key in actors for actors in self.actors)

    def is_members(self, number: int) -> bool:
        """Whether the seat is that of a member of the table's club, past or present."""
        return self.terms.seats[number].person in self.roles.labels


def cast_of(terms: Terms, people: People, roles: Roles) -> Cast:
    has_host = terms.host is not None and terms.host not in roles.former
    return Cast(
        terms,
        roles,
        names=names_of(terms.seats, people, roles),
        faces=tuple(_face(seat, people) for seat in terms.seats),
        actors=tuple(_actors(seat, people, roles) for seat in terms.seats),
        hosts=frozenset([terms.host or ""]) if has_host else roles.organisers,
    )


async def cast_at(source: "Source", terms: Terms) -> Cast:
    roles = await source.roles(terms.club)
    return cast_of(terms, await source.people(terms.people), roles)


def names_of(seats: Sequence[Seat], people: People, roles: Roles) -> tuple[str | None, ...]:
    """Two of one name are told apart."""
    return told_apart(seat.label or _name(seat, people, roles) for seat in seats)


def _actors(seat: Seat, people: People, roles: Roles) -> frozenset[str]:
    """A person acts from their own devices, and for one with none whoever seated them does.

    In a club that holds only while the seater is in it, and organisers act for anyone left with no
    device to play on.
    """
    if seat.vacant or seat.person is None:
        return frozenset()
    holders = {seat.holder} - roles.former if seat.holder else set()
    if holders and seat.person not in roles.labels:
        return frozenset(holders)
    own = {person for person in seat.players if people[person].has_device}
    return frozenset(holders | (own or roles.organisers))


def _face(seat: Seat, people: People) -> Face | None:
    """A team in one seat has none."""
    return people[seat.person].face if seat.person and not seat.partners else None


def _name(seat: Seat, people: People, roles: Roles) -> str | None:
    names = (roles.labels.get(p) or people[p].name or FORGOTTEN.name for p in seat.players)
    name = " + ".join(names)
    return name[: MAX_NAME - 1].rstrip() + "…" if len(name) > MAX_NAME else name or None
