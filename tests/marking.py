"""Marks a test `slow` by the fixtures that it uses, so that `check.py quick` leaves it out.

A test that starts a process with no fixture's help carries the mark itself.
"""

import pytest

SLOW_FIXTURES = {"server", "start_server", "any_server", "limited", "postgres", "browser"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        params = item.callspec.params if hasattr(item, "callspec") else {}
        on_postgres = params.get("database") == "postgresql"
        if on_postgres or SLOW_FIXTURES.intersection(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.slow)
