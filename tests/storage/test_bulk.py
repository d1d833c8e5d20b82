import pytest
from sqlalchemy import Boolean, Column, Double, Integer, MetaData, Table, Text

from sobretaula.parlour.storage import bulk, opening

NOTES = Table(
    "notes",
    MetaData(),
    Column("id", Integer, primary_key=True),
    Column("text", Text),
    Column("at", Double),
    Column("seen", Boolean),
)


@pytest.mark.parametrize("count", [1, 100, 251])
def test_any_number_of_rows_is_written_as_given(database, count):
    rows = [{"at": n / 3, "text": f'l’{n}\'); "?" \\ ROWS_GO_HERE', "id": n} for n in range(count)]
    engine = opening.open_engine(opening.locate(database))
    with engine.begin() as connection:
        NOTES.create(connection)
        bulk.execute(connection, bulk.insert(NOTES), rows)
        odd = [{"id": n, "seen": True, "text": "ignored"} for n in range(1, count + 2, 2)]
        bulk.execute(connection, bulk.update(NOTES, ["seen"]), odd)
        stored = connection.execute(NOTES.select().order_by("id")).mappings().all()
    engine.dispose()
    assert stored == [row | {"seen": True if row["id"] % 2 else None} for row in rows]
