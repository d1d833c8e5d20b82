"""Names, flags, routes and fields, a fact to a line. Run it to list those that are not pinned."""

import inspect
from pathlib import Path

import typer
from sqlalchemy import create_engine

import sobretaula
from sobretaula import dames, envs, generala, match, parxis
from sobretaula.cli.app import app
from sobretaula.dames import pdn
from sobretaula.parlour.settings import Settings
from sobretaula.server.app import create_app

PINNED = Path(__file__).with_name("pinned")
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


def fields(schema, place, schemas, within=()):
    """A line for each field under a schema, by its place in the JSON and not by our class names.

    `?` marks a field that may be left out, and `<word>` one alternative of a tagged union.
    """
    if name := schema.get("$ref", "").rpartition("/")[2]:
        if name not in within:
            yield from fields(schemas[name], place, schemas, (*within, name))
        return
    if tags := schema.get("discriminator", {}).get("mapping"):
        for tag, target in tags.items():
            yield from fields({"$ref": target}, f"{place}<{tag}>", schemas, within)
        return
    for inner in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from fields(inner, place, schemas, within)
    for key, mark in (("items", "[]"), ("additionalProperties", "{}")):
        if isinstance(schema.get(key), dict):
            yield from fields(schema[key], place + mark, schemas, within)
    for key, inner in schema.get("properties", {}).items():
        optional = "" if key in schema.get("required", ()) else "?"
        yield f"{place}.{key}{optional} {'|'.join(sorted(types(inner, schemas)))}"
        yield from fields(inner, f"{place}.{key}", schemas, within)


def types(schema, schemas):
    """The JSON types that a value may have. Null is left out: a field may come to allow it."""
    if name := schema.get("$ref", "").rpartition("/")[2]:
        return types(schemas[name], schemas)
    if inner := [*schema.get("anyOf", ()), *schema.get("oneOf", ())]:
        return set().union(*(types(each, schemas) for each in inner))
    return {schema.get("type", "any")} - {"null"}


def routes():
    document = create_app(Settings(), create_engine("sqlite://")).openapi()
    schemas = document["components"]["schemas"]
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield route
            yield from (
                f"{route} ?{each['name']}"
                for each in operation.get("parameters", ())
                if each["in"] == "query"
            )
            answers = {code: body for code, body in operation["responses"].items() if code < "300"}
            for place, body in ({"body": operation.get("requestBody", {})} | answers).items():
                schema = body.get("content", {}).get("application/json", {}).get("schema", {})
                yield from fields(schema, f"{route} {place}", schemas)


def present():
    return {*library(), *commands(typer.main.get_command(app)), *routes()}


def pinned():
    return {line for file in PINNED.iterdir() for line in file.read_text("utf-8").splitlines()}


if __name__ == "__main__":
    print(*sorted(present() - pinned()), sep="\n")
