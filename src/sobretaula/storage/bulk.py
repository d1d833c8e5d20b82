"""Writing many rows to SQLite in one call.

Python's sqlite3 gives up the GIL several times for each row, and under load the handing to and fro
costs more than the writing. So the busiest statements have a twin that reads its rows from JSON.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic_core import to_json
from sqlalchemy import ColumnElement, Connection, Executable, Table, bindparam, func, select

_ROWS = func.json_each(bindparam("rows")).table_valued("value")


def insert(table: Table) -> Executable:
    """Inserts rows that have every column."""
    twin = table.insert().from_select(table.c.keys(), select(*map(_given, table.c.keys())))
    return table.insert().execution_options(twin=twin)


def update(table: Table, columns: Iterable[str]) -> Executable:
    """Sets these columns in the row whose id is `this`."""
    values = {name: _given(name) for name in columns}
    twin = table.update().where(table.c.id == _given("this")).values(values)
    return table.update().where(table.c.id == bindparam("this")).execution_options(twin=twin)


def execute(
    connection: Connection, statement: Executable, rows: Sequence[Mapping[str, Any]]
) -> None:
    """Run any statement once for each of `rows`."""
    twin = statement.get_execution_options().get("twin")
    if twin is not None and connection.dialect.name == "sqlite":
        connection.execute(twin, {"rows": to_json(rows).decode()})
    else:
        connection.execute(statement, rows)


def _given(name: str) -> ColumnElement[Any]:
    return func.json_extract(_ROWS.c.value, f"$.{name}")
