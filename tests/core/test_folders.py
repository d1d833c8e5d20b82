import sys
from pathlib import Path

import platformdirs
import pytest

from sobretaula.core.folders import data_folder

STORE = "C:/Program Files/WindowsApps/PythonSoftwareFoundation.Python.3.13"


@pytest.fixture
def usual(tmp_path, monkeypatch):
    monkeypatch.delenv("SOBRETAULA_DATA", raising=False)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_: tmp_path / "usual")
    return tmp_path / "usual"


def test_the_stores_python_keeps_games_where_its_uninstaller_leaves_them(usual, monkeypatch):
    assert data_folder() == usual
    monkeypatch.setattr(sys, "base_prefix", STORE)
    assert data_folder() == usual.with_name(".sobretaula")


def test_games_leave_the_stores_folder_once_closed_and_any_python_finds_them(usual, monkeypatch):
    def in_use(*_):
        raise PermissionError

    usual.mkdir()
    (usual / "sobretaula.db").write_text("games")
    with monkeypatch.context() as store:
        store.setattr(sys, "base_prefix", STORE)
        with monkeypatch.context() as running:
            running.setattr(Path, "rename", in_use)
            assert data_folder() == usual
        assert data_folder() == data_folder() == usual.with_name(".sobretaula")
    assert (data_folder() / "sobretaula.db").read_text() == "games"
