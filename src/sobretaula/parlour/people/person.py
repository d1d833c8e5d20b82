"""Everyone who plays is a person, with any number of devices. All else points at them by id."""

import base64
import hashlib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self, TypeAlias

from sobretaula.core.errors import ConflictError
from sobretaula.core.record import numbered
from sobretaula.locales import Message

#: The page has a drawing for each.
Face: TypeAlias = Literal[
    "bunches", "cap", "puffs", "tuft", "long_hair", "curls",
    "bob", "beard", "headscarf", "bun", "beret", "glasses",
]  # fmt: skip


class Person(NamedTuple):
    id: str
    #: Empty until they give one.
    name: str
    #: A member with no phone has none, nor a guest at a shared screen. A table's token is not one.
    has_device: bool = False
    face: Face | None = None

    def check_name(self) -> str:
        if not self.name:
            raise ConflictError(Message("people.unnamed"))
        return self.name


#: Takes the place of anyone who has asked to be forgotten. It is not stored.
FORGOTTEN = Person("?", "?")

People: TypeAlias = Mapping[str, Person]


class Swap(NamedTuple):
    """One person put in another's place: a rename, a merge, a new phone, or being forgotten."""

    old: Person
    new: Person

    @property
    def forgets(self) -> bool:
        return self.new == FORGOTTEN

    @property
    def brings_device(self) -> bool:
        """Whether they can now act from a device that they could not before."""
        return self.new.has_device and not (self.old.id == self.new.id and self.old.has_device)

    def id(self, person: str) -> str:
        return self.new.id if person == self.old.id else person

    def ids(self, people: Iterable[str]) -> tuple[str, ...]:
        """For a list that has nobody twice, and nobody forgotten."""
        return tuple(dict.fromkeys(p for p in map(self.id, people) if p != FORGOTTEN.id))

    def label(self, label: str | None) -> str | None:
        """A link shows its new person's own name, if they have one."""
        return None if self.new.name else label or self.old.name or None


@dataclass(frozen=True, kw_only=True)
class Link:
    """A pointer at a person. A name typed for this place alone is its label."""

    person: str
    label: str | None = None

    def name(self, people: People) -> str:
        return self.label or people[self.person].name or FORGOTTEN.name

    def swapped(self, swap: Swap) -> Self:
        if self.person != swap.old.id:
            return self
        return replace(self, person=swap.new.id, label=swap.label(self.label))


def label_for(name: str | None, person: Person) -> str | None:
    """A person's own name needs no label."""
    return None if name == person.name else name


def stored(ids: Iterable[str | None]) -> frozenset[str]:
    """Those of these ids that are of someone."""
    return frozenset(each for each in ids if each and each != FORGOTTEN.id)


def guest_id(seater: str, name: str) -> str:
    """A name that someone types again, for another game at their screen, is the same guest."""
    digest = hashlib.sha256(f"{seater} {_as_read(name)}".encode()).digest()
    return base64.urlsafe_b64encode(digest[:12]).decode()


def same_name(one: str | None, other: str | None) -> bool:
    """Whether a reader would take them for the same."""
    return one is not None and other is not None and _as_read(one) == _as_read(other)


def told_apart(names: Iterable[str | None]) -> tuple[str | None, ...]:
    """
    >>> told_apart(["Anna", None, "anna"])
    ('Anna', None, 'anna (2)')
    """
    taken, apart = set[str](), list[str | None]()
    for name in names:
        apart.append(name and next(n for n in numbered(name) if _as_read(n) not in taken))
        taken.add(_as_read(apart[-1] or ""))
    return tuple(apart)


def _as_read(name: str) -> str:
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
