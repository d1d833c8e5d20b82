"""Setting up the checks takes no liberties with the system."""

import io

import packages
import pytest


@pytest.fixture
def commands(monkeypatch):
    """What a user who is not root would have run, on a Debian that lacks every package."""
    ran = []
    monkeypatch.setattr(packages, "IS_ROOT", False)
    monkeypatch.setattr(packages, "_is_installed", lambda _: False)
    monkeypatch.setattr(packages.shutil, "which", lambda name: name)
    monkeypatch.setattr(packages, "run", lambda *command: ran.append(command))
    return ran


@pytest.mark.parametrize(
    ("typed", "at_a_terminal", "allowed"),
    [("y\n", True, True), ("\n", True, False), ("no\n", True, False), ("y\n", False, False)],
)
def test_sudo_runs_only_after_a_person_says_yes(
    commands, monkeypatch, typed, at_a_terminal, allowed
):
    keyboard = io.StringIO(typed)
    keyboard.isatty = lambda: at_a_terminal
    monkeypatch.setattr("sys.stdin", keyboard)
    assert packages.install_with_apt("chromium") == allowed
    assert [command[0] for command in commands] == ["sudo", "sudo"] * allowed


def test_a_server_is_downloaded_without_sudo_and_never_installed(commands, monkeypatch, tmp_path):
    monkeypatch.setattr(packages, "TOOLS", tmp_path)
    monkeypatch.setattr(packages, "_UNPACKED", tmp_path / "debian")
    packages.unpack_with_apt("nginx")
    update, download = commands
    assert update[0] == download[0] == "apt-get"
    assert "--download-only" in download
