"""Keeping score sheets for real dice."""

import json
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlalchemy import Row

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.errors import NotAllowedError
from sobretaula.core.planilla import Planilla
from sobretaula.locales import Message
from sobretaula.parlour.live.hub import Hub
from sobretaula.parlour.live.store import Commit, Store
from sobretaula.parlour.storage import schema
from sobretaula.parlour.storage.rows import DocumentRows

_LINKS_KEPT = 20


@dataclass(frozen=True, eq=False)
class StoredPlanilla:
    id: str
    sheet: Planilla
    #: The keys that may write on it: its first token's hash, then people and links.
    writers: tuple[str, ...]
    seq: int = 0
    #: The planilla of the next game, once there is one.
    rematch: str | None = None
    #: The club where it counts, and the member for each name, if those were given.
    club: str | None = None
    members: tuple[str | None, ...] = ()

    @property
    def people(self) -> set[str]:
        return set(filter(tokens.is_id, self.writers))

    def check_writer(self, key: str) -> None:
        if key not in self.writers:
            raise NotAllowedError(Message("planilla.refused.not_the_scorer"))

    def with_writer(self, key: str) -> Self:
        if key in self.writers:
            return self
        first, *others = (*self.writers, key)
        links = [other for other in others if not tokens.is_id(other)]
        return replace(self, writers=(first, *filter(tokens.is_id, others), *links[-_LINKS_KEPT:]))

    def without_writer(self, key: str) -> Self:
        return replace(self, writers=tuple(writer for writer in self.writers if writer != key))


class Planillas(Store[StoredPlanilla]):
    def __init__(self, hub: Hub) -> None:
        missing = Message("planilla.refused.not_found")
        head, journal = schema.planillas, schema.planilla_changes
        super().__init__(
            hub, DocumentRows(head, journal, missing, _encode, _decode, lambda it: it.people)
        )
        self.consequences.append(self._start_rematch)

    async def of_person(
        self, person: str, *, hidden_too: bool = False
    ) -> dict[StoredPlanilla, float]:
        """Each with the time of its last change, the latest first."""
        query = self.rows.held_by(person, hidden_too=hidden_too)
        query = query.order_by(schema.planillas.c.updated_at.desc())
        return await self.hub.database.read(
            lambda c: {_decode(row): row.updated_at for row in c.execute(query)}
        )

    async def _start_rematch(
        self, before: StoredPlanilla | None, after: StoredPlanilla | None, commit: Commit
    ) -> None:
        """The same players and rules, with the next one first."""
        if before and after and after.rematch and after.rematch != before.rematch:
            first, *rest = after.sheet.names
            blank = catalog.planilla().blank(after.sheet.rules.options(), [*rest, first])
            members = after.members[1:] + after.members[:1]
            afresh = replace(
                after, id=after.rematch, sheet=blank, seq=0, rematch=None, members=members
            )
            await commit.create(self, afresh)


def _encode(stored: StoredPlanilla) -> dict[str, Any]:
    first, *others = stored.writers
    document = stored.sheet.to_document() | {"writers": others, "rematch": stored.rematch}
    document |= {"club": stored.club, "members": stored.members}
    return {"host": first, "sheet": json.dumps(document)}


def _decode(row: Row[Any]) -> StoredPlanilla:
    document = json.loads(row.sheet)
    writers = (row.host, *document.get("writers", ()))
    sheet = catalog.planilla().from_document(document)
    club, members = document.get("club"), tuple(document.get("members", ()))
    return StoredPlanilla(row.id, sheet, writers, row.seq, document.get("rematch"), club, members)
