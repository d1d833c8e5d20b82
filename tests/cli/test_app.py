import os
import subprocess
import sys

import pytest
import typer

from sobretaula import __version__
from sobretaula.cli.app import app
from sobretaula.locales import LANGUAGES


def command_lines(command=None, words=()):
    command = command or typer.main.get_command(app)
    yield words
    for name, child in getattr(command, "commands", {}).items():
        yield from command_lines(child, (*words, name))


def python(*arguments, **variables):
    env = os.environ | {"SOBRETAULA_LANGUAGE": "en"} | variables
    return subprocess.run([sys.executable, *arguments], env=env, capture_output=True)


@pytest.mark.parametrize("words", list(command_lines()), ids=" ".join)
def test_every_command_has_help_with_examples_in_each_language(command, words):
    pages = {command(*words, "--help", "--language", tongue).out for tongue in LANGUAGES}
    assert len(pages) == len(LANGUAGES)
    for page in pages:
        assert f"\n  {' '.join(['sobretaula', *words])}" in page
        assert max(map(len, page.splitlines())) <= 80


@pytest.mark.slow
def test_help_imports_nothing_slow():
    ran = python("-X", "importtime", "-m", "sobretaula", "--help")
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.decode().splitlines()}
    assert (ran.returncode, "typer" in imported) == (0, True)
    assert not imported & {"numba", "numpy", "fastapi", "sqlalchemy", "pydantic"}


def test_the_version_is_printed(command):
    assert command("--version").out == f"sobretaula {__version__}\n"


@pytest.mark.parametrize(
    ("line", "offered"), [("sobretaula ver", b"verify"), ("sobretaula play da", b"dames")]
)
@pytest.mark.slow
def test_tab_completes_commands_and_games(line, offered):
    shell = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    ran = python("-m", "sobretaula", _SOBRETAULA_COMPLETE="complete_bash", **shell)
    assert ran.stdout.split() == [offered]


@pytest.mark.slow
def test_a_console_that_lacks_our_characters_still_works():
    ran = python("-m", "sobretaula", "--help", "--language=ca", PYTHONIOENCODING="ascii")
    assert (ran.returncode, b"Ordres" in ran.stdout) == (0, True)


@pytest.mark.parametrize(
    ("flags", "variables", "heading"),
    [
        ([], {"LANG": "ca_ES.UTF-8"}, "Ordres"),
        ([], {"LANG": "en_GB", "LC_ALL": "es_AR"}, "Órdenes"),
        ([], {"LANG": "fr_FR", "LANGUAGE": "fr:ca"}, "Ordres"),
        ([], {"LANG": "fr_FR"}, "Commands"),
        ([], {"LANG": "ca_ES", "SOBRETAULA_LANGUAGE": "es"}, "Órdenes"),
        (["--language=CA"], {"SOBRETAULA_LANGUAGE": "es"}, "Ordres"),
    ],
)
def test_the_language_is_the_flags_then_the_variables_then_the_systems(
    command, monkeypatch, flags, variables, heading
):
    for name in ("SOBRETAULA_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert heading in command(*flags, "--help").out


def test_with_no_command_the_options_are_those_of_serve(command):
    assert "sobretaula serve --help" in command("--port", "many").err


@pytest.mark.parametrize(
    ("line", "code", "told"),
    [
        ("paly", 2, "Try: play"),
        ("play", 2, "GAME is missing"),
        ("play chess", 2, "The games are: generala, parxis, dames"),
        ("play chess --language ca", 2, "«chess»"),
        ("play dames --language fr", 2, "ca, es, en"),
        ("play dames --sede 1", 2, "no option --sede"),
        ("play dames --seed", 2, "needs a value"),
        ("play dames --seed x", 2, "--seed"),
        ("play dames a b", 2, "sobretaula play --help"),
        ("play dames --rules huffing", 2, "spanish, english, board"),
        ("play parxis --rules pieces=9", 2, "“pieces”"),
        ("verify nothing.pdn", 1, "“nothing.pdn” does not exist"),
        ("verify .", 1, "“.”"),
    ],
)
def test_a_mistake_gets_one_sentence_and_an_exit_code(command, line, code, told):
    ran = command(*line.split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (code, "", 1)
    assert told in ran.err
