"""Writing many rows in one call.

Both drivers do much work in Python for each row, and sqlite3 also gives up the GIL several times
for each. So the busiest statements have a twin for each database that reads its rows from JSON.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from pydantic_core import to_json
from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Table,
    Text,
    bindparam,
    cast,
    column,
    func,
    select,
)
from sqlalchemy.dialects.postgresql import JSON
from sqlalchemy.types import TypeEngine

_Columns = dict[str, ColumnElement[Any]]


def statement(types: Mapping[str, TypeEngine[Any]], build: Callable[[_Columns], Any]) -> Executable:
    """What `build` makes from the fields of the rows, which have these types."""
    rows = bindparam("rows", type_=Text)
    each = func.json_each(rows).table_valued("value")
    records = (
        func.json_to_recordset(cast(rows, JSON))
        .table_valued(*(column(name, kind) for name, kind in types.items()))
        .render_derived(with_types=True)
    )
    sqlite = build({name: func.json_extract(each.c.value, f"$.{name}") for name in types})
    postgresql: Executable = build({name: records.c[name] for name in types})
    return postgresql.execution_options(twins={"sqlite": sqlite, "postgresql": postgresql})


def insert(table: Table) -> Executable:
    """Inserts rows. A column that a row leaves out is null."""
    return statement(
        {each.name: each.type for each in table.c},
        lambda given: table.insert().from_select(list(given), select(*given.values())),
    )


def update(table: Table, columns: Iterable[str]) -> Executable:
    """Sets these columns in the row with the given `id`."""

    def build(given: _Columns) -> Executable:
        return table.update().where(table.c.id == given.pop("id")).values(given)

    return statement({name: table.c[name].type for name in ("id", *columns)}, build)


def execute(connection: Connection, what: Executable, rows: Sequence[Mapping[str, Any]]) -> None:
    """Run any statement once for each of `rows`."""
    if twins := what.get_execution_options().get("twins"):
        connection.execute(twins[connection.dialect.name], {"rows": to_json(rows).decode()})
    else:
        connection.execute(what, rows)
