"""The list of commands, and the one place where an error becomes a sentence and an exit code."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from sobretaula import __version__
from sobretaula.cli import console
from sobretaula.cli.backup import backup
from sobretaula.cli.copy import copy
from sobretaula.cli.endgames import endgames
from sobretaula.cli.help import Command, Group, translate, usage_mistake
from sobretaula.cli.join import join
from sobretaula.cli.match import match
from sobretaula.cli.owner import owner
from sobretaula.cli.play import play
from sobretaula.cli.restore import restore
from sobretaula.cli.review import review
from sobretaula.cli.serve import serve
from sobretaula.cli.verify import verify
from sobretaula.core.errors import SetupError, SobretaulaError
from sobretaula.locales import Message

FAILED = 1
MISUSED = 2

app = typer.Typer(cls=Group, context_settings={"help_option_names": ["--help", "-h"]})
app.command(cls=Command)(serve)
app.command(cls=Command)(play)
app.command(cls=Command)(verify)
app.command(cls=Command)(review)
app.command(cls=Command)(match)
app.command(cls=Command)(join)
app.command(cls=Command)(backup)
app.command(cls=Command)(restore)
app.command(cls=Command)(copy)
app.command(cls=Command)(owner)
app.add_typer(endgames, name="endgames")


def _print_version(asked: bool) -> None:
    if asked:
        console.out.print(f"sobretaula {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    language: Annotated[
        str | None,
        typer.Option(metavar="ca|es|en", envvar="SOBRETAULA_LANGUAGE", help="help.root.language"),
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="help.root.version")
    ] = False,
) -> None:
    """Declares what `run` reads for itself, so that help and completion know of it."""


def run(arguments: Sequence[str]) -> int:
    """Run a command line and give its exit code."""
    console.tolerate_any_encoding()
    try:
        language, arguments = _without_language(arguments)
        console.choose_language(language)
        command = typer.main.get_command(app)
        translate(command)
        code = command.main(_or_serve(command, arguments), "sobretaula", standalone_mode=False)
    except typer.TyperException as error:
        console.complain(usage_mistake(error))
        return MISUSED
    except SobretaulaError as error:
        console.complain(error.reason)
        return MISUSED if isinstance(error, SetupError) else FAILED
    except OSError as error:
        console.complain(_system_failure(error))
        return FAILED
    except typer.Abort:
        return FAILED
    return code if isinstance(code, int) else 0


def _without_language(arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    """``--language`` may stand anywhere, and is needed before any help is made."""
    language, others, remaining = None, [], iter(arguments)
    for argument in remaining:
        flag, equals, value = argument.partition("=")
        if flag == "--language":
            language = value if equals else next(remaining, "?")
        else:
            others += [argument, *remaining] if argument == "--" else [argument]
    return language, others


def _or_serve(root: Any, arguments: list[str]) -> list[str]:
    """With no command, the command is ``serve``: ``sobretaula --lan`` works too."""
    own_flags = {"--help", "-h", *(flag for option in root.params for flag in option.opts)}
    if arguments and (arguments[0] in own_flags or not arguments[0].startswith("-")):
        return arguments
    return ["serve", "--launched", *arguments]


def _system_failure(error: OSError) -> Message:
    path = str(error.filename)
    match error:
        case OSError(filename=None):
            return Message("cli.system", detail=error.strerror or str(error))
        case FileNotFoundError():
            return Message("cli.no_file", path=path)
        case IsADirectoryError():
            return Message("cli.is_folder", path=path)
        case PermissionError():
            return Message("cli.no_permission", path=path)
    return Message("cli.system", detail=f"{path}: {error.strerror}")
