"""The public interface, a fact to a line."""

import inspect
from pathlib import Path

import typer
from sqlalchemy import create_engine

import sobretaula
from sobretaula import dames, envs, generala, match, parxis
from sobretaula.cli.app import app
from sobretaula.dames import pdn
from sobretaula.server.app import create_app
from sobretaula.server.settings import Settings

PINNED = Path(__file__).with_name("interface.txt")
#: Those of a `State` that the manual names. The rest are the engines' business.
MEMBERS = {
    "start", "throw", "play", "resign", "moves", "turn", "dice_due", "outcome", "rules", "players",
    "totals", "sheets", "dice", "offers", "pieces", "colours", "die", "bonus", "sixes", "barriers",
    "finished", "resigned", "from_fen", "fen",
}  # fmt: skip


def parameters(name, function):
    for place, (key, given) in enumerate(inspect.signature(function).parameters.items()):
        where = "by name" if given.kind in (given.KEYWORD_ONLY, given.VAR_KEYWORD) else place
        default = "" if given.default is given.empty else f" = {given.default!r}"
        yield f"{name}({where}: {key}{default})"


def members(name, kind):
    fields = getattr(kind, "__dataclass_fields__", {})
    own = {key for base in kind.__mro__ if "sobretaula" in base.__module__ for key in vars(base)}
    public = {key for key in own | set(fields) if not key.startswith("_")}
    if kind.__name__ == "Rules":
        public &= {"preset", *fields}
    for key in public & MEMBERS if kind.__name__ == "State" else public:
        yield f"{name}.{key}"
        if inspect.isfunction(member := getattr(kind, key, None)) or inspect.ismethod(member):
            yield from parameters(f"{name}.{key}", member)
    if kind.__name__.endswith(("Bot", "Rules")):
        yield from parameters(name, kind)


def library():
    for module in (sobretaula, generala, parxis, dames, match):
        for key in module.__all__:
            name, thing = f"{module.__name__}.{key}", getattr(module, key)
            yield name
            if inspect.isclass(thing):
                yield from members(name, thing)
            elif inspect.isfunction(thing):
                yield from parameters(name, thing)
    yield from parameters("sobretaula.envs.env", envs.env)
    yield from parameters("sobretaula.dames.pdn.read", pdn.read)
    yield from parameters("sobretaula.dames.pdn.write", pdn.write)


def commands(command, name="sobretaula"):
    for option in command.params:
        if not getattr(option, "hidden", False):
            variable = [f"${option.envvar}"] if option.envvar else []
            yield from (f"{name} {flag}" for flag in [*option.opts, *variable])
    for key, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{name} {key}")


def routes():
    document = create_app(Settings(), create_engine("sqlite://")).openapi()
    for path, methods in document["paths"].items():
        yield from (f"{method.upper()} {path}" for method in methods)
    for name, schema in document["components"]["schemas"].items():
        for field in schema.get("properties", ()):
            yield f"JSON {name}.{field}" + ("" if field in schema.get("required", ()) else "?")


def present():
    return {*library(), *commands(typer.main.get_command(app)), *routes()}


def pinned():
    return set(PINNED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | present())), "utf-8")
