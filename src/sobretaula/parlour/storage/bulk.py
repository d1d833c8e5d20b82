"""Writing many rows in one call.

Both drivers do much work in Python for each row, and sqlite3 also gives up the GIL several times
for each. So the busiest statements take all their rows at once: PostgreSQL as JSON, and SQLite,
which reads JSON slowly, as a list of values.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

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
    text,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.dialects.postgresql import JSON
from sqlalchemy.types import TypeEngine

_Columns = dict[str, ColumnElement[Any]]

#: SQLite prepares a statement for each number of rows, so the numbers are kept few.
_MOST_ROWS = 100
_ROWS_GO_HERE = "ROWS_GO_HERE"


class _ForSqlite(NamedTuple):
    sql: str
    fields: tuple[str, ...]

    def execute(self, connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
        marks = f"({','.join('?' * len(self.fields))})"
        for start in range(0, len(rows), _MOST_ROWS):
            some, values = rows[start : start + _MOST_ROWS], list[Any]()
            for row in some:
                values += map(row.get, self.fields)
            sql = self.sql.replace(_ROWS_GO_HERE, ",".join([marks] * len(some)))
            connection.exec_driver_sql(sql, tuple(values))


def statement(types: Mapping[str, TypeEngine[Any]], build: Callable[[_Columns], Any]) -> Executable:
    """What `build` makes from the fields of the rows, which have these types."""
    numbered = [column(f"column{n}", kind) for n, kind in enumerate(types.values(), 1)]
    listed = text(f"VALUES {_ROWS_GO_HERE}").columns(*numbered).subquery()
    sql = build(dict(zip(types, listed.c, strict=True))).compile(dialect=sqlite.dialect())
    records = (
        func.json_to_recordset(cast(bindparam("rows", type_=Text), JSON))
        .table_valued(*(column(name, kind) for name, kind in types.items()))
        .render_derived(with_types=True)
    )
    postgresql: Executable = build({name: records.c[name] for name in types})
    return postgresql.execution_options(for_sqlite=_ForSqlite(str(sql), tuple(types)))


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
    for_sqlite: _ForSqlite | None = what.get_execution_options().get("for_sqlite")
    if for_sqlite is None:
        connection.execute(what, rows)
    elif connection.dialect.name == "sqlite":
        for_sqlite.execute(connection, rows)
    else:
        connection.execute(what, {"rows": to_json(rows).decode()})
