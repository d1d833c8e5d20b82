"""The sets of house rules that each person has saved."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam

from sobretaula.core.errors import ConflictError
from sobretaula.core.record import numbered
from sobretaula.locales import Message
from sobretaula.parlour.storage.database import Statement
from sobretaula.parlour.storage.schema import house_rules

MAX_SETS = 200

_INSERT = house_rules.insert()
_DELETE = house_rules.delete().filter_by(
    person=bindparam("whose"), game=bindparam("of"), name=bindparam("called")
)


class SavedRules(NamedTuple):
    game: str
    name: str
    rules: dict[str, Any]


def of_person(connection: Connection, person: str) -> list[SavedRules]:
    query = house_rules.select().filter_by(person=person).order_by("game", "name")
    return [SavedRules(r.game, r.name, json.loads(r.rules)) for r in connection.execute(query)]


def save(person: str, had: Iterable[SavedRules], saved: SavedRules) -> list[Statement]:
    """In place of any set of that name."""
    if len({each[:2] for each in (*had, saved)}) > MAX_SETS:
        raise ConflictError(Message("people.too_many_rules", limit=MAX_SETS))
    return [delete(person, saved.game, saved.name), _insert(person, saved)]


def bring(person: str, had: Iterable[SavedRules], more: Iterable[SavedRules]) -> list[Statement]:
    """Add sets from elsewhere. None is replaced: one whose name is taken gets a number."""
    taken, added = {each[:2]: each.rules for each in had}, []
    for game, name, rules in more:
        name = next(n for n in numbered(name) if taken.get((game, n), rules) == rules)
        if (game, name) not in taken:
            taken[game, name] = rules
            added.append(_insert(person, SavedRules(game, name, rules)))
    return added


def delete(person: str, game: str, name: str) -> Statement:
    return _DELETE, {"whose": person, "of": game, "called": name}


def _insert(person: str, saved: SavedRules) -> Statement:
    return _INSERT, saved._asdict() | {"person": person, "rules": json.dumps(saved.rules)}
