"""Help and usage mistakes in the reader's language, which Typer does not offer.

A parameter's `help` is a key of the catalogue. So are ``help.COMMAND.about`` and
``help.COMMAND.examples``, whose examples are separated by " ; ".
"""

from difflib import get_close_matches
from typing import Any

import typer
from rich.padding import Padding
from rich.table import Table
from typer.core import TyperCommand, TyperGroup

from sobretaula import catalog
from sobretaula.cli.console import out, words
from sobretaula.core.errors import SetupError, quoted
from sobretaula.locales import Message

_TYPERS_OWN = {
    "help": "help.root.help",
    "install_completion": "help.root.install_completion",
    "show_completion": "help.root.show_completion",
}


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _print_help(self, ctx)


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _print_help(self, ctx)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            choices = ", ".join(get_close_matches(args[0], self.commands) or self.commands)
            raise SetupError(Message("cli.unknown_command", name=quoted(args[0]), choices=choices))
        return super().resolve_command(ctx, args)


def translate(command: Any, name: str = "root") -> None:
    """Put the catalogue's words in place of its keys, in this command and its subcommands."""
    command.help = words(Message(f"help.{name}.about"))
    command.epilog = words(Message(f"help.{name}.examples"))
    for parameter in command.params:
        key = _TYPERS_OWN.get(parameter.name, parameter.help)
        parameter.help = key and words(Message(key, games=", ".join(catalog.GAMES)))
    for child_name, child in getattr(command, "commands", {}).items():
        translate(child, child_name if name == "root" else f"{name}.{child_name}")


def usage_mistake(error: typer.TyperException) -> Message:
    """What Typer found wrong with the command line, and where to read more."""
    context = getattr(error, "ctx", None)
    command = context.command_path if context else "sobretaula"
    return Message("cli.see_help", mistake=_mistake(error), command=command)


def _mistake(error: Any) -> Message:
    if isinstance(error, typer.BadParameter) and error.param:
        name = _label(error.param, with_value=False)
        if not error.message:
            return Message("cli.missing", name=name)
        return Message("cli.bad_value", name=name, detail=error.message.rstrip("."))
    if hasattr(error, "possibilities"):
        return Message("cli.unknown_flag", name=quoted(error.option_name))
    if hasattr(error, "option_name"):
        return Message("cli.misused_flag", name=quoted(error.option_name))
    return Message("cli.not_understood", detail=error.format_message().rstrip("."))


def _print_help(command: Any, context: Any) -> None:
    parameters = [p for p in command.get_params(context) if not p.hidden]
    arguments = [p for p in parameters if p.param_type_name == "argument"]
    options = [p for p in parameters if p not in arguments]
    commands = getattr(command, "commands", {})
    usage = [context.command_path, *map(_label, arguments)]
    usage += [words(Message("help.command"))] * bool(commands)
    out.print(words(Message("help.usage", command=" ".join(usage))), style="bold")
    out.print()
    out.print(command.help)
    _section("help.commands", [(name, child.help) for name, child in commands.items()])
    _section("help.arguments", [(_label(p), _about(p)) for p in arguments])
    _section("help.options", [(_label(p), _about(p)) for p in options])
    _section("help.examples", [(example,) for example in command.epilog.split(" ; ")])


def _section(heading: str, rows: list[Any]) -> None:
    if rows:
        table = Table.grid(padding=(0, 2))
        table.add_column(style="cyan", no_wrap=len(rows[0]) > 1)
        for row in rows:
            table.add_row(*row)
        out.print("\n" + words(Message(heading)), style="bold")
        out.print(Padding(table, (0, 0, 0, 2), expand=False))


def _label(parameter: Any, with_value: bool = True) -> str:
    value: str = parameter.metavar or parameter.name.upper()
    if parameter.param_type_name == "argument":
        return value if parameter.required or not with_value else f"[{value}]"
    flags = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return f"{flags} {value}" if with_value and not parameter.is_flag else flags


def _about(parameter: Any) -> str:
    if parameter.name == "help":
        return words(Message(_TYPERS_OWN["help"]))
    notes = [parameter.help or ""]
    if type(parameter.default) in (int, float, str):
        notes.append(words(Message("help.default", value=str(parameter.default))))
    if parameter.envvar:
        notes.append(f"[{parameter.envvar}]")
    return " ".join(notes)
