import io
from dataclasses import dataclass

import pytest

from sobretaula.cli import console
from sobretaula.cli.app import run


@dataclass
class Ran:
    code: int
    out: str
    err: str


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs a command line in this process, in an empty folder, on an English 80 × 24 pipe."""
    monkeypatch.chdir(tmp_path)
    settings = {"DATA": str(tmp_path / "data"), "LANGUAGE": "en", "BOT_PAUSE": "0"}
    for name, value in settings.items():
        monkeypatch.setenv(f"SOBRETAULA_{name}", value)
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    console.out.size = (80, 24)

    def command(*arguments, typed=""):
        keyboard = io.StringIO(typed) if isinstance(typed, str) else typed
        monkeypatch.setattr("sys.stdin", keyboard)
        return Ran(run(list(map(str, arguments))), *capsys.readouterr())

    return command
