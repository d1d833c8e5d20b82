"""A score sheet for real dice, with whose its columns are and who may write on it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from sqlalchemy import Connection, Row

from sobretaula import catalog
from sobretaula.core.planilla import Planilla
from sobretaula.locales import Message
from sobretaula.parlour.people.person import Link, People, Swap, stored
from sobretaula.parlour.people.roles import Roles
from sobretaula.parlour.storage import documents, schema
from sobretaula.parlour.storage.rows import Rows


@dataclass(frozen=True, kw_only=True)
class SheetTerms:
    """This is stored as JSON, so fields are only added."""

    #: Everyone who has had a column. The sheet has a number in this list for each name, so that
    #: undoing a change of name brings back the person.
    players: tuple[Link, ...]
    scorers: tuple[str, ...]
    #: The first planilla of its run of rematches, and the next, once there is one.
    run: str
    rematch: str | None = None
    #: The club where it counts.
    club: str | None = None

    @cached_property
    def people(self) -> frozenset[str]:
        return stored((*self.scorers, *(link.person for link in self.players)))


@dataclass(frozen=True, eq=False)
class StoredPlanilla:
    id: str
    sheet: Planilla
    terms: SheetTerms
    seq: int = 0

    @classmethod
    def blank(cls, planilla_id: str, rules: dict[str, Any], terms: SheetTerms) -> Self:
        numbers = [str(number) for number in range(len(terms.players))]
        return cls(planilla_id, catalog.planilla().blank(rules, numbers), terms)

    @property
    def people(self) -> frozenset[str]:
        return self.terms.people

    @property
    def club(self) -> str | None:
        return self.terms.club

    @property
    def columns(self) -> Sequence[Link]:
        return [self.terms.players[int(number)] for number in self.sheet.names]

    def may_write(self, key: str | None, roles: Roles) -> bool:
        """Its scorers, unless they have left its club; and that club's organisers."""
        return key in roles.organisers or (key in self.terms.scorers and key not in roles.former)

    def named(self, people: People, roles: Roles) -> Planilla:
        """The sheet with the names that its people have now."""
        links = self.terms.players
        names = [link.label or roles.labels.get(link.person) or link.name(people) for link in links]
        return self.sheet.with_names(lambda number: names[int(number)])

    def with_scorer(self, person: str) -> Self:
        return self._on(scorers=tuple(dict.fromkeys((*self.terms.scorers, person))))

    def with_column(self, seat: int, link: Link) -> Self:
        players = self.terms.players if link in self.terms.players else (*self.terms.players, link)
        number = next((n for n in self.sheet.names[seat:][:1] if players[int(n)] == link), None)
        sheet = self.sheet.rename(seat, number or str(players.index(link)))
        return self if sheet == self.sheet else replace(self._on(players=players), sheet=sheet)

    def with_rematch(self, rematch_id: str) -> tuple[Self, "StoredPlanilla"]:
        """Gives it and the next: the same players and rules, with the next one first."""
        first, *rest = self.columns
        terms = replace(self.terms, players=(*rest, first))
        sequel = StoredPlanilla.blank(rematch_id, self.sheet.rules.options(), terms)
        return self._on(rematch=rematch_id), sequel

    def swapped(self, swap: Swap) -> Self:
        players = tuple(link.swapped(swap) for link in self.terms.players)
        return self._on(players=players, scorers=swap.ids(self.terms.scorers))

    def with_player_swapped(self, swap: Swap) -> Self:
        return self._on(players=tuple(link.swapped(swap) for link in self.terms.players))

    def _on(self, **changes: Any) -> Self:
        terms = replace(self.terms, **changes)
        return self if terms == self.terms else replace(self, terms=terms)


class PlanillaRows(Rows[StoredPlanilla]):
    def __init__(self) -> None:
        missing = Message("planilla.refused.not_found")
        super().__init__(schema.planillas, schema.planilla_changes, missing)

    def load(
        self, connection: Connection, thing_id: str, known: StoredPlanilla | None
    ) -> StoredPlanilla:
        row = self.row(connection, thing_id)
        return known if known and known.seq == row.seq else _decode(row)

    def columns(
        self, before: StoredPlanilla | None, after: StoredPlanilla, now: float
    ) -> dict[str, Any]:
        row: dict[str, Any] = {"terms": documents.dump(after.terms)}
        if before is None or after.sheet is not before.sheet:
            row |= {"sheet": json.dumps(after.sheet.to_document()), "updated_at": now}
        return row

    def listed(
        self, connection: Connection, person: str, *, hidden_too: bool = False
    ) -> dict[StoredPlanilla, float]:
        """Those that a person scores, each with the time of its last change, the latest first."""
        query = self.of_person(person, hidden_too=hidden_too).order_by(
            self.head.c.updated_at.desc()
        )
        found = ((_decode(row), row.updated_at) for row in connection.execute(query))
        return {sheet: updated for sheet, updated in found if person in sheet.terms.scorers}


PLANILLA_ROWS = PlanillaRows()


def _decode(row: Row[Any]) -> StoredPlanilla:
    sheet = catalog.planilla().from_document(json.loads(row.sheet))
    return StoredPlanilla(row.id, sheet, documents.load(SheetTerms, row.terms), row.seq)
