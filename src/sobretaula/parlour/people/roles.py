"""What a club's tables and planillas need to know of its members, as they now stand."""

from collections.abc import Mapping
from typing import NamedTuple


class Roles(NamedTuple):
    #: By person: their label in the club, or None. It has those who have left too.
    labels: Mapping[str, str | None]
    former: frozenset[str]
    organisers: frozenset[str]


#: For a game that is in no club, or whose club has been deleted.
NO_CLUB = Roles({}, frozenset(), frozenset())
