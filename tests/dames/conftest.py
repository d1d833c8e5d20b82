import pytest

from sobretaula.dames.endgames import loading, tables


@pytest.fixture(scope="session")
def built_tables(tmp_path_factory):
    return tmp_path_factory.mktemp("endgames")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty folder for endgame tables, so that the user's own change no test."""
    monkeypatch.setattr(tables, "folder", lambda: tmp_path / "endgames")
    monkeypatch.setattr(loading, "_held", {})
    return tmp_path / "endgames"


@pytest.fixture
def shared_cache(cache, built_tables, monkeypatch):
    """A folder in which tables stay from test to test, to be built only once."""
    monkeypatch.setattr(tables, "folder", lambda: built_tables)
