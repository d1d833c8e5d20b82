from sqlalchemy import event

from sobretaula.parlour.storage import opening
from sobretaula.parlour.tables import chat_rows


def test_the_latest_lines_are_read_without_sorting_all_the_others(tmp_path):
    engine, asked = opening.open_engine(opening.locate(str(tmp_path / "db"))), []
    with engine.connect() as connection:
        event.listen(connection, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
        chat_rows.latest(connection, "table")
        query, parameters = asked[0]
        plan = connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", parameters).all()
    engine.dispose()
    assert [step.detail for step in plan if "USING INDEX" not in step.detail] == []
